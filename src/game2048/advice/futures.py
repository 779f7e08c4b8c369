"""What can follow a slide: each new tile, and each reply to it. Twin: `futures.js`."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from game2048.advice.facts import Facts, facts_of
from game2048.rules.board import Board, Direction
from game2048.rules.spawn import Spawn

_TENTHS = {2: 9, 4: 1}


@dataclass
class Branch:
    spawn: Spawn
    chance: float
    board: Board
    replies: dict[Direction, Facts]
    room: int
    """The most cells that a reply leaves free."""
    reply: Direction | None = None
    """The solver's choice, where it has been asked."""
    risk: float = 1.0


class Future:
    def __init__(self, start: Board, direction: Direction) -> None:
        self.start, self.direction = start, direction
        self.slid = start.slide(direction)[0]
        self.facts = facts_of(self.slid, start)
        self.branches: list[Branch] = []
        for spawn, chance in _spawns(self.slid):
            board = self.slid.place(*spawn)
            slides = _slides(board)
            replies = {way: facts_of(slid, start) for way, slid in slides.items()}
            room = max((len(slid.empty_cells) for slid in slides.values()), default=0)
            self.branches.append(Branch(spawn, chance, board, replies, room))

    def mean(self, measure: Callable[[Branch], float]) -> float:
        # Not `sum`, whose compensated rounding the twin would not match.
        total = 0.0
        for branch in self.branches:
            total += branch.chance * measure(branch)
        return total


def jam_chance(slid: Board, tiles: int) -> float:
    """The chance that the game ends within so many new tiles, against the best defence."""
    if len(slid.empty_cells) > tiles:
        return 0.0
    total = 0.0
    for spawn, chance in _spawns(slid):
        total += chance * defence(slid.place(*spawn), tiles - 1)[1]
    return total


def jam_line(start: Board, first: Direction, tiles: int) -> list[tuple[Direction, Spawn]]:
    """The likeliest way that a jam comes about."""
    slid = start.slide(first)[0]
    spawn, _ = max(_spawns(slid), key=lambda it: it[1] * defence(slid.place(*it[0]), tiles - 1)[1])
    board = slid.place(*spawn)
    reply, _ = defence(board, tiles - 1)
    return [(first, spawn), *(jam_line(board, reply, tiles - 1) if reply else [])]


def defence(board: Board, tiles: int) -> tuple[Direction | None, float]:
    """The slide with the least chance of a jam within so many new tiles, and that chance."""
    best, least = None, math.inf
    for way, slid in _slides(board).items():
        if least and (chance := jam_chance(slid, tiles)) < least:
            best, least = way, chance
    return best, least if best else 1.0


def _spawns(slid: Board) -> list[tuple[Spawn, float]]:
    empty = slid.empty_cells
    return [
        (Spawn(cell, tile), tenths / (10 * len(empty)))
        for cell in empty
        for tile, tenths in _TENTHS.items()
    ]


def _slides(board: Board) -> dict[Direction, Board]:
    return {way: slid for way in Direction if (slid := board.slide(way)[0]) != board}
