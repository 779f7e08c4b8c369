"""Time reviews in Chromium, offline, each beside the same review in Python."""

import argparse
import sys
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from game2048 import Game, records
from game2048.review import review

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from driving import Tab, launch, running

# Milliseconds from the start of navigation. A stall is a task that holds the page once it is up.
STOPWATCH = """
    window.times = { stall: 0, silence: 0 };
    const marks = { page: "#reviewing", moment: "#comparison", lesson: "#found" };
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
    parser.add_argument("files", type=Path, nargs="+", help="records or replays")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--no-python", action="store_true", help="leave out the peer")
    options = parser.parse_args()
    with running() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for path in options.files:
            game = records.loads(path.read_bytes())
            print(f"{path.name}, {game.move_count:,} moves")
            for _ in range(options.runs):
                ms = browser_times(browser, server.url, game)
                print(
                    f"  page {ms['page'] / 1000:.1f} s, first moment "
                    f"{ms.get('moment', ms['lesson']) / 1000:.1f} s, lesson "
                    f"{ms['lesson'] / 1000:.1f} s; longest stall {ms['stall']:.0f} ms, "
                    f"longest wait for progress {ms['silence'] / 1000:.1f} s",
                    flush=True,
                )
            if not options.no_python:
                warming = Game(1)
                warming.move(warming.board.legal_moves[0])
                review(warming)
                began = time.perf_counter()
                review(game)
                print(f"  Python, on one thread: {time.perf_counter() - began:.1f} s")


if __name__ == "__main__":
    main()
