"""Network files, and training."""

import gzip
import hashlib
import tracemalloc

import numpy as np
import pytest
import safetensors.numpy
from helpers import command
from inputs import mutations

from game2048.data.shipped import ROLES, shipped_network
from game2048.engine import Network, NetworkError, Recipe, Solver, Trainer
from game2048.engine.network.tuples import WEIGHT_COUNT
from game2048.engine.training import trainer as training
from game2048.lab import simulate


@pytest.mark.parametrize("role", ROLES)
def test_shipped_files_are_named_by_hash_and_say_how_they_were_made(role):
    path = shipped_network(role)
    assert hashlib.sha256(path.read_bytes()).hexdigest()[:12] in path.name
    verb = b"tabulate" if role == "block" else b"train"
    assert b"game2048 " + verb in gzip.decompress(path.read_bytes())[:1000]


def test_a_first_hint_downloads_under_3_mb_and_all_of_them_under_40():
    sizes = {role: shipped_network(role).stat().st_size for role in ROLES}
    assert sizes["solver"] < 2.95e6 and sum(sizes.values()) < 40e6


def test_every_weight_survives_the_file():
    weights = np.zeros(WEIGHT_COUNT, np.int16)
    weights[: 2**16] = np.arange(-(2**15), 2**15)
    data = Network(weights, 0.9, "made here").to_bytes(effort=1)
    for form in (data, gzip.decompress(data)):
        back = Network.from_bytes(form)
        assert (back.weights == weights).all() and (back.discount, back.command) == (
            0.9,
            "made here",
        )


def test_damaged_and_foreign_files_are_named():
    good = shipped_network("solver").read_bytes()
    plain = gzip.decompress(good)
    for data, message in [
        (b"", "not a game2048 network"),
        (good[:-100], "cut short"),
        (good[:5000] + b"x" + good[5001:], "damaged|too large"),
        (plain[:-1], "cannot be read"),
        (plain.replace(b'\\"version\\": 1', b'\\"version\\": 3'), "another version"),
        (plain.replace(b'\\"version\\": 1', b'\\"version\\": 4'), "another version"),
        (safetensors.numpy.save({"w": np.zeros(3)}), "not a game2048 network"),
        ((60_000).to_bytes(8, "little") + b"[" * 60_000, "not a game2048 network"),
    ]:
        with pytest.raises(NetworkError, match=message):
            Network.from_bytes(data)


def test_a_gzip_bomb_is_refused_in_bounded_memory():
    bomb = gzip.compress(bytes(2**24)) * 300
    tracemalloc.start()
    with pytest.raises(NetworkError, match="too large"):
        Network.from_bytes(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 80e6


def test_a_damaged_header_raises_only_the_documented_error():
    plain = gzip.decompress(shipped_network("solver").read_bytes())
    refused = 0
    for head in mutations([plain[:600]], 120):
        try:
            Network.from_bytes(head + plain[600:])
        except NetworkError:
            refused += 1
    assert refused > 60


def test_a_resumed_run_equals_an_unbroken_one(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_ROUND_MOVES", 100_000)
    unbroken, resumed = Trainer(Recipe(200_000)), Trainer(Recipe(200_000))
    unbroken.run_round(jobs=1)
    unbroken.save(tmp_path / "checkpoint")
    resumed.resume(tmp_path / "checkpoint")
    for trainer in (unbroken, resumed):
        trainer.run_round(jobs=1)
    assert resumed.is_done and (resumed.network().weights == unbroken.network().weights).all()
    with pytest.raises(NetworkError, match="another run"):
        Trainer(Recipe(5)).resume(tmp_path / "checkpoint")
    (tmp_path / "checkpoint").write_text("half")
    with pytest.raises(NetworkError, match="damaged"):
        resumed.resume(tmp_path / "checkpoint")


def test_the_command_trains_a_network_that_plays(tmp_path):
    output = tmp_path / "small.gz"
    result = command("train", output, "--moves", 2, "--max-size", 0.3)
    assert "at depth 1" in result.stderr and output.stat().st_size <= 300_000
    assert "--moves 2 " in Network.load(output).command
    assert simulate(Solver(1, output), 100).mean_score > 10_000


@pytest.mark.parametrize(
    ("options", "layout"), [({"size": "3x4"}, "wide"), ({"endgame": True}, "ranked")]
)
def test_a_checkpoint_keeps_its_layout(tmp_path, options, layout):
    """Version 2 named none, and its weights are plain whatever the recipe."""
    path, trainer = tmp_path / "checkpoint", Trainer(Recipe(1000, **options))
    trainer.run_round(jobs=1)
    trainer.save(path)
    trainer.resume(path)
    assert Network.from_bytes(trainer.network().to_bytes(effort=1)).layout == layout
    with safetensors.safe_open(path, "numpy") as file:
        about = file.metadata() | {"version": "2"}
    del about["layout"]
    safetensors.numpy.save_file(safetensors.numpy.load_file(path), path, about)
    trainer.resume(path)
    path.unlink()
    assert trainer.network().layout == "plain"
