"""Does the coach teach? Model learners, planted flaws and hints, on seeds that tuning never used."""

import argparse
import random
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle, product
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from game2048 import Game
from game2048.advice.hints import hint, hinted_move
from game2048.engine import Solver
from game2048.lab.results import statistics
from game2048.review import Reviewer
from game2048.review.whole_game import find_habit
from game2048.strategy import HOMES, RULES, Home, allowed, recent_home, tally
from game2048.web.site import site_files

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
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
    """Run `guard.mjs` on the site's own scripts, since only the browser has a guard."""
    with TemporaryDirectory() as folder:
        for name, content in site_files().items():
            if "/core/" in name:
                path = Path(folder, name.partition("/core/")[2])
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(content)
        Path(folder, "package.json").write_text('{"type": "module"}')
        script = Path(__file__).with_name("guard.mjs")
        subprocess.run(["node", script, folder, str(next(seeds)), str(runs)], check=True)


def flaws(seeds: Seeds, runs: int) -> None:
    named, homes, each = Counter[bool](), cycle(HOMES), max(1, runs // 6)
    for rule, share in product(RULES, (0.15, 0.5)):
        players = [follower(next(homes), RULES, {rule: share}) for _ in range(each)]
        games = [played(player, next(seeds)) for player in players]
        found = [lesson(game)[0] for game in games]
        shown = [it for it, game in zip(found, games, strict=True) if tally(game).broken(rule)]
        print(f"  {rule} at {share:.0%}: {dict(Counter(found))}, broken at all in {len(shown)}")
        named.update(it == rule for it in found)
    report("the planted flaw is the habit named, from one game", named[True], named.total())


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
    every = (learners, guarded, flaws, flawless, models, agreement, following, reasons)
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
