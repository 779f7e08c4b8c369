"""Which games matter, and what a session needs of a store. Twin: `keeping.js`."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from game2048.rules.game import Game
from game2048.session.bests import Bests

FALSE_START = 10
"""A game left before this many moves is a false start, and an offer lasts as many."""


class Offer(NamedTuple):
    """A game that was left, and can be brought back with one key."""

    id: str
    is_real: bool
    is_own: bool
    """Autoplay went on from it."""
    moves_left: int


class Store(Protocol):
    offer: Offer | None

    def select(self, game: Game, names: list[str]) -> None:
        """Save a game as the one in progress, and as the one that each name recalls."""

    def save(self, game: Game) -> None: ...

    def discard(self, game: Game) -> None: ...

    def load(self, game_id: str) -> Game | None: ...

    def recall(self, name: str) -> Game | None:
        """The last game of a size, or the last first try at a "daily" game."""

    def bests(self, earned: Bests) -> Bests:
        """Take in new figures, and return them all."""


def is_played(game: Game) -> bool:
    return bool(game.move_count or game.undone)


def is_blank(game: Game) -> bool:
    """An untouched opening: holding R down must not fill the history."""
    return _opens_normally(game) and not is_played(game)


def is_real(game: Game) -> bool:
    """Played, and more than a false start."""
    if _opens_normally(game):
        return game.move_count + len(game.undone) >= FALSE_START or game.is_over
    return is_played(game)


def _opens_normally(game: Game) -> bool:
    return sum(map(bool, game.start.ranks)) == 2 and game.start.largest_tile <= 4
