"""A hint's time in Chromium beside Python's, and the tab's memory. Linux only."""

import argparse
import random
import re
import sys
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from game2048 import Board, Game, records
from game2048.engine import Solver
from game2048.lab import make_player

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from driving import Tab, launch, running
from helpers import BLOCK, TIGHT_BLOCK, TIGHT_SNAKE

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


def report(tab: Tab, name: str, boards: list[Board]) -> None:
    times = [tab.page.evaluate(HINT_TIMER, board.code) for board in boards]
    began = time.perf_counter()
    for board in boards:
        Solver().best_move(board)
    python = (time.perf_counter() - began) / len(boards) * 1000
    print(
        f"{name}: first {times[0]:.0f} ms, mean {np.mean(times):.1f} ms (Python {python:.1f} ms), "
        f"95th percentile {np.percentile(times, 95):.0f} ms, slowest {max(times):.0f} ms, "
        f"peak memory {peak_megabytes(tab.page.context.browser):.0f} MB"
    )


def peak_megabytes(browser: Browser) -> float:
    """Of the largest renderer, with the libraries that it shares."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    texts = (
        Path(f"/proc/{it['id']}/status").read_text() for it in processes if it["type"] == "renderer"
    )
    return max(int(re.findall(r"VmHWM:\s*(\d+)", text)[0]) for text in texts) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", type=Path, help="a record or replay, for boards to ask hints on")
    given = records.loads(parser.parse_args().game.read_bytes())
    games = {"given game": given, "solver's game": make_player("solver-2").play(1)}
    Solver().search(Board.parse(BLOCK))
    with running() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        tab = Tab(browser.new_page(), server.url).load(Game())
        print(f"memory before any hint: {peak_megabytes(browser):.0f} MB")
        for name, game in games.items():
            report(tab, name, [it.board for it in random.Random(1).sample(game.turns[:-1], 100)])
        report(tab, "entering endgames", [*map(Board.parse, (BLOCK, TIGHT_SNAKE, TIGHT_BLOCK))])


if __name__ == "__main__":
    main()
