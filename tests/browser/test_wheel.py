"""The built wheel holds the whole product, with no help from the checkout."""

import os
import subprocess
import sys
import zipfile

from helpers import MIDGAME, ROOT, command
from playwright.sync_api import expect


def test_the_wheel_serves_the_game_and_gives_hints(visit, tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    assert wheel.stat().st_size < 40e6
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    where = "import game2048.terminal.app as app, game2048.env; print(app.__file__)"
    assert str(tmp_path) in subprocess.check_output(
        [sys.executable, "-c", where], text=True, **away
    )
    assert command("hint", MIDGAME, **away).stdout == command("hint", MIDGAME).stdout != ""

    serve = [sys.executable, "-m", "game2048", "--no-open", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True, **away) as server:
        try:
            tab = visit(address=server.stdout.readline().split()[-1])
            tab.press("t")
            expect(tab.page.locator("#hint[data-direction]")).to_be_visible()
        finally:
            server.terminate()
