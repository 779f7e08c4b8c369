"""A game: a start, the turns played from it, and undo. Twin: `game.js`."""

from __future__ import annotations

import operator
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime

from game2048.board import WINNING_TILE, Board, Direction
from game2048.spawn import Spawn, checked_seed, opening
from game2048.spawn import spawn as seeded_spawn


@dataclass(frozen=True, slots=True)
class Turn:
    """One move: the slide, its new tile, and where that left the game."""

    direction: Direction
    spawn: Spawn
    points: int
    board: Board
    score: int


class Game:
    """One game of 2048. A chosen seed or board makes it a practice game, which sets no best."""

    def __init__(self, seed: int | None = None, board: Board | None = None) -> None:
        if isinstance(seed, Board):
            raise TypeError("the first argument is the seed: use Game(board=board)")
        if not isinstance(board, Board | None):
            raise TypeError("a game starts from a Board: see Board.parse and Board.from_rows")
        if board is not None and not any(board.ranks):
            raise ValueError("a game needs a board with at least one tile")
        own_seed = secrets.randbits(53) if seed is None else checked_seed(seed)
        self.seed: int | None = own_seed
        self.start = opening(own_seed) if board is None else board
        self.date: datetime | None = datetime.now(UTC).replace(microsecond=0)
        self.hints = 0
        self.undos = 0
        self.practice = seed is not None or board is not None
        self.kept_going = self.start.largest_tile >= WINNING_TILE
        self.following = False
        """Whether the player enters each new tile, to follow a game played elsewhere."""
        self._turns: list[Turn] = []
        self._undone: list[Turn] = []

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
    def won(self) -> bool:
        return self.board.largest_tile >= WINNING_TILE

    @property
    def is_over(self) -> bool:
        return self.board.is_over

    def move(self, direction: Direction | str, spawn: tuple[int, int] | None = None) -> Turn | None:
        """Slide and add a tile, or return None when nothing moves.

        `spawn` is a (cell, tile) pair that replaces the seed's choice.
        """
        direction = Direction(direction)
        slid, points = self.board.slide(direction)
        if slid == self.board:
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
        turn = Turn(direction, new, points, slid.place(*new), self.score + points)
        self.kept_going = self.kept_going or self.won
        if turn == again:
            self._undone.pop()
        else:
            self._undone.clear()
        self._turns.append(turn)
        return turn

    def undo(self) -> Turn | None:
        """Take back the last move and return it, or None when there is none."""
        if not self._turns:
            return None
        self.undos += 1
        self._undone.append(self._turns.pop())
        return self._undone[-1]

    def copy(self) -> Game:
        """A game that stands where this one does, and goes its own way from here."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _turns=self._turns.copy(), _undone=self._undone.copy())
        return twin

    __copy__ = copy

    def __repr__(self) -> str:
        return f"<Game: {self.move_count} moves, {self.score} points, {self.board!r}>"
