import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial

import pytest
from helpers import DEAD, MIDGAME, ROOT, board, command

from game2048.cli import main
from game2048.engine import Solver


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hint", "2 4 3 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0"], "row 1: 3 is not a tile"),
        (["hint", "0" * 16], "no tiles"),
        (["hint", "missing.csv"], "missing.csv: No such file"),
        (["simulate", "\x1b[2J:play"], r"cannot load \x1b[2J:play"),
        (["train", "README.md"], "README.md: already exists"),
        (["tabulate", "README.md"], "README.md: already exists"),
        (["hint", MIDGAME, "--depth", "0"], "depth must be from 1 to 6"),
        (["hint", MIDGAME, "--dpeth", "2"], "--dpeth"),
        (["hint", MIDGAME, "--network", "README.md"], "not a game2048 network"),
        (["hint", MIDGAME, "--network", "missing"], "missing: No such file"),
        (["simulate", "nobody"], "no player 'nobody'"),
        (["simulate", "club+luck"], "no tip 'luck'"),
        (["simulate", "random", "--jobs=2", "--threads=2"], "leave out jobs"),
        (["simulate", "random", "--csv", "no\x1b]0;\n/a"], r"no\x1b]0;\n/a: No such file"),
        (["simulate", "random", "--depth", "2"], "only to the player named solver"),
        (["simulate", "random", "--csv", "missing/games.csv"], "No such file"),
        (["simulate", "random", "--csv", "same", "--checkpoint", "same"], "a file of its own"),
        (["simulate", "random", "--dataset", "missing/moves.npz"], "No such file"),
        (["simulate", "random", "--games", "100000000"], "1<=x<=50000000"),
        (["simulate", "random", "--size", "6x6"], "not a size"),
        (["simulate", "club", "--size", "3x3"], "plays only on 4x4"),
        (["simulate", "random", "--worst", "3"], "needs --records"),
        (["compare", "random", "nobody"], "no player 'nobody'"),
        (["compare", "random", "solver-99"], "depth"),
        (["simulate", "missing:player"], "cannot load missing:player"),
        (["simulate", "helpers:always_left", "--jobs", "1"], "played 'left' on Board.parse("),
        (["simulate", "helpers:crash", "--jobs", "2"], "a worker died"),
        (["view", "missing.json"], "missing.json: No such file"),
        (["view", "v2/bot.py"], "as in v2/bot.py:play"),
        (["view", "nobody"], "no player 'nobody'"),
        (["view", "README.md"], "neither a game record nor"),
        (["view", "README.md", "--seed", "0"], "for a player"),
        (["review", "missing"], "No such file"),
        (["review", "tests/fixtures/v1/record.json", "README.md"], "README.md: that is neither"),
        (["exam", "README.md"], "README.md, line 1 is not JSON"),
        (["build", "README.md"], "is a file"),
        (["play"], "needs a terminal"),
        (["dance"], "No such command"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(arguments, cause, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    with pytest.raises(SystemExit) as stopped:
        main(arguments)
    out, err = capsys.readouterr()
    (line,) = [line for line in err.splitlines() if not line.startswith("Compiling")]
    assert (stopped.value.code, out) == (2, "") and cause in line


def test_hint_as_json_from_standard_input():
    result = command("hint", "-", "--json", "--depth", 2, input=str(board(MIDGAME)))
    values = Solver(2).analyse(board(MIDGAME))
    assert (
        json.loads(result.stdout).items() >= {"best": next(iter(values)), "values": values}.items()
    )


def test_hint_takes_dashes_and_finished_games(capsys):
    main(["hint", "- - - - / - - - - / - - - - / 2 4 8 16"])
    assert capsys.readouterr().out.startswith("up\n")
    main(["hint", DEAD, "--json"])
    assert json.loads(capsys.readouterr().out)["best"] is None


def test_simulate_finds_a_function_in_the_working_folder(tmp_path):
    (tmp_path / "mine.py").write_text("def play(board):\n    return board.legal_moves[-1]\n")
    result = command(
        "simulate", "mine:play", "--games", 8, "--json", "--csv", "out.csv", cwd=tmp_path
    )
    summary = json.loads(result.stdout)
    assert summary.keys() >= {"games", "moves", "seconds", "mean_score", "reach"}
    assert summary["reach"]["2048"] == 0 and len((tmp_path / "out.csv").read_text().split()) == 9


@contextmanager
def interruptible(*arguments, cwd, **variables):
    """Run a command, and at the end of the block see that Ctrl-C stops it cleanly."""
    # A shell's background job ignores Ctrl-C, and its children would inherit that.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    options = {"cwd": cwd, "env": os.environ | variables, "text": True, "preexec_fn": listen}
    line = [sys.executable, "-m", "game2048", *arguments]
    with subprocess.Popen(line, stderr=subprocess.PIPE, **options) as process:
        try:
            yield process
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == 130


@pytest.mark.parametrize("player", ["solver", "stuck:play"])
def test_ctrl_c_stops_games_that_would_take_hours(tmp_path, player):
    (tmp_path / "stuck.py").write_text("import time\ndef play(board): time.sleep(200)\n")
    with interruptible("simulate", player, "--jobs=2", "--checkpoint=run", cwd=tmp_path) as process:
        while not (tmp_path / "run").exists() and process.poll() is None:
            time.sleep(0.1)
        time.sleep(2)


ENDLESS_COMPILER = """
import sys, threading
from numba.core import event

class Endless(event.Listener):
    def on_start(self, event):
        if threading.current_thread() is not threading.main_thread():
            print("stuck", file=sys.stderr, flush=True)
            threading.Event().wait()

    def on_end(self, event):
        pass

event.register("numba:compile", Endless())
"""


@pytest.mark.parametrize("line", ["simulate solver", "train"])
def test_ctrl_c_does_not_wait_for_the_compiler(tmp_path, line):
    """This compiler never finishes, so a command that waited for it would never end."""
    (tmp_path / "sitecustomize.py").write_text(ENDLESS_COMPILER)
    paths = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    cold = {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": paths}
    with interruptible(*line.split(), cwd=tmp_path, **cold) as process:
        assert any("stuck" in said for said in process.stderr)


def test_a_taken_port_is_reported_and_not_swapped():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = command("--port", taken.getsockname()[1], "--no-open")
    assert result.returncode == 2 and "is taken" in result.stderr


def test_the_light_commands_never_load_numba(tmp_path):
    script = (
        "import sys, game2048.cli, game2048.web, game2048.terminal.app;"
        "game2048.cli.main(['--help']); game2048.cli.main(['build', sys.argv[1]]);"
        "sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True).returncode
        == 0
    )
