"""Finished batches, a line of JSON each, so that a killed run loses only unfinished ones."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game2048.lab._player import COLUMNS, Integers, Player

_FORMAT, _VERSION = "game2048-run", 1


class Batch(NamedTuple):
    first: int
    rows: Integers
    core_seconds: float


def resume(path: Path, player: Player, seed: int) -> list[Batch]:
    """Return the batches in the file, and leave it ready for `append`."""
    header = {"format": _FORMAT, "version": _VERSION, "player": player.name, "seed": seed}
    if code := player._fingerprint():
        header["code"] = code
    lines = path.read_bytes().splitlines() if path.exists() else []
    if lines and (fault := _mismatch(lines[0], header)):
        raise ValueError(f"{path} {fault}")
    with path.open("a") as file:
        # The newline closes a line that a kill cut short.
        file.write("\n" if lines else json.dumps(header) + "\n")
    return [batch for line in lines[1:] if (batch := _parse(line))]


def append(path: Path, batch: Batch) -> None:
    with path.open("a") as file:
        line = [batch.first, batch.rows.tolist(), round(batch.core_seconds, 4)]
        file.write(json.dumps(line, separators=(",", ":")) + "\n")


def _mismatch(line: bytes, header: dict[str, object]) -> str | None:
    try:
        found = dict(json.loads(line))
    except (ValueError, TypeError, RecursionError):
        found = {}
    version = found.get("version")
    if found.get("format") == _FORMAT and isinstance(version, int) and version > _VERSION:
        return "is from a newer version of game2048"
    differing = [name for name, value in header.items() if found.get(name) != value]
    if differing == ["code"]:
        return f"holds games of another version of {header['player']}: name a new checkpoint"
    if differing:
        return f"is not a checkpoint of {header['player']} with seed {header['seed']}"
    return None


def _parse(line: bytes) -> Batch | None:
    try:
        first, rows, seconds = json.loads(line)
        return Batch(int(first), np.array(rows, np.int64).reshape(-1, len(COLUMNS)), float(seconds))
    except (ValueError, TypeError, OverflowError, RecursionError):
        return None
