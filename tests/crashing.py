"""Run Chromium on a profile on disk, and kill it as a crash would."""

import os
import signal
import subprocess
from contextlib import contextmanager

from driving import FLAGS, Tab, chromium_path


@contextmanager
def until_killed(playwright, profile, site):
    """Yield a tab. At the end all of the browser's processes get SIGKILL at once."""
    command = [
        chromium_path() or playwright.chromium.executable_path,
        *(*FLAGS, "--headless", "--no-sandbox", "--no-first-run", "--remote-debugging-port=0"),
        f"--user-data-dir={profile}",
    ]
    options = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen(command, **options) as process:
        try:
            address = next(line.split()[-1] for line in process.stderr if "ws://" in line)
            [context] = playwright.chromium.connect_over_cdp(address).contexts
            yield Tab(context.new_page(), site)
        finally:
            os.killpg(process.pid, signal.SIGKILL)


def play_on(tab, moves, games):
    """Play on, in a new game whenever one ends, and note each game in `games` by its ID.

    It never calls on the page's storage code, which would hurry the saving.
    """
    for _ in range(moves):
        if not tab.board.legal_moves:
            tab.press("r")
        tab.play(1)
        game = tab.game
        games[game.id] = game.turns
    return tab.board, tab.text("#best"), dict(games)


def what_is_left(tab):
    """Return the play page's board and best, and every game's moves by its ID."""
    games = {game.id: game.turns for game in tab.settle().games}
    return tab.board, tab.text("#best"), games
