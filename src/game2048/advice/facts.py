"""What a player sees on a board: corners, edges, chains, pairs and merges. Twin: `facts.js`."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from game2048.advice.grades import CORNER_SHARE, EDGE_SHARE
from game2048.rules.board import Board, Direction, lines
from game2048.rules.size import Size

Cells = tuple[int, ...]

# Ranks: the least tile that counts as a link of a chain, and as a merge to speak of.
_LINK, _MERGE = 4, 2


class Feature(NamedTuple):
    """Something good for a board to have, with the ranks of the tiles that it is about."""

    name: str
    rank: int = 0
    larger: int = 0


class Fact(NamedTuple):
    holds: bool
    cells: Cells


Facts = dict[Feature, Fact]


def facts_of(board: Board, start: Board) -> Facts:
    """Return the features of a board reached from `start`, of those whose tiles are there."""
    places: dict[int, Cells] = {}
    for cell, rank in sorted(enumerate(board.ranks), key=lambda item: -item[1]):
        if rank:
            places[rank] = (*places.get(rank, ()), cell)
    merges = dict(_merges(board, places, start))
    return dict(
        [
            *_homes(board, places, start),
            *_chains(board, places),
            *_pairs(board, places, merges),
            *merges.items(),
        ]
    )


def _homes(board: Board, places: dict[int, Cells], start: Board) -> Iterator[tuple[Feature, Fact]]:
    size, top = board.size, max(places)
    for rank, cells in places.items():
        sides = [len(_neighbours(size)[cell]) for cell in cells]
        if rank == top and 2**rank * CORNER_SHARE >= size.winning_tile:
            yield Feature("corner", rank), Fact(2 in sides, cells)
        # A tile can be followed through a slide only if no other has its value.
        is_alone = len(cells) == 1 and start.ranks.count(rank) < 2
        if is_alone and 2**rank * EDGE_SHARE >= size.winning_tile:
            yield Feature("edge", rank), Fact(sides[0] < 4, cells)


def _chains(board: Board, places: dict[int, Cells]) -> Iterator[tuple[Feature, Fact]]:
    neighbours = _neighbours(board.size)
    for larger, rank in pairwise(places):
        if rank >= _LINK and larger - rank <= 2:
            links = [(a, b) for a in places[larger] for b in places[rank] if b in neighbours[a]]
            cells = links[0] if links else places[larger] + places[rank]
            yield Feature("chain", rank, larger), Fact(bool(links), cells)


def _pairs(board: Board, places: dict[int, Cells], merges: Facts) -> Iterator[tuple[Feature, Fact]]:
    ranks, lined_up = board.ranks, {}
    merged = [feature for feature, fact in merges.items() if fact.holds]
    for line in _rows_and_columns(board.size):
        for a, b in pairwise([cell for cell in line if ranks[cell]]):
            if ranks[a] == ranks[b]:
                lined_up[ranks[a]] = a, b
    for rank, cells in places.items():
        # Once two have merged, it is no fault that others of their size lie apart.
        may_have_merged = rank < _MERGE or Feature("merge", rank) in merged
        if len(cells) > 1 and (rank in lined_up or not may_have_merged):
            yield Feature("pair", rank), Fact(rank in lined_up, lined_up.get(rank, cells))


def _merges(board: Board, places: dict[int, Cells], start: Board) -> Iterator[tuple[Feature, Fact]]:
    made = 0
    # From the top down: each tile that is new, or went into a larger one, came from a merge.
    for rank in range(max(places), _MERGE, -1):
        made = 2 * made + board.ranks.count(rank) - start.ranks.count(rank)
        cells = places.get(rank if made else rank - 1, ())
        changed = tuple(cell for cell in cells if start.ranks[cell] != rank)
        yield Feature("merge", rank - 1), Fact(made > 0, changed or cells)


@cache
def _rows_and_columns(size: Size) -> tuple[Cells, ...]:
    return lines(size)[Direction.LEFT] + lines(size)[Direction.UP]


@cache
def _neighbours(size: Size) -> list[Cells]:
    links = [link for line in _rows_and_columns(size) for link in pairwise(line)]
    return [tuple(a + b - cell for a, b in links if cell in (a, b)) for cell in range(size.cells)]
