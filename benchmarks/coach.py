"""Does the coach teach? Model learners, planted flaws and hints, on seeds kept from tuning."""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle, product
from pathlib import Path
from statistics import mean
from typing import Any

from playwright.sync_api import sync_playwright

from game2048 import Game
from game2048.advice.hints import hint, hinted_move
from game2048.engine import Solver
from game2048.lab.results import statistics
from game2048.review import Reviewer
from game2048.review.whole_game import find_habit
from game2048.strategy import HOMES, RULES, Home, allowed, recent_home, tally

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from driving import Tab, launch, running
from learning import corrected, follower, model, played

# Tuning used seeds below a million.
FIRST_SEED = 7_000_000
MODELS = (
    "beginner",
    "beginner+corner",
    "beginner+snake",
    "beginner+every-merge",
    "club",
    "club+corner",
    "club+anchor-row",
    "club+no-fourth-direction",
    "club+most-empty",
    "strong",
)
# A largest tile that is in a corner on fewer of the moves than this is "seldom" there.
SELDOM = 1 / 3
# A learner who adopts the habit that the counts name, breaks it on 5% of its chances, and takes
# the better move when one is held back. It gives [has won, moves, moves held back].
SLIPPING = """(m, [seed, isGuarded]) => {
    let [state, moves, held] = [seed, 0, 0];
    const luck = () => (state = (state * 48271) % 2147483647) / 2147483647;
    const [guard, rules, earlier] = [new m.Guard(), [], []];
    while (earlier.length < 10) {
        const game = new m.Game({ seed: seed + earlier.length });
        while (!game.isOver) {
            const out = m.crossedOut(game.board, guard.home, rules);
            const broken = [...new Set(out.values())].find(() => luck() < 0.05);
            const ways = m.slides(game.board).filter(([way]) => out.get(way) === broken);
            const [way] = ways[Math.floor(luck() * ways.length)];
            const lapse = isGuarded && guard.check(game.board, way);
            game.move(lapse ? m.DIRECTIONS.indexOf(lapse.values.best) : way);
            [moves, held] = [moves + 1, held + Boolean(lapse)];
            if (game.won) return [true, moves, held];
        }
        const counts = m.tally(game), habit = m.habitOf(counts, earlier);
        earlier.unshift(counts);
        if (!habit) continue;
        rules.push(habit.rule);
        guard.home = counts.home;
        guard.teach(habit.rule);
    }
    return [false, moves, held];
}"""
# A beginner who likes merges, takes each lesson when it is offered, and then sees most lapses that
# one slide shows, and a share of those that take two. It gives [has won, moves, moves held back].
BEGINNER = """(m, [seed, foresight]) => {
    let [state, moves, held] = [seed, 0, 0];
    const luck = () => (state = (state * 48271) % 2147483647) / 2147483647;
    const guard = new m.Guard();
    for (let played = 0; played < 10; played++) {
        const game = new m.Game({ seed: seed + played });
        while (!game.isOver) {
            if (guard.goal && !guard.isTaught(guard.goal)) guard.teach(guard.goal);
            const legal = m.slides(game.board).map(([way]) => way);
            const kept = legal.filter((way) => {
                const { lapse } = m.weigh(game.board, way, guard.home);
                if (!lapse || !guard.isTaught(lapse.rule)) return true;
                return luck() >= (lapse.rule === "home" ? 0.97 : lapse.isClear ? 0.85 : foresight);
            });
            const [[, way]] = (kept.length ? kept : legal)
                .map((it) => [Math.log2(1 + m.slide(game.board, it).points) + 3 * luck(), it])
                .sort(([a], [b]) => b - a);
            const lapse = guard.check(game.board, way);
            game.move(lapse ? m.DIRECTIONS.indexOf(lapse.values.best) : way);
            [moves, held] = [moves + 1, held + Boolean(lapse)];
            if (game.won) return [true, moves, held];
        }
    }
    return [false, moves, held];
}"""

Seeds = Iterator[int]
reviewer, solver = Reviewer(), Solver()


def lesson(game: Game, earlier: tuple[Game, ...] = ()) -> tuple[str | None, Home]:
    """Return the rule and the home that `review` names, without grading the other moves."""
    counts = tally(game)
    habit = find_habit(game, counts, reviewer, earlier)
    return habit and habit.rule, counts.home


def learners(seeds: Seeds, runs: int) -> None:
    firsts = []
    for _ in range(runs):
        rules, home, games = set(), HOMES[0], ()
        while len(games) < 10 and not (game := played(follower(home, rules), next(seeds))).won:
            rule, named_home = lesson(game, games)
            home, games = named_home if rule else home, (game, *games)
            rules |= {rule} - {None}
        firsts += [len(games) + 1] * game.won
    report("a learner has won within 10 games", len(firsts), runs)
    print(f"  first win by game: {sorted(Counter(firsts).items())}")


def guarded(seeds: Seeds, runs: int) -> None:
    cases = {"with the guard": True, "without the guard": False}
    run_in_browser("a learner who slips", SLIPPING, cases, seeds, runs)


def beginners(seeds: Seeds, runs: int) -> None:
    cases = {"never looking ahead": 0, "looking ahead half of the time": 0.5}
    run_in_browser("a beginner who learns by playing", BEGINNER, cases, seeds, runs)


def run_in_browser(who: str, script: str, cases: dict[str, Any], seeds: Seeds, runs: int) -> None:
    """Run a learner's script in the browser, which alone has a guard."""
    modules = "advice/guard rules/board rules/game strategy/habits strategy/recipe"
    with running() as server, sync_playwright() as playwright:
        tab = Tab(launch(playwright).new_page(), server.url).go("how-to-play.html")
        names = " ".join(f"core/{name}" for name in modules.split())
        for name, case in cases.items():
            found = [tab.call(names, script, [10 * next(seeds), case]) for _ in range(runs)]
            wins, moves, held = map(sum, zip(*found, strict=True))
            report(f"{who}, {name}, has won within 10 games", wins, runs)
            print(f"  {held / moves:.2%} of moves held back")


def flaws(seeds: Seeds, runs: int) -> None:
    named, shown, homes = 0, 0, cycle(HOMES)
    plants = list(product(RULES, (0.15, 0.5)))
    for rule, share in plants:
        players = [follower(next(homes), RULES, {rule: share}) for _ in range(runs // 10)]
        games = [played(player, next(seeds)) for player in players]
        found = Counter(lesson(game)[0] for game in games)
        broken = sum(tally(game).broken(rule) > 0 for game in games)
        print(f"  {rule} at {share:.0%}: {dict(found)}, broken at all in {broken}")
        named, shown = named + found[rule], shown + broken
    report("the planted flaw is the habit named, from one game", named, runs // 10 * len(plants))
    report("the same, of the games in which the rule was broken at all", named, shown)


def flawless(seeds: Seeds, runs: int) -> None:
    recipes = [follower(HOMES[run % 8], RULES) for run in range(runs // 2)]
    solvers = [lambda game, _: solver.best_move(game.board)] * (runs // 4)
    for name, players in (("the recipe", recipes), ("the solver", solvers)):
        found = [lesson(played(player, next(seeds)))[0] for player in players]
        report(f"a habit is named for {name}", sum(map(bool, found)), len(found))


def models(seeds: Seeds, runs: int) -> None:
    helped, told = 0, []
    for name in MODELS:
        player = model(name)
        games = [played(player, next(seeds), to_the_end=True) for _ in range(runs)]
        lessons = [lesson(game) for game in games[:10]]
        for (rule, _), counts in zip(lessons, map(tally, games), strict=False):
            told += [rule == "home"] * (counts.cornered < SELDOM * counts.moves)
        # Each later game acts on one review, so that every review counts alike.
        taught = [corrected(player, *it) if it[0] else player for it in lessons]
        after = [played(taught[run % 10], next(seeds), to_the_end=True) for run in range(runs)]
        gain = mean(it.score for it in after) / mean(it.score for it in games) - 1
        helped += gain >= 0.2
        print(f"  {name}: {dict(Counter(rule for rule, _ in lessons))}, score {gain:+.0%}")
    report("correcting the habit raises a model's score by a fifth", helped, len(MODELS))
    report("a player who seldom holds a corner is told that", sum(told), len(told))


def agreement(seeds: Seeds, runs: int) -> None:
    agreed = []
    for run in range(runs // 4):
        game = played(follower(home := HOMES[run % 8], RULES), next(seeds))
        for moves in range(1, game.move_count, 7):
            board = game.turns[moves - 1].board
            move = hinted_move(board, solver.search(board), recent_home(game, moves))
            agreed.append(move in allowed(board, home))
    report("Hint's move is one that the recipe allows", sum(agreed), len(agreed))


def following(seeds: Seeds, runs: int) -> None:
    def player(game: Game, _: random.Random) -> str | None:
        return hinted_move(game.board, solver.search(game.board), recent_home(game))

    report("following Hint wins", sum(played(player, next(seeds)).won for _ in range(runs)), runs)


def reasons(seeds: Seeds, _: int) -> None:
    """Print 50 hints from beginners' games, to be read and labelled."""
    for name in ("beginner", "beginner+corner", "beginner+snake", "club", "club+corner") * 2:
        game = played(model(name), seed := next(seeds))
        for moves in random.Random(seed).sample(range(1, game.move_count), 5):
            board = game.turns[moves - 1].board
            move, reason = hint(board, solver.search(board), recent_home(game, moves))
            print(f"  {board.code} {move}: {reason}")


def report(claim: str, times: int, of: int) -> None:
    interval = "{:.1%} ({:.1%} to {:.1%})".format(*statistics.rate(times, of))
    print(f"{claim}: {times:,} of {of:,}, {interval}", flush=True)


def main() -> None:
    every = (learners, guarded, flaws, flawless, models, agreement, following, reasons, beginners)
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)}; all by default")
    parser.add_argument("--runs", type=int, default=100, help="scales every part")
    parser.add_argument("--seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    for name in options.parts or parts:
        parts[name](count(options.seed + 10_000 * list(parts).index(name)), options.runs)


if __name__ == "__main__":
    main()
