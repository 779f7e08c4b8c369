"""The interface of everything that can play a batch of games."""

from __future__ import annotations

from abc import ABC, abstractmethod
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game2048.rules.board import DIRECTIONS
from game2048.rules.game import Game
from game2048.rules.size import Size
from game2048.rules.spawn import checked_seed

Integers = NDArray[np.int64]
Moves = NDArray[np.uint8]
"""Directions, as their numbers."""

COLUMNS = ("score", "moves", "largest_tile", "slow_turns")

_NO_LOG = np.empty(0, np.uint8)


class PlayerError(ValueError):
    """The player is unknown, failed, or chose a move that it cannot make."""


def no_rows(games: int) -> Integers:
    return np.zeros((games, len(COLUMNS)), np.int64)


def replayed(seed: int, size: Size, moves: Moves) -> Game:
    game = Game(seed, size=size)
    for direction in moves:
        game.move(DIRECTIONS[direction])
    return game


class Player(ABC):
    """What `make_player` returns. To play your own way, pass a function, not a subclass."""

    size: Size = Size.FOUR_BY_FOUR
    batch_size: int
    """Games that take about a tenth of a second, or one when a game takes longer."""
    _keeps_moves = False
    """Whether a run keeps every move, because playing a game again would be slow or unsure."""

    @property
    @abstractmethod
    def name(self) -> str:
        """Says what plays, fully enough to tell one run's checkpoint from another's."""

    def _fingerprint(self) -> dict[str, Any]:
        """Hashes for a checkpoint, from a player that can change and keep its name."""
        return {}

    @abstractmethod
    def _play(self, seeds: Integers, rows: Integers, log: Moves, stop: Event) -> None:
        """Fill a row of `COLUMNS` for each seed, and `log` with the last game's directions."""

    def _rows(self, seeds: Integers, stop: Event | None = None) -> Integers:
        rows = no_rows(len(seeds))
        self._play(seeds, rows, _NO_LOG, stop or Event())
        return rows

    def _rows_and_moves(self, seeds: Integers, stop: Event | None = None) -> tuple[Integers, Moves]:
        """Also the directions of all the games, one game after another."""
        rows, log = no_rows(len(seeds)), np.empty(self.size.max_moves, np.uint8)
        moves, stop = bytearray(), stop or Event()
        for game in range(len(seeds)):
            self._play(seeds[game : game + 1], rows[game : game + 1], log, stop)
            moves += log[: rows[game, 1]].data
        return rows, np.frombuffer(moves, np.uint8)

    def play(self, seed: int) -> Game:
        """The game that this player plays from one of `Results.seeds`, move by move."""
        seeds = np.array([checked_seed(seed)], np.int64)
        return replayed(seed, self.size, self._rows_and_moves(seeds)[1])
