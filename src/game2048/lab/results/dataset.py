"""Every move of a run as a NumPy `.npz` file."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from game2048.engine.boards.batch import retrace
from game2048.files import replacing
from game2048.lab.players.player import Integers
from game2048.lab.results.moves import MoveLog
from game2048.rules.size import Size

_MOVES_A_STRETCH = 2**17


def write_dataset(path: Path, size: Size, seeds: Integers, counts: Integers, log: MoveLog) -> None:
    """Write the file by way of a temporary one, so that the moves need not fit in memory."""
    row = np.dtype(
        [
            ("observations", np.uint8, (size.rows, size.columns)),
            ("actions", np.int64),
            ("rewards", np.int32),
            ("masks", np.bool_, 4),
            ("terminations", np.bool_),
            ("truncations", np.bool_),
            ("games", np.int32),
        ]
    )
    ends, first = counts.cumsum(), 0
    with replacing(path) as file, tempfile.TemporaryFile() as waiting:
        while first < len(seeds):
            last = int(np.searchsorted(ends, ends[first] + _MOVES_A_STRETCH))
            part = counts[first:last]
            moves = log.read(first, part)
            rows = np.zeros(len(moves), row)
            boards, points, legal, is_over = retrace(size, seeds[first:last], part, moves)
            rows["observations"], rows["actions"], rows["rewards"] = boards, moves, points
            rows["masks"], rows["terminations"] = legal, is_over
            rows["truncations"][part.cumsum()[part > 0] - 1] = True
            rows["truncations"] &= ~is_over
            rows["games"] = np.arange(first + 1, last + 1).repeat(part)
            waiting.write(rows.tobytes())
            first = last
        waiting.flush()
        table = np.memmap(waiting, row, "r") if ends[-1] else np.empty(0, row)
        arrays: dict[str, Any] = {name: table[name] for name in row.names or ()}
        np.savez_compressed(file, **arrays)
