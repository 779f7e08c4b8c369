"""Finished batches, a line of JSON each, so that a killed run loses only unfinished ones."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from game2048.files import write_atomically
from game2048.lab.players.player import COLUMNS, ILLEGAL_ANSWERS, MOVES, Integers, Moves

_FORMAT, _VERSION = "game2048-run", 1
# The header leaves these out while they have their usual value.
_USUAL = {"exam": None, "seed": None, "size": "4x4", "illegal": "error", "max_moves": None}


class Played(NamedTuple):
    """A finished batch: a row for each game from `first` on."""

    first: int
    rows: Integers
    core_seconds: float
    moves: Moves | None = None

    @property
    def games(self) -> range:
        return range(self.first, self.first + len(self.rows))


class Checkpoint:
    def __init__(self, path: Path, about: dict[str, Any]) -> None:
        """Open or begin the file of the run that `about` describes, and refuse another run's."""
        self.path = path
        about = {name: it for name, it in about.items() if it != _USUAL.get(name)}
        self._wanted = {"format": _FORMAT, "version": _VERSION, **about}
        if path.exists() and path.stat().st_size:
            with path.open("rb") as file:
                self._found, has_games = _header(file.readline(2**20)), file.read(1)
            if fault := _mismatch(self._found, self._wanted):
                raise ValueError(f"{path} {fault}")
            if has_games:
                return
        self._found = self._wanted
        write_atomically(path, f"{json.dumps(self._wanted)}\n".encode())

    def edited(self) -> str:
        """Name the player's source files that have changed since the file was begun."""
        before, now = self._found.get("files"), self._wanted.get("files", {})
        # Which files have been imported may differ between runs, so only those of both count.
        both = now.keys() & before.keys() if isinstance(before, dict) else ()
        names = sorted(name for name in both if self._found["files"][name] != now[name])
        is_same = self._found.get("code") == self._wanted.get("code")
        return ", ".join(names) or ("" if is_same else self._wanted["player"])

    def __iter__(self) -> Iterator[Played]:
        with self.path.open("rb") as file:
            file.readline()
            for batch in filter(None, map(_parse, file)):
                if "illegal" not in self._found:
                    batch.rows[:, ILLEGAL_ANSWERS] = 0  # Earlier versions kept another count here.
                yield batch

    def append(self, batch: Played) -> None:
        line = [batch.first, batch.rows.tolist(), round(batch.core_seconds, 4)]
        if batch.moves is not None:
            line.append((batch.moves + ord("0")).tobytes().decode())
        try:
            with self.path.open("rb+") as file:
                file.seek(-1, os.SEEK_END)  # A kill may have cut the last line short.
                file.write(b"" if file.read(1) == b"\n" else b"\n")
                file.write(json.dumps(line, separators=(",", ":")).encode() + b"\n")
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self.path)) from None


def _header(line: bytes) -> dict[str, Any]:
    try:
        return dict(json.loads(line))
    except (ValueError, TypeError, RecursionError):
        return {}


def _mismatch(found: dict[str, Any], wanted: dict[str, Any]) -> str | None:
    version = found.get("version")
    if found.get("format") != _FORMAT or not isinstance(version, int):
        return "is not a checkpoint"
    if version > _VERSION:
        return "is from a newer version of game2048"
    # Versions name the solver differently, so any solver passes here. `Run` replays its games.
    names = str(found.get("player")), wanted["player"]
    if names[0] != names[1] and not all(name.partition(" (")[0] == "solver" for name in names):
        return f"is not a checkpoint of {names[1]}, but of {names[0]:.80}"
    for name, usual in _USUAL.items():
        before, now = found.get(name, usual), wanted.get(name, usual)
        if before != now:
            before, now = ("none" if it is None else it for it in (before, now))
            return f"is from a run whose {name} was {before!s:.20}, not {now}"
    return None


def _parse(line: bytes) -> Played | None:
    """Read a batch, or return None for a damaged line, whose games are then played again."""
    try:
        first, table, seconds, *digits = json.loads(line)
        rows = np.array(table, np.int64).reshape(-1, len(COLUMNS))
        moves = np.frombuffer(digits[0].encode(), np.uint8) - ord("0") if digits else None
        if moves is not None and (len(moves) != rows[:, MOVES].sum() or (moves > 3).any()):
            return None
        is_sound = len(rows) and 0 <= int(first) < 2**40
        return Played(int(first), rows, float(seconds), moves) if is_sound else None
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        return None
