"""A key's time in Chromium, early in a game and after 50,000 moves."""

import os
import sys
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from game2048 import Game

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


def main() -> None:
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


if __name__ == "__main__":
    main()
