"""The exact chance that a crowded board dies within a few moves. Twin: `jams.js`."""

import math

from game2048.rules.board import Board, Direction
from game2048.rules.spawn import Spawn

Outcome = tuple[Spawn, float, Board]
"""A new tile, its chance, and the board with it."""


def jam_chance(slid: Board, tiles: int) -> float:
    """Return the chance that the game ends within so many new tiles, against the best defence."""
    if len(slid.empty_cells) > tiles:
        return 0.0
    # Not `sum`, whose compensated rounding the twin would not match.
    total = 0.0
    for _, chance, board in outcomes(slid):
        total += chance * defence(board, tiles - 1)[1]
    return total


def jam_line(start: Board, first: Direction, tiles: int) -> list[tuple[Direction, Spawn]]:
    """Return the likeliest moves and new tiles by which a jam comes about."""
    options = outcomes(start.slide(first)[0])
    spawn, _, board = max(options, key=lambda it: it[1] * defence(it[2], tiles - 1)[1])
    reply, _ = defence(board, tiles - 1)
    return [(first, spawn), *(jam_line(board, reply, tiles - 1) if reply else [])]


def defence(board: Board, tiles: int) -> tuple[Direction | None, float]:
    """Return the slide with the least chance of a jam within so many new tiles, and that chance."""
    best, least = None, math.inf
    for way, slid in slides(board).items():
        if least and (chance := jam_chance(slid, tiles)) < least:
            best, least = way, chance
    return best, least if best else 1.0


def outcomes(slid: Board) -> list[Outcome]:
    empty = slid.empty_cells
    return [
        (Spawn(cell, tile), tenths / (10 * len(empty)), slid.place(cell, tile))
        for cell in empty
        for tile, tenths in ((2, 9), (4, 1))
    ]


def slides(board: Board) -> dict[Direction, Board]:
    return {way: slid for way in Direction if (slid := board.slide(way)[0]) != board}
