"""Times in Chromium: a key and a hint. Each is shown beside a longer game or Python."""

import argparse
import os
import random
import sys
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from game2048 import Game, records
from game2048.engine import Solver
from game2048.lab import make_player

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from driving import Tab, launch, running
from helpers import first_moves, long_game

# From before the page's listener to after it, which includes the save; then after a layout too.
KEY_TIMER = """
    addEventListener("keydown", () => { window.began = performance.now(); }, true);
    addEventListener("keydown", (event) => {
        const updated = performance.now() - began;
        document.body.offsetHeight;
        if (event.key !== "u") times.push([updated, performance.now() - began]);
    });
    window.times = [];
"""
HINT_TIMER = """async (code) => {
    location.hash = `board=${code}`;
    // Time for the new board to be stored and painted, as it would be before a player asks.
    await new Promise((done) => setTimeout(done, 150));
    const changes = { attributes: true };
    const shown = new Promise((done) => new MutationObserver(done).observe(hint, changes));
    const began = performance.now();
    ask.click();
    await shown;
    return performance.now() - began;
}"""


def key_times(tab: Tab, game: Game, move: int) -> list[list[float]]:
    """Play the same twenty moves 25 times over, 20 a second, undoing them in between."""
    start = first_moves(game, move)
    again = [start.undo().direction for _ in range(20)][::-1]
    tab.go("how-to-play.html").choose(clock=True).load(start).page.evaluate(KEY_TIMER)
    for _ in range(25):
        for key in again:
            time.sleep(0.05)
            tab.press(key)
        tab.press(*"u" * 20)
    assert tab.game.undos == 520
    return tab.page.evaluate("times")


def report_hints(tab: Tab, played: Game) -> None:
    solver = Solver()
    tab.load(Game())
    for name, game in (("solver's", make_player("solver", 2).play(1)), ("given", played)):
        boards = [turn.board for turn in random.Random(1).sample(game.turns[:-1], 200)]
        times = [tab.page.evaluate(HINT_TIMER, board.code) for board in boards]
        began = time.perf_counter()
        for board in boards:
            solver.best_move(board)
        python = (time.perf_counter() - began) / len(boards) * 1000
        print(
            f"hints on the {name} game: first {times[0]:.0f} ms, mean {np.mean(times):.1f} ms "
            f"(Python {python:.1f} ms), 95th percentile {np.percentile(times, 95):.0f} ms"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path, help="a record or replay, for boards to ask hints on")
    played = records.loads(parser.parse_args().game.read_bytes())
    long = long_game(50_000)
    # The whole browser, as players have, and not the lighter shell that the tests prefer.
    os.environ.setdefault("CHROMIUM", "chromium")
    with running() as server, sync_playwright() as playwright:
        tab = Tab(launch(playwright).new_page(), server.url)
        for move in (100, 50_000):
            middle, worst = np.percentile(key_times(tab, long, move), [50, 99], axis=0)
            print(
                f"key at move {move:,}: median {middle[0]:.1f} ms, 99th percentile {worst[0]:.1f} "
                f"ms; with layout {middle[1]:.1f} and {worst[1]:.1f} ms"
            )

        report_hints(tab, played)


if __name__ == "__main__":
    main()
