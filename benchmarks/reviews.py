"""Time reviews in Chromium, offline, each beside the same review in Python.

With no file, the game is a model expert's.
"""

import argparse
import random
import sys
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from game2048 import Game, records
from game2048.advice import grades
from game2048.advice.jams import outcomes
from game2048.advice.risk import is_worse, loss
from game2048.engine import Limit, Solver
from game2048.review import review

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from driving import Tab, launch, running

# Milliseconds from the start of navigation. A stall is a task that holds the page once it is up.
STOPWATCH = """
    window.times = { stall: 0, silence: 0 };
    const marks = { page: "#reviewing", graph: "#legend > *", stage: "[data-action=stages]",
                    moment: "#comparison", lesson: "#found" };
    let lastProgress;
    new MutationObserver((changes) => {
        const now = performance.now();
        for (const [name, it] of Object.entries(marks))
            if (document.querySelector(`${it}:not([hidden])`)) times[name] ??= now;
        if (!changes.some(({ target }) => target.id === "done")) return;
        times.silence = Math.max(times.silence, now - (lastProgress ?? now));
        lastProgress = now;
    }).observe(document, { subtree: true, attributeFilter: ["hidden", "value"] });
    new PerformanceObserver((list) => {
        for (const { startTime, duration } of list.getEntries())
            if (startTime > times.page) times.stall = Math.max(times.stall, duration);
    }).observe({ type: "longtask" });
"""


def expert_game(moves: int) -> Game:
    """Return a game of the solver's moves with some slips, taken back wherever it goes wrong."""
    game, solver, luck = Game(1), Solver(), random.Random(1)
    glance = Solver(depth=3).analyse
    while game.move_count < moves:
        tiles = game.board.tiles
        is_adrift = max(tiles) >= 8192 and max(tiles) not in (tiles[at] for at in (0, 3, 12, 15))
        if game.is_over or is_adrift:
            for _ in range(2 ** luck.randint(3, 9)):
                game.undo()
        (way, top), *others = solver.analyse(game.board).items()
        # An expert often takes the second best move, but seldom one that is far worse.
        if others and luck.random() < 0.15 and top - others[0][1] < 0.03 * luck.random() ** 3:
            way = others[0][0]
        spawns = outcomes(game.board.slide(way)[0])
        [(spawn, *_)] = luck.choices(spawns, [chance for _, chance, _ in spawns])
        # Few games would pass 65536 without some kind tiles.
        if top < 0.9 and max(tiles) >= 32768:
            spawn = max(spawns, key=lambda it: max(glance(it[2]).values(), default=0))[0]
        game.move(way, spawn)
    return game


def try_screens(game: Game, sample: int) -> None:
    """Print what would come of passing a move that a shorter search rates best, on late boards."""
    solver, boards = Solver(), [it.board for it in game.turns[game.move_count // 4 : -1]]
    played = [it.direction for it in game.turns[game.move_count // 4 + 1 :]]
    cases = list(zip(boards, played, strict=True))[:: max(1, len(boards) // sample)]
    limits = {"Hint": Limit(), "two moves": Limit(depth=2), "4,000 nodes": Limit(nodes=4000)}
    found = {name: [solver.search(board, it) for board, _ in cases] for name, it in limits.items()}
    hints = found.pop("Hint")
    for name, screens in found.items():
        mistakes = passed = nodes = 0
        for (_, way), hint, screen in zip(cases, hints, screens, strict=True):
            nodes += screen.nodes + hint.nodes * (way != screen.best)
            top = max(hint.values.values())
            for other, value in hint.values.items():
                if is_worse(value, top) and loss(value, top) >= grades.MISTAKE:
                    mistakes, passed = mistakes + 1, passed + (other == screen.best)
        print(
            f"  a screen of {name}, on {len(cases):,} boards: passes {passed} of {mistakes:,} "
            f"possible mistakes, for {nodes / sum(it.nodes for it in hints):.0%} of the nodes"
        )


def browser_times(browser: Browser, site: str, game: Game) -> dict[str, float]:
    with browser.new_context() as context:
        tab = Tab(context.new_page(), site).go()
        tab.page.wait_for_function("navigator.serviceWorker.controller")
        # A review of each stage of the game leaves its networks in the cache.
        for turn in game.turns[: -1 : max(1, game.move_count // 12)]:
            sample = Game(board=turn.board)
            sample.move(turn.board.legal_moves[0])
            tab.load(sample, "review.html").page.wait_for_selector("#found", timeout=0)
        tab.load(game).settle()
        context.set_offline(True)
        context.add_init_script(STOPWATCH)
        tab.go("review.html").page.wait_for_selector("#found:visible, #stopped:visible", timeout=0)
        assert not tab.text("#stopped-text"), tab.text("#stopped-text")
        return tab.page.evaluate("times")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="*", help="records or replays")
    parser.add_argument("--moves", type=int, default=40_000, help="of the model expert's game")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--screens", type=int, metavar="BOARDS", help="try screens instead")
    parser.add_argument("--no-python", action="store_true", help="leave out the peer")
    options = parser.parse_args()
    games = {path.name: records.loads(path.read_bytes()) for path in options.files}
    with running() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for name, game in (games or {"A model expert": expert_game(options.moves)}).items():
            print(f"{name}: {game.move_count:,} moves, to {game.board.largest_tile}")
            if options.screens:
                try_screens(game, options.screens)
                continue
            for _ in range(options.runs):
                ms = browser_times(browser, server.url, game)
                stall, silence = ms.pop("stall"), ms.pop("silence")
                print(
                    f"  {', '.join(f'{mark} {it / 1000:.1f} s' for mark, it in ms.items())}; "
                    f"longest stall {stall:.0f} ms, longest wait for progress {silence:.0f} ms",
                    flush=True,
                )
            if not options.no_python:
                warming = Game(1)
                warming.move(warming.board.legal_moves[0])
                review(warming)
                began = time.perf_counter()
                flagged = sum(move.is_flagged for move in review(game).moves)
                print(f"  Python: {time.perf_counter() - began:.1f} s, {flagged:,} mistakes")


if __name__ == "__main__":
    main()
