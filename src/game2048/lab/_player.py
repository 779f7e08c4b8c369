"""The interface of everything that can play a batch of games."""

from __future__ import annotations

from abc import ABC, abstractmethod
from threading import Event

import numpy as np
from numpy.typing import NDArray

from game2048.board import DIRECTIONS
from game2048.game import Game

Integers = NDArray[np.int64]
Moves = NDArray[np.uint8]
"""Directions, as their numbers."""

COLUMNS = ("score", "moves", "largest_tile", "slow_turns")

_NO_LOG = np.empty(0, np.uint8)
_LONGEST_GAME = 2**17


class PlayerError(ValueError):
    """The player is unknown, failed, or chose a move that it cannot make."""


class Player(ABC):
    """What `make_player` returns. To play your own way, pass a function, not a subclass."""

    batch_size: int
    """Games that take about a tenth of a second, or one when a game takes longer."""

    @property
    @abstractmethod
    def name(self) -> str:
        """Says what plays, fully enough to tell one run's checkpoint from another's."""

    def _fingerprint(self) -> str | None:
        """For a player that can change and keep its name."""
        return None

    @abstractmethod
    def _play(self, seeds: Integers, rows: Integers, log: NDArray[np.uint8], stop: Event) -> None:
        """Fill a row of `COLUMNS` for each seed, and `log` with the last game's directions."""

    def _rows(self, seeds: Integers, stop: Event | None = None) -> Integers:
        rows = np.zeros((len(seeds), len(COLUMNS)), np.int64)
        self._play(seeds, rows, _NO_LOG, stop or Event())
        return rows

    def play(self, seed: int) -> Game:
        """The game that this player plays from one of `Results.seeds`, move by move."""
        game = Game(seed)
        rows, log = np.zeros((1, len(COLUMNS)), np.int64), np.empty(_LONGEST_GAME, np.uint8)
        self._play(np.array([seed], np.int64), rows, log, Event())
        for direction in log[: rows[0, 1]]:
            game.move(DIRECTIONS[direction])
        return game
