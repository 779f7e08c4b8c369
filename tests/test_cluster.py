"""A real Dask cluster, on loopback."""

import json
import os
import signal

import pytest
from distributed import Client, LocalCluster
from helpers import command

from game2048.lab import simulate, study
from game2048.lab._tips import TIPS


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        Client(cluster) as it,
    ):
        yield it


def test_the_command_and_the_study_equal_a_local_run(client):
    result = command(
        "simulate", "club", "--games", 2000, "--json", "--scheduler", client.scheduler.address
    )
    assert json.loads(result.stdout)["mean_score"] == simulate("club", 2000).mean_score
    sizes = {"beginner": 50, "club": 50, "strong": 5, "solver": 1}
    options = {"games": sizes, "tips": [TIPS["corner"]]}
    assert study(executor=client.get_executor(), **options) == study(**options)


def test_a_killed_worker_changes_nothing(client):
    victims = list(client.run(os.getpid).values())[:1]

    def kill_one(done):
        if victims:
            assert done < 600
            os.kill(victims.pop(), signal.SIGKILL)

    results = simulate("strong", 600, executor=client.get_executor(), progress=kill_one)
    assert not victims and (results.scores == simulate("strong", 600).scores).all()
