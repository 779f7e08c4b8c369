"""The interface of everything that can play a batch of games."""

import copy
import operator
import pickle
from abc import ABC, abstractmethod
from dataclasses import dataclass
from threading import Event
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.batch import retrace
from game2048.rules.board import DIRECTIONS, Board
from game2048.rules.game import Game
from game2048.rules.size import Size
from game2048.rules.spawn import checked_seed

Integers = NDArray[np.int64]
Moves = NDArray[np.uint8]
"""Directions, as their numbers."""

COLUMNS = SCORE, MOVES, LARGEST_TILE, ILLEGAL_ANSWERS = range(4)
"""What a game's row of results holds."""

_NO_LOG = np.empty(0, np.uint8)


class PlayerError(ValueError):
    """The player is unknown, failed, or chose a move that it cannot make."""


@dataclass(frozen=True)
class Terms:
    """What an illegal answer does to a game, and after how many moves a game is stopped."""

    illegal: str = "error"
    max_moves: int | None = None

    def __post_init__(self) -> None:
        if self.illegal not in ("error", "end", "random"):
            raise ValueError(f"illegal is error, end or random, not {self.illegal!r}")
        if self.max_moves is not None and operator.index(self.max_moves) < 1:
            raise ValueError("max_moves must be at least 1")


def no_rows(games: int) -> Integers:
    return np.zeros((games, len(COLUMNS)), np.int64)


def replayed(seed: int, size: Size, moves: Moves) -> Game:
    game = Game(seed, size=size)
    for direction in moves:
        game.move(DIRECTIONS[direction])
    return game


def pack(board: Board) -> int:
    """Return a 4×4 board with no tile above 32768 as the compiled players hold it."""
    return int.from_bytes(bytes.fromhex(board.code[::-1]), signed=True)


class Player(ABC):
    """What `make_player` returns. To play your own way, pass a function, not a subclass."""

    size: Size = Size.FOUR_BY_FOUR
    batch_size: int
    """Games that take about a tenth of a second, or one when a game may take longer."""
    _terms = Terms()
    _keeps_moves = False
    """Whether a run keeps every move, because playing a game again would be slow or unsure."""

    @property
    @abstractmethod
    def name(self) -> str:
        """Name the player, as results and checkpoints do."""

    def play(self, seed: int) -> Game:
        """Return the game that this player plays from one of `Results.seeds`."""
        seeds = np.array([checked_seed(seed)], np.int64)
        return replayed(seed, self.size, self._rows_and_moves(seeds)[1])

    @abstractmethod
    def _play(self, seeds: Integers, rows: Integers, log: Moves, stop: Event) -> None:
        """Fill a row for each seed, and `log`, unless it is empty, with the last game's moves."""

    @abstractmethod
    def _answers(self, boards: list[Board], lucks: list[int]) -> list[Any]:
        """Return its answer to each board, outside any game. `lucks` has 32 random bits each."""

    def _under(self, terms: Terms) -> Self:
        twin = copy.copy(self)
        vars(twin)["_terms"] = terms  # Some players are frozen.
        return twin

    @property
    def _max_moves(self) -> int:
        return int(min(self._terms.max_moves or self.size.max_moves, self.size.max_moves))

    def _source_hashes(self) -> dict[str, Any]:
        """Return fields for a checkpoint's header that change when the player is edited."""
        return {}

    def _pickled(self, shares_files: bool) -> bytes:
        """Pickle the player for another process, which may be on another machine."""
        return pickle.dumps(self)

    def _rows(self, seeds: Integers, stop: Event | None = None) -> Integers:
        if self._terms.max_moves:
            return self._rows_and_moves(seeds, stop)[0]
        rows = no_rows(len(seeds))
        self._play(seeds, rows, _NO_LOG, stop or Event())
        return rows

    def _rows_and_moves(self, seeds: Integers, stop: Event | None = None) -> tuple[Integers, Moves]:
        """Return the rows, and the moves of all the games, one game after another."""
        rows, log = no_rows(len(seeds)), np.empty(self.size.max_moves, np.uint8)
        moves, stop, most = bytearray(), stop or Event(), self._max_moves
        for game in range(len(seeds)):
            self._play(seeds[game : game + 1], rows[game : game + 1], log, stop)
            # Compiled players do not stop at a cap, so their games are cut afterwards.
            if rows[game, MOVES] > most:
                further = np.array([most + 1])
                boards, points, *_ = retrace(self.size, seeds[[game]], further, log[: most + 1])
                rows[game, :ILLEGAL_ANSWERS] = points[:-1].sum(), most, 1 << int(boards[-1].max())
            moves += log[: rows[game, MOVES]].data
        return rows, np.frombuffer(moves, np.uint8)
