"""What a version stored must open in every later version. Never edit the fixtures."""

import lzma
import shutil

import pytest
from helpers import FIXTURES, board

from game2048 import records
from game2048.engine import Network, Recipe, Trainer
from game2048.lab import simulate
from game2048.terminal.store import Store

V1, V2, V3 = FIXTURES / "v1", FIXTURES / "v2", FIXTURES / "v3"
POSITION = board("4 2 16 4 / 0 8 4 32 / 0 2 0 8 / 0 0 4 2")


def test_record():
    game = records.loads((V1 / "record.json").read_bytes())
    assert (game.board, game.score, game.move_count, game.seed) == (POSITION, 212, 38, 5)
    assert (game.hints, game.undos, len(game.undone), game.practice) == (1, 2, 2, False)
    assert (game.id, game.size, game.elapsed) == ("7fba993800a465f5", "4x4", 0)


def test_version_2_records():
    game = records.loads((V2 / "record-5x5.json").read_bytes())
    assert (game.id, game.size, game.score, game.move_count) == ("42c6207387544f49", "5x5", 372, 58)
    assert (game.elapsed, len(game.undone), game.extra) == (24_075_499, 2, {"note": "Zoë"})
    game = records.loads((V2 / "record-daily.json").read_bytes())
    assert (str(game.day), game.score, game.elapsed) == ("2026-12-26", 92, 4190)


def test_a_timed_replay():
    game = records.loads((V2 / "replay-3x3.vrs").read_bytes())
    assert (game.board.code, game.score, game.elapsed) == ("121215131", 148, 8_196_970)


def test_replay():
    assert records.loads((V1 / "replay.vrs").read_bytes()).board == POSITION


@pytest.mark.parametrize(
    ("version", "scores"), [(V1, [212, 2048, 24_400]), (V2, [4, 24, 28, 60, 12_956])]
)
def test_backup(version, scores):
    games = records.games_in_backup((version / "backup.json").read_bytes())
    assert sorted(game.score for game in games) == scores


def test_network():
    network = Network.load(V1 / "network.safetensors.gz")
    assert network.weights[:: 2**12].tolist() == list(range(-1024, 1024))
    assert network.discount == 0.99


def test_version_2_network():
    network = Network.load(V2 / "network-3x3.safetensors.gz")
    assert network.weights[:: 2**12].tolist() == list(range(-1024, 1024))
    assert (network.discount, network.size) == (0.975, "3x3")


def test_version_3_network():
    network = Network.load(V3 / "network-3x4.safetensors.gz")
    assert network.weights[:: 2**12].tolist() == list(range(-1024, 1024))
    assert (network.size, network.layout) == ("3x4", "wide")


def test_version_3_training_checkpoint(tmp_path):
    path, trainer = tmp_path / "checkpoint", Trainer(Recipe(200, seed=1, size="3x4"))
    path.write_bytes(lzma.decompress((V3 / "training.checkpoint.xz").read_bytes()))
    trainer.resume(path)
    path.unlink()
    network = trainer.network()
    assert (trainer.moves, network.layout, network.weights.sum()) == (207, "wide", -8027)


def test_version_2_training_checkpoint(tmp_path):
    path, trainer = tmp_path / "checkpoint", Trainer(Recipe(200, seed=1, size="3x3"))
    path.write_bytes(lzma.decompress((V2 / "training.checkpoint.xz").read_bytes()))
    trainer.resume(path)
    path.unlink()
    weights = trainer.network().weights
    assert (trainer.moves, (weights != 0).sum(), weights.sum()) == (203, 2118, -2652)


def test_run_checkpoint(tmp_path):
    path = shutil.copy(V1 / "run.jsonl", tmp_path)
    assert simulate("cycle", 3, 1, checkpoint=path).scores.tolist() == [1592, 1308, 1420]
    assert (tmp_path / "run.jsonl").read_text().count("1592") == 1


def test_training_checkpoint(tmp_path):
    path, trainer = tmp_path / "checkpoint", Trainer(Recipe(200, seed=1))
    path.write_bytes(lzma.decompress((V1 / "training.checkpoint.xz").read_bytes()))
    trainer.resume(path)
    path.unlink()
    weights = trainer.network().weights
    assert (trainer.moves, (weights != 0).sum(), weights.sum()) == (233, 3276, -5680)


@pytest.mark.parametrize(
    ("version", "bests"),
    [(V1, {"score": 1234}), (V2, {"score": 92, "time_to_16": 3105, "3x3 score": 140})],
)
def test_terminal_folder(tmp_path, version, bests):
    (tmp_path / "games").mkdir()
    shutil.copy(V1 / "record.json", tmp_path / "games")
    shutil.copy(version / "best.json", tmp_path)
    store = Store(tmp_path)
    assert store.open(*store.paths()).board == POSITION
    assert store.bests({}).items() >= bests.items()
