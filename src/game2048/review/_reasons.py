"""One plain reason for a flagged move. Twin: `reasons.js`.

Each check names something true of the played slide and not of the better one.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from game2048.board import Board, Direction
from game2048.grades import CHAIN_FROM, CORNER_FROM, NOTABLE_FROM, REASONS

_CORNERS = (0, 3, 12, 15)
_MIDDLE = (5, 6, 9, 10)
_EDGE = tuple(cell for cell in range(16) if cell not in _MIDDLE)
_NEIGHBOURS = [
    [other for other in range(16) if abs(other // 4 - cell // 4) + abs(other % 4 - cell % 4) == 1]
    for cell in range(16)
]
_TIGHT = 3


def reason(board: Board, played: Direction, best: Direction) -> str:
    after, better = board.slide(played)[0], board.slide(best)[0]
    if (tenths := _deadly_tenths(after)) > _deadly_tenths(better):
        return REASONS[{1: "four_ends", 9: "two_ends", 10: "any_ends"}[tenths]]
    homes = list(_homes_missed(board, after, better))
    for tile, name, was_there in homes:
        if was_there:
            return REASONS[name].format(tile=tile)
    missed = _merged(board, better) - _merged(board, after) - _pairs(after)
    if (tile := max(missed, default=0)) >= NOTABLE_FROM:
        return REASONS["merge"].format(tile=tile)
    split = (_chained(board) & _chained(better)) - _chained(after)
    if (tile := max(split, default=0)) >= CHAIN_FROM and not {tile, tile // 2} & _merged(
        board, after
    ):
        return REASONS["chain"].format(tile=tile, half=tile // 2)
    if walled := _stranded(after) - _stranded(board) - _stranded(better):
        return REASONS["stranded"].format(tile=min(walled))
    apart = _pairs(better) - _pairs(after) - _merged(board, after)
    if (tile := max(apart, default=0)) >= NOTABLE_FROM:
        return REASONS["pair"].format(tile=tile)
    empty, more = len(after.empty_cells), len(better.empty_cells)
    if empty < more and empty <= _TIGHT:
        cells_free = "1 cell" if empty == 1 else f"{empty} cells"
        return REASONS["room"].format(empty=cells_free, best=best, more=more)
    if homes:
        tile, name, _ = homes[0]
        return REASONS[f"to_{name}"].format(tile=tile)
    return REASONS["none"].format(best=best)


def _homes_missed(board: Board, after: Board, better: Board) -> Iterator[tuple[int, str, bool]]:
    """Large tiles that only the better move has in a corner or on an edge, and if they were."""
    boards = board.tiles, after.tiles, better.tiles
    for tile in sorted(set(board.tiles), reverse=True):
        # Only a tile with no equal can be told again after a slide.
        if tile >= CORNER_FROM and all(tiles.count(tile) == 1 for tiles in boards):
            for name, cells in (("corner", _CORNERS), ("edge", _EDGE)):
                was, stays, could = (tiles.index(tile) in cells for tiles in boards)
                if could and not stays:
                    yield tile, name, was


def _deadly_tenths(slid: Board) -> int:
    """The chance that the new tile ends the game. It can only when it fills the last cell."""
    cell = slid.empty_cells[0]
    return 9 * slid.place(cell, 2).is_over + slid.place(cell, 4).is_over


def _merged(board: Board, slid: Board) -> set[int]:
    """The tiles that merged on the way from `board` to `slid`."""
    before, after = Counter(board.tiles), Counter(slid.tiles)
    merged, made = set(), 0
    for rank in range(1, max(board.ranks) + 1):
        if made := (before[2**rank] + made - after[2**rank]) // 2:
            merged.add(2**rank)
    return merged


def _pairs(board: Board) -> set[int]:
    """The tiles that some slide would merge."""
    return {tile for way in ("left", "up") for tile in _merged(board, board.slide(way)[0])}


def _chained(board: Board) -> set[int]:
    """The tiles that have one of half their value beside them."""
    tiles = board.tiles
    return {
        tile
        for cell, tile in enumerate(tiles)
        if any(2 * tiles[other] == tile for other in _NEIGHBOURS[cell])
    }


def _stranded(board: Board) -> set[int]:
    tiles = board.tiles
    return {
        tile
        for cell, tile in enumerate(tiles)
        if 0 < tile < NOTABLE_FROM and all(tiles[other] >= 4 * tile for other in _NEIGHBOURS[cell])
    }
