"""A real Dask cluster, on loopback."""

import json
import os
import pickle
import signal
import subprocess
import sys
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import dask
import pytest
from distributed import Client, LocalCluster
from helpers import command, first_legal

from game2048.lab import PlayerError, make_player, simulate, study


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        dask.config.set({"distributed.scheduler.allowed-failures": 1}),
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as it,
    ):
        yield it


def test_the_command_equals_a_local_run(client):
    result = command(
        "simulate", "club", "--games", 2000, "--json", "--scheduler", client.scheduler.address
    )
    assert json.loads(result.stdout)["mean_score"] == simulate("club", 2000).mean_score
    assert study(games=5, executor=client.get_executor()) == study(games=5)


def test_a_killed_worker_changes_nothing(client):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_one(done):
        if victims:
            assert done < 600
            os.kill(victims.pop(), signal.SIGKILL)

    results = simulate("strong", 600, executor=client.get_executor(), progress=kill_one)
    assert not victims and (results.scores == simulate("strong", 600).scores).all()


def test_a_user_s_files_reach_workers_that_do_not_have_them(client, tmp_path):
    (tmp_path / "bot.py").write_text("from parts.choice import play")
    (tmp_path / "parts").mkdir()
    for at in (0, -1):
        (tmp_path / "parts/choice.py").write_text(
            f"def play(board): return board.legal_moves[{at}]"
        )
        player = make_player(f"{tmp_path / 'bot.py'}:play")
        (tmp_path / "parts/choice.py").unlink()
        expected = simulate(lambda board, at=at: board.legal_moves[at], 10)
        assert list(simulate(player, 10, executor=client.get_executor())) == list(expected)


def test_a_game_that_kills_its_workers_gives_one_line_and_the_run_resumes(client, tmp_path):
    expected = simulate(first_legal, 10)
    (tmp_path / "poison").touch()
    (tmp_path / "bot.py").write_text(f"""
import os
import pickle
def play(board):
    if board.code == "{expected.replay(-1).turns[-2].board.code}" and os.path.exists(POISON):
        os._exit(1)
    return board.legal_moves[0]
POISON = os.path.join(os.path.dirname(__file__), "poison")
""")
    line = ["simulate", "bot:play", "--games=10", "--checkpoint=run", "--json"]
    line += ["--scheduler", client.scheduler.address]
    failed = command(*line, cwd=tmp_path)
    (said,) = [it for it in failed.stderr.splitlines() if it.startswith("game2048: ")]
    assert failed.returncode == 2 and "Traceback" not in failed.stderr
    assert said.endswith("a worker died while playing bot:play; run again to resume from run")
    (tmp_path / "poison").unlink()
    assert json.loads(command(*line, cwd=tmp_path).stdout)["mean_score"] == expected.mean_score


def test_a_killed_scheduler_gives_one_line(tmp_path):
    line = [sys.executable, "-m", "distributed.cli.dask_scheduler", "--no-dashboard"]
    line += ["--host=127.0.0.1", "--port=0", "--dashboard-address=127.0.0.1:0"]
    with (
        subprocess.Popen(line, stderr=subprocess.PIPE, text=True) as scheduler,
        ThreadPoolExecutor() as pool,
    ):
        try:
            address = next(said.split()[-1] for said in scheduler.stderr if "Scheduler at" in said)
            options = ["--checkpoint", tmp_path / "run", "--scheduler", address]
            run = pool.submit(command, "simulate", "cycle", *options)
            with Client(address, set_as_default=False) as onlooker:
                while not (onlooker.who_has() or run.done()):
                    time.sleep(0.1)
        finally:
            scheduler.kill()
    said = run.result().stderr
    assert run.result().returncode == 2 and "Traceback" not in said
    assert "run again to resume" in said.splitlines()[-1]


def test_no_path_is_sent_to_workers(tmp_path):
    """A `WindowsPath` cannot be unpickled on Linux."""
    sent = []

    class Recording(Executor):
        def submit(self, *task):
            sent.append(pickle.dumps(task))
            (future := Future()).set_result(task[0](*task[1:]))
            return future

    (tmp_path / "bot.py").write_text("def play(board): return board.legal_moves[0]")
    for player in (f"{tmp_path / 'bot.py'}:play", first_legal):
        simulate(player, 1, executor=Recording())
    assert len(sent) == 2 and not any(b"pathlib" in task for task in sent)


def test_cancelled_games_are_named():
    class Cancelling(Executor):
        def submit(self, *task):
            (future := Future()).cancel()
            return future

    with pytest.raises(PlayerError, match="cancelled the games of random"):
        simulate("random", executor=Cancelling())
