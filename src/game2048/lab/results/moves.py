"""The moves of a run's games, a byte each, kept on disk once they outgrow a few megabytes."""

import os
import tempfile
import weakref

import numpy as np

from game2048.lab.players.player import Integers, Moves

_IN_MEMORY = 2**22


class MoveLog:
    def __init__(self, games: int) -> None:
        self._starts = np.full(games, -1, np.int64)
        self._open()

    def _open(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def add(self, first: int, counts: Integers, moves: Moves) -> None:
        """Keep the moves of consecutive games. They may come in any order."""
        end = self._file.seek(0, os.SEEK_END)
        self._starts[first : first + len(counts)] = end + counts.cumsum() - counts
        self._file.write(moves.data)

    def __contains__(self, game: int) -> bool:
        return bool(self._starts[game] >= 0)

    def read(self, first: int, counts: Integers) -> Moves:
        """Return the moves of consecutive games, one game after another."""
        moves, starts = bytearray(), self._starts[first : first + len(counts)]
        for start, count in zip(starts.tolist(), counts.tolist(), strict=True):
            self._file.seek(start)
            moves += self._file.read(count)
        return np.frombuffer(moves, np.uint8)

    def __getstate__(self) -> tuple[Integers, bytes]:
        self._file.seek(0)
        return self._starts, self._file.read()

    def __setstate__(self, state: tuple[Integers, bytes]) -> None:
        self._open()
        self._starts = state[0]
        self._file.write(state[1])
