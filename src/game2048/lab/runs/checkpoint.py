"""Finished batches, a line of JSON each, so that a killed run loses only unfinished ones."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from game2048.files import write_atomically
from game2048.lab.players.player import COLUMNS, Integers, Moves, Player

_FORMAT, _VERSION = "game2048-run", 1


class Played(NamedTuple):
    """A finished batch: a row of `COLUMNS` for each game from `first` on."""

    first: int
    rows: Integers
    core_seconds: float
    moves: Moves | None = None


def resume(path: Path, player: Player, seed: int) -> Iterator[Played]:
    """Yield the batches in the file, and leave it ready for `append`."""
    header = {"format": _FORMAT, "version": _VERSION, "player": player.name, "seed": seed}
    if player.size != "4x4":
        header["size"] = player.size
    header |= player._fingerprint()
    if not path.exists() or not path.stat().st_size:
        write_atomically(path, f"{json.dumps(header)}\n".encode())
        return
    with path.open("rb") as file:
        if fault := _mismatch(file.readline(), header):
            raise ValueError(f"{path} {fault}")
        yield from filter(None, map(_parse, file))
    # The newline closes a line that a kill cut short.
    _add(path, "\n")


def append(path: Path, batch: Played) -> None:
    line = [batch.first, batch.rows.tolist(), round(batch.core_seconds, 4)]
    if batch.moves is not None:
        line.append((batch.moves + ord("0")).tobytes().decode())
    _add(path, json.dumps(line, separators=(",", ":")) + "\n")


def _add(path: Path, text: str) -> None:
    try:
        with path.open("a") as file:
            file.write(text)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _mismatch(line: bytes, header: dict[str, Any]) -> str | None:
    try:
        found = dict(json.loads(line))
    except (ValueError, TypeError, RecursionError):
        found = {}
    version = found.get("version")
    if found.get("format") == _FORMAT and isinstance(version, int) and version > _VERSION:
        return "is from a newer version of game2048"
    if any(found.get(name) != header[name] for name in ("format", "version", "player", "seed")):
        return f"is not a checkpoint of {header['player']} with seed {header['seed']}"
    if found.get("size") != header.get("size"):
        return f"holds games on {found.get('size', '4x4')!s:.9}, not {header.get('size', '4x4')}"
    # Which files have been imported may differ between runs, so only those of both count.
    before = found["files"] if isinstance(found.get("files"), dict) else {}
    edited = [name for name, now in header.get("files", {}).items() if before.get(name, now) != now]
    if edited or found.get("code") != header.get("code"):
        changed = ", ".join(edited) or header["player"]
        return f"holds games of another version of {changed}: name a new checkpoint"
    return None


def _parse(line: bytes) -> Played | None:
    try:
        first, table, seconds, *digits = json.loads(line)
        rows = np.array(table, np.int64).reshape(-1, len(COLUMNS))
        moves = np.frombuffer(digits[0].encode(), np.uint8) - ord("0") if digits else None
        if moves is not None and (len(moves) != rows[:, 1].sum() or moves.max() > 3):
            return None
        return Played(int(first), rows, float(seconds), moves)
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        return None
