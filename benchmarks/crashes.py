"""How often all play survives when Chromium is killed one second after the last move."""

import os
import random
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from crashing import play_on, until_killed, what_is_left
from driving import running

TRIES = 20


def main() -> None:
    # The whole browser, as players have, and not the lighter shell that the tests prefer.
    os.environ.setdefault("CHROMIUM", "chromium")
    luck, whole, played = random.Random(1), 0, None
    games: dict[str, Any] = {}
    with running() as server, sync_playwright() as driver, tempfile.TemporaryDirectory() as profile:
        for _ in range(TRIES + 1):
            with until_killed(driver, profile, server.url) as tab:
                left = what_is_left(tab.go())
                whole += left == played
                games = left[2]
                played = play_on(tab, luck.randint(5, 120), games)
                time.sleep(1)
    print(f"board, best and every game whole after {whole} of {TRIES} kills ({len(games)} games)")


if __name__ == "__main__":
    main()
