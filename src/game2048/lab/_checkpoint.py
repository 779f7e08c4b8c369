"""Finished batches, a line of JSON each, so that a killed run loses only unfinished ones."""

from __future__ import annotations

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game2048.lab._players import COLUMNS, Integers


class Batch(NamedTuple):
    first: int
    rows: Integers
    core_seconds: float


def resume(path: Path, player: str, seed: int) -> list[Batch]:
    """Return the batches in the file, and leave it ready for `append`."""
    header = json.dumps({"format": "game2048-run", "version": 1, "player": player, "seed": seed})
    lines = path.read_bytes().splitlines() if path.exists() else []
    if lines and lines[0] != header.encode():
        raise ValueError(f"{path} is not a checkpoint of {player} with seed {seed}")
    with path.open("a") as file:
        # The newline closes a line that a kill cut short.
        file.write("\n" if lines else header + "\n")
    return [batch for line in lines[1:] if (batch := _parse(line))]


def append(path: Path, batch: Batch) -> None:
    with path.open("a") as file:
        line = [batch.first, batch.rows.tolist(), round(batch.core_seconds, 4)]
        file.write(json.dumps(line, separators=(",", ":")) + "\n")


def _parse(line: bytes) -> Batch | None:
    try:
        first, rows, seconds = json.loads(line)
        return Batch(int(first), np.array(rows, np.int64).reshape(-1, len(COLUMNS)), float(seconds))
    except (ValueError, TypeError, OverflowError, RecursionError):
        return None
