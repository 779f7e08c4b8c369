"""Which games matter, and what a session needs of a store. Twin: `keeping.js`."""

import datetime as dt
from typing import NamedTuple, Protocol

from game2048.rules.game import Game
from game2048.session.bests import Bests

FALSE_START = 10
"""A game left before this many moves is a false start, and an offer lasts as many."""


class Offer(NamedTuple):
    """A game that was left, and can be brought back with one key."""

    id: str
    score: int
    is_real: bool
    is_earlier: bool
    """Another game has been left since."""
    moves_left: int


class Store(Protocol):
    offer: Offer | None

    def select(self, game: Game, names: list[str]) -> None:
        """Save a game as the one in progress, and as the one that each name recalls."""

    def save(self, game: Game) -> None: ...

    def discard(self, game: Game) -> None: ...

    def load(self, game_id: str) -> Game | None: ...

    def recall(self, name: str) -> Game | None: ...

    def first_try(self, day: dt.date) -> str | None:
        """Return the ID of the day's first try, even if that cannot be loaded."""

    def bests(self, earned: Bests) -> Bests:
        """Take in new figures, and return them all."""


def is_played(game: Game) -> bool:
    return bool(game.move_count or game.undone)


def is_try(game: Game) -> bool:
    """Return whether a game uses up its day's first try, which a move or a hint does."""
    return bool(game.day and not game.practice and (is_played(game) or game.hints))


def is_blank(game: Game) -> bool:
    """Return whether it is an untouched opening, which is not kept."""
    return _opens_normally(game) and not is_played(game) and not is_try(game)


def is_real(game: Game) -> bool:
    """Return whether it has been played, and is more than a false start."""
    if _opens_normally(game):
        return game.move_count + len(game.undone) >= FALSE_START or game.is_over
    return is_played(game)


def origin_of(game: Game) -> str | None:
    """Return the ID of the game that this practice game was copied from, if it was."""
    origin = game.extra.get("copy_of")
    return origin if isinstance(origin, str) else None


def names_of(game: Game) -> list[str]:
    """Return the names that recall a game. A daily game or a copy leaves its size's in place."""
    if game.day:
        return [] if game.practice else ["daily"]
    return [] if origin_of(game) else [game.size]


def offer_of(game: Game) -> Offer:
    return Offer(game.id, game.score, is_real(game), is_earlier=False, moves_left=FALSE_START)


def count_advice(game: Game) -> bool:
    """Count advice that was given outside a game, and return whether that changed it."""
    if game.is_over or game.practice or game.hints:
        return False
    game.hints = 1
    return True


def _opens_normally(game: Game) -> bool:
    return sum(map(bool, game.start.ranks)) == 2 and game.start.largest_tile <= 4
