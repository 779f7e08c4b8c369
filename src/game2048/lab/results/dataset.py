"""Every move of a run as a NumPy `.npz` file, written a stretch at a time."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards import exact
from game2048.engine.jit import compiled
from game2048.files import replacing
from game2048.lab.players.player import Integers, Moves
from game2048.lab.results.moves import MoveLog
from game2048.rules.size import Size

_MOVES_A_STRETCH = 2**17


class _Columns(NamedTuple):
    observations: NDArray[np.uint8]
    actions: NDArray[np.int64]
    rewards: NDArray[np.int32]
    masks: NDArray[np.bool_]
    terminations: NDArray[np.bool_]
    games: NDArray[np.int32]


def write_dataset(path: Path, size: Size, seeds: Integers, counts: Integers, log: MoveLog) -> None:
    with replacing(path) as file, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:

        def member(name: str) -> IO[bytes]:
            return archive.open(f"{name}.npy", "w", force_zip64=True)

        # An archive takes one member at a time, so all but the largest wait on disk.
        largest, *others = _Columns._fields
        with ExitStack() as stack:
            waiting = [stack.enter_context(tempfile.TemporaryFile()) for _ in others]
            with member(largest) as first:
                stretches = _stretches(size, seeds, counts, log)
                _write_arrays([first, *waiting], stretches, int(counts.sum()))
            for name, column in zip(others, waiting, strict=True):
                column.seek(0)
                with member(name) as target:
                    shutil.copyfileobj(column, target)


def _write_arrays(
    files: list[IO[bytes]], stretches: Iterator[tuple[NDArray[Any], ...]], length: int
) -> None:
    for index, columns in enumerate(stretches):
        for file, column in zip(files, columns, strict=True):
            if index == 0:
                header = np.lib.format.header_data_from_array_1_0(column)
                shape = (length, *column.shape[1:])
                np.lib.format.write_array_header_1_0(file, {**header, "shape": shape})
            file.write(column.tobytes())


def _stretches(size: Size, seeds: Integers, counts: Integers, log: MoveLog) -> Iterator[_Columns]:
    shape, ends, first = (size.rows, size.columns), counts.cumsum(), 0
    while first < len(seeds):
        last = np.searchsorted(ends, ends[first] + _MOVES_A_STRETCH)
        part = np.ascontiguousarray(counts[first:last])
        moves = log.read(first, part)
        boards = np.empty((len(moves), size.cells), np.uint8)
        rewards, masks = np.empty(len(moves), np.int32), np.empty((len(moves), 4), np.bool_)
        ranks = np.empty(size.cells, np.uint8)
        _replay(shape, ranks, seeds[first:last], part, moves, boards, rewards, masks)
        is_last = np.zeros(len(moves), np.bool_)
        is_last[part.cumsum() - 1] = True
        games = np.arange(first + 1, last + 1, dtype=np.int32).repeat(part)
        yield _Columns(
            boards.reshape(-1, *shape), moves.astype(np.int64), rewards, masks, is_last, games
        )
        first = int(last)


@compiled
def _replay(
    shape: exact.Shape,
    ranks: exact.Ranks,
    seeds: Integers,
    counts: Integers,
    moves: Moves,
    boards: exact.Ranks,
    rewards: NDArray[np.int32],
    masks: NDArray[np.bool_],
) -> None:
    row = 0
    for game in range(len(seeds)):
        exact.start(ranks, seeds[game])
        for move in range(counts[game]):
            for cell in range(len(ranks)):
                boards[row, cell] = ranks[cell]
            legal = exact.legal_bits(shape, ranks)
            for direction in range(4):
                masks[row, direction] = legal >> direction & 1
            rewards[row] = exact.slide(shape, ranks, moves[row] & 3)
            exact.add_spawn(ranks, seeds[game], move + 2)
            row += 1
