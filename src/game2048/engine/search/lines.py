"""Lines of play: the best replies to the new tiles that carry the most risk."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.frame import free_bits, free_count
from game2048.engine.boards.packed import (
    CELL_BITS,
    NONE,
    Bitboard,
    at_least,
    count_at_least,
    empty_count,
    tile_sum,
)
from game2048.engine.jit import inline
from game2048.engine.search.plan import LONGEST_LINE
from game2048.engine.search.rating import Rater
from game2048.engine.search.tree import (
    MOST_EDGES,
    NOWHERE,
    SOLVED,
    Tree,
    expand,
    least_risk,
    rate,
    spawn_chance,
)

Line = NDArray[np.int8]
"""For each step: its direction, or `NONE` past the end; its new tile's cell; its rank, or 0."""
LINE_BYTES = 3 * LONGEST_LINE
_SOLVED_STEPS = 6
_SLOTS = 256
SPARE_NODES = _SOLVED_STEPS * MOST_EDGES
"""Room in the tree, past its budget, to follow a solved line."""


@inline
def _riskiest_spawn(tree: Tree, node: int, empty: int) -> int:
    """Return the first of its four edges."""
    riskiest, most = 0, -math.inf
    for edge in range(tree.first_edge[node], tree.first_edge[node] + 8 * empty, 4):
        carried = spawn_chance(edge, empty) * min(1.0, least_risk(tree, edge))
        if carried > most:
            riskiest, most = edge, carried
    return riskiest


@inline
def _tiles_above(rank: int, board: Bitboard) -> tuple[int, int]:
    return count_at_least(board, rank + 1), tile_sum(board & 15 * at_least(board, rank + 1))


@inline
def write_line(
    tree: Tree, rater: Rater, budget: int, halved: int, node: int, direction: int, line: Line
) -> None:
    """Follow the tree from a first move. Solved nodes are expanded on the way, past `budget`."""
    count, edge, large = budget + 1, 8 * budget, _tiles_above(halved, tree.boards[node])
    for step in range(LONGEST_LINE):
        line[3 * step], line[3 * step + 2] = direction, 0
        is_solved = tree.first_edge[node] == SOLVED
        if is_solved and tree.risks[node] and step < _SOLVED_STEPS:
            for slot in range(_SLOTS):
                tree.slots[slot] = NOWHERE
            first_new = count
            count, edge = expand(tree, rater.frame, node, count, edge, _SLOTS - 1)
            rate(tree, rater, first_new, count)
        if tree.first_edge[node] < 0:
            return

        spawn = _riskiest_spawn(tree, node, free_count(rater.frame, tree.boards[node]))
        bits = free_bits(rater.frame, tree.boards[node])
        for _ in range((spawn - tree.first_edge[node]) // 8):
            bits &= bits - 1
        cell = 16 - empty_count((bits & -bits) - 1 & CELL_BITS)
        line[3 * step + 1] = cell // 4 * (4 - rater.frame.right // 4) + cell % 4
        line[3 * step + 2] = 2 if spawn & 4 else 1
        if is_solved:
            # Another line may pass this way, and the spare nodes will be reused for it.
            tree.first_edge[node] = SOLVED

        node, direction = NOWHERE, NONE
        for reply in range(4):
            child = np.int64(tree.edges[spawn + reply]).item()
            if tree.risks[child] < tree.risks[node]:
                node, direction = child, reply
        # A merge among halved tiles may be one that the true board does not have.
        if node == NOWHERE or _tiles_above(halved, tree.boards[node]) != large:
            return
