"""A plain look-ahead on the rules, for 5×5, which no network covers. Twin: `look-ahead.js`."""

from __future__ import annotations

from itertools import pairwise

from game2048.engine.analysis import Analysis, Step
from game2048.rules.board import Board, Direction, lines

# Enough to order the directions that are equally safe, and too little to show in a chance.
_NUDGE = 2**-40


def _roughness(board: Board) -> int:
    """How much neighbours differ. It is least with the tiles merged, and in order from a corner."""
    tiles, size = board.tiles, board.size
    rows_and_columns = (*lines(size)[Direction.LEFT], *lines(size)[Direction.UP])
    return sum(abs(tiles[a] - tiles[b]) for line in rows_and_columns for a, b in pairwise(line))


def _after(slid: Board) -> tuple[float, float, int]:
    """The chance that the new tile ends the game, the roughness a slide later, and the nodes."""
    empty, deaths, roughness, nodes = slid.empty_cells, 0, 0, 1
    for cell in empty:
        for tile, tenths in ((2, 9), (4, 1)) if len(empty) < 5 else ((2, 10),):
            board = slid.place(cell, tile)
            replies = [_roughness(board.slide(way)[0]) for way in board.legal_moves]
            deaths += 0 if replies else tenths
            roughness += tenths * min(replies or [_roughness(board)])
            nodes += len(replies)
    return deaths / (10 * len(empty)), roughness / len(empty), nodes


def look_ahead(board: Board) -> Analysis:
    """The values are the chances of surviving the next tile."""
    found = {way: _after(board.slide(way)[0]) for way in board.legal_moves}
    ranked = sorted(found, key=lambda way: found[way][:2])
    values = {way: (1 - found[way][0]) * (1 - at * _NUDGE) for at, way in enumerate(ranked)}
    nodes = sum(nodes for *_, nodes in found.values())
    return Analysis(values, 2, nodes, False, {way: (Step(way, None),) for way in found})
