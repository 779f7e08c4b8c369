"""Times of a large history in Chromium, on disk. Each is beside Python or an empty history."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import sync_playwright

from game2048 import Game, records
from game2048.lab import make_player

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from driving import Tab, chromium_path, running
from helpers import first_moves, long_game

NUMBERS = count()


def copies(games: list[Game], total: int) -> list[dict[str, Any]]:
    timed = [json.loads(records.dumps(first_moves(game, game.move_count))) for game in games]
    return [fields | {"id": f"{next(NUMBERS):016x}"} for fields in islice(cycle(timed), total)]


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def opening(tab: Tab) -> float:
    tab.go("how-to-play.html")
    return seconds(lambda: tab.go("games.html").page.wait_for_selector("#content"))


def importing(tab: Tab, games: list[dict[str, Any]], path: Path) -> float:
    path.write_text(json.dumps({"format": "game2048-backup", "version": 2, "games": games}))
    opening(tab)
    tab.page.locator("#file").set_input_files(path)
    return seconds(tab.page.get_by_text(f"Imported {len(games):,} games.").wait_for)


def migration(tab: Tab, games: list[dict[str, Any]]) -> float:
    old = {
        f"game2048:past:{it['id']}": json.dumps(
            {"record": it | {"version": 1, "seed": number, "times": ""}}
        )
        for number, it in enumerate(games)
    }
    tab.go("how-to-play.html").page.evaluate("(it) => void Object.assign(localStorage, it)", old)
    return opening(tab)


def main() -> None:
    short, long = [make_player("random").play(seed) for seed in range(50)], long_game(6000)
    os.environ.setdefault("CHROMIUM", "chromium")
    with running() as server, sync_playwright() as driver, tempfile.TemporaryDirectory() as folder:
        # An ordinary context is a private window, whose IndexedDB is in memory.
        profile = driver.chromium.launch_persistent_context(
            folder, executable_path=chromium_path(), args=["--no-proxy-server", "--disable-gpu"]
        )
        profile.set_default_timeout(600_000)
        tab, path = Tab(profile.new_page(), server.url), Path(folder, "backup.json")
        empty = median(opening(tab) for _ in range(5))

        games = copies(short, 2500)
        python = 25 * seconds(lambda: [records.loads(json.dumps(it)) for it in games[:100]])
        print(f"import of 2,500: {importing(tab, games, path):.1f} s (Python reads: {python:.1f})")
        print(f"2,500 of version 1 move in: {migration(tab, copies(short, 2500)):.1f} s")
        games = copies([first_moves(long, 1000)], 4000) + copies([long], 1000)
        taken, size = importing(tab, games, path), path.stat().st_size / 1e6
        print(f"import of 4,000 × 1,000 and 1,000 × 6,000 moves, {size:.0f} MB: {taken:.0f} s")
        full = median(opening(tab) for _ in range(5))
        print(f"Games with {tab.text('#stat-games')}: {full:.2f} s (with none: {empty:.2f})")
        profile.close()


if __name__ == "__main__":
    main()
