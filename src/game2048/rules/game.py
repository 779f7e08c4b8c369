"""A game: a start, the turns played from it, and undo. Twin: `game.js`."""

from __future__ import annotations

import datetime as dt
import operator
import secrets
from dataclasses import dataclass, field
from typing import Any, NamedTuple, SupportsIndex

from game2048.look.notebook import section
from game2048.rules.board import Board, Direction
from game2048.rules.size import Size
from game2048.rules.spawn import Spawn, checked_seed, opening
from game2048.rules.spawn import spawn as seeded_spawn

# Twelve days. A longer wait counts as this, so that a time is at most six characters in a record.
MAX_MS = 2**30 - 1


@dataclass(frozen=True, slots=True)
class Turn:
    """One move: the slide, its new tile, and where that left the game."""

    direction: Direction
    spawn: Spawn
    points: int
    board: Board
    score: int
    ms: int | None = field(default=None, compare=False, repr=False)
    """The playing time since the move before, if it is known."""


class Milestone(NamedTuple):
    """Where a game first had a larger tile. `ms` is None unless every move up to it was timed."""

    tile: int
    moves: int
    score: int
    ms: int | None


class Game:
    """One game of 2048. A chosen seed or board makes it a practice game, which sets no best."""

    def __init__(
        self, seed: int | None = None, board: Board | None = None, size: Size | str | None = None
    ) -> None:
        if isinstance(seed, Board):
            raise TypeError("the first argument is the seed: use Game(board=board)")
        if not isinstance(board, Board | None):
            raise TypeError("a game starts from a Board: see Board.parse and Board.from_rows")
        if board is not None and not any(board.ranks):
            raise ValueError("a game needs a board with at least one tile")
        if board is not None and size is not None and board.size != Size(size):
            raise ValueError(f"the board is {board.size}, not {size}")
        own_seed = secrets.randbits(53) if seed is None else checked_seed(seed)
        self.id = _new_id()
        self.seed: int | None = own_seed
        self.start = board or opening(own_seed, "4x4" if size is None else size)
        self.size = self.start.size
        self.date: dt.datetime | None = dt.datetime.now(dt.UTC).replace(microsecond=0)
        self.day: dt.date | None = None
        """The day whose daily game this is."""
        self.hints = 0
        self.undos = 0
        self.practice = seed is not None or board is not None
        self.following = False
        """Whether the player enters each new tile, to follow a game played elsewhere."""
        self.undone_ms = 0
        """The time of the moves just taken back. The next move gets it, so the clock runs on."""
        self.extra: dict[str, Any] = {}
        """Further fields of the record, which are saved again as they came."""
        self._turns: list[Turn] = []
        self._undone: list[Turn] = []
        self._milestones: list[Milestone] = []
        self._largest_tile = self.start.largest_tile
        self._played_ms = 0
        self.kept_going = self.won

    @classmethod
    def daily(cls, day: dt.date) -> Game:
        """Return the game that everyone gets on a day. Its seed is the date, as in 20261226."""
        game = cls(10_000 * day.year + 100 * day.month + day.day)
        game.day, game.practice = dt.date(day.year, day.month, day.day), False
        return game

    @property
    def turns(self) -> tuple[Turn, ...]:
        return tuple(self._turns)

    @property
    def undone(self) -> tuple[Turn, ...]:
        """The turns taken back, next first. Playing one again brings the same new tile."""
        return tuple(reversed(self._undone))

    @property
    def move_count(self) -> int:
        return len(self._turns)

    @property
    def board(self) -> Board:
        return self._turns[-1].board if self._turns else self.start

    @property
    def score(self) -> int:
        return self._turns[-1].score if self._turns else 0

    @property
    def elapsed(self) -> int:
        """The milliseconds played, as far as they are known. Undo takes none back."""
        return self._played_ms + self.undone_ms

    @property
    def milestones(self) -> tuple[Milestone, ...]:
        return tuple(self._milestones)

    @property
    def win(self) -> Milestone | None:
        """Where the winning tile was made. A game that began with it has no win."""
        return next((it for it in self._milestones if it.tile == self.size.winning_tile), None)

    @property
    def won(self) -> bool:
        return self._largest_tile >= self.size.winning_tile

    @property
    def is_over(self) -> bool:
        return self.board.is_over or len(self._turns) >= self.size.max_moves

    def move(
        self,
        direction: Direction | str | SupportsIndex,
        spawn: tuple[int, int] | None = None,
        ms: float | None = None,
    ) -> Turn | None:
        """Slide and add a tile, or return None when nothing moves.

        `spawn` is a (cell, tile) pair that replaces the seed's choice. `ms` is the playing time
        since the last move.
        """
        direction, before = Direction(direction), self.board
        slid, points = before.slide(direction)
        if slid.ranks == before.ranks or len(self._turns) >= self.size.max_moves:
            return None
        again = self._undone[-1] if self._undone else None
        if spawn is not None:
            new = Spawn(*map(operator.index, spawn))
            if new.tile not in (2, 4):
                raise ValueError(f"a new tile is a 2 or a 4, not {new.tile}")
        elif again and again.direction == direction:
            new = again.spawn
        else:
            new = seeded_spawn(slid, self.seed or 0, len(self._turns) + 2)
        if ms is not None:
            ms = int(min(max(ms, 0) + self.undone_ms, MAX_MS))
        turn = Turn(direction, new, points, slid.place(*new), self.score + points, ms)
        self.kept_going = self.kept_going or self.won
        if again and turn == again:
            self._undone.pop()
        else:
            self._undone.clear()
        self._turns.append(turn)
        self._played_ms += ms or 0
        self.undone_ms = 0
        if 1 << max(turn.board.ranks) > self._largest_tile:
            self._largest_tile = turn.board.largest_tile
            time = self.elapsed if all(it.ms is not None for it in self._turns) else None
            self._milestones.append(
                Milestone(self._largest_tile, self.move_count, turn.score, time)
            )
        return turn

    def undo(self) -> Turn | None:
        """Take back the last move and return it, or None when there is none."""
        if not self._turns:
            return None
        turn = self._turns.pop()
        self._undone.append(turn)
        self.undos += 1
        self._played_ms -= turn.ms or 0
        self.undone_ms += turn.ms or 0
        if self.board.largest_tile < self._largest_tile:
            self._largest_tile = self.board.largest_tile
            self._milestones.pop()
        return turn

    def copy(self) -> Game:
        """Return a game that stands where this one does, and goes its own way from here."""
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(twin, name, value.copy() if isinstance(value, list | dict) else value)
        return twin

    __copy__ = copy

    def fork(self) -> Game:
        """Return a copy to store beside this game: it has its own `id`, and is no daily game."""
        twin = self.copy()
        twin.id, twin.day = _new_id(), None
        return twin

    def _repr_html_(self) -> str:
        states = [word for word, holds in (("won", self.won), ("over", self.is_over)) if holds]
        words = ", ".join([f"in {self.move_count:,} moves", *states])
        return section(f"{self.score:,} points", words, {"": self.board._repr_html_()})

    def __repr__(self) -> str:
        return f"<Game: {self.move_count} moves, {self.score} points, {self.board!r}>"


def _new_id() -> str:
    return secrets.token_hex(8)
