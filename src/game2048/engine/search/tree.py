"""The search's tree. A node is an afterstate: a board after a slide, before its new tile."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.frame import Frame, framed_slides, free_bits, free_count
from game2048.engine.boards.packed import Bitboard
from game2048.engine.endgame.probe import MISSING, probe
from game2048.engine.jit import compiled, inline
from game2048.engine.search.rating import Rater, estimated_risk

# Illegal slides all lead to this node. Its risk is infinite, which spares a branch at every edge.
NOWHERE = 0
# In place of a node's first edge.
UNEXPANDED, SOLVED = -1, -2
# Fifteen empty cells, two new tiles, four slides.
MOST_EDGES = 15 * 2 * 4
_WORDS_A_NODE = 10


class Tree(NamedTuple):
    boards: NDArray[np.int64]
    risks: NDArray[np.float64]
    reach: NDArray[np.float64]
    """How likely good play is to come to each node."""
    first_edge: NDArray[np.int32]
    edges: NDArray[np.uint32]
    """For each spawn of each expanded node, the four nodes that the slides lead to."""
    slots: NDArray[np.uint32]
    """A hash table of the newest layer's nodes, through which equal boards are merged."""


@inline
def tree_words(budget: int) -> int:
    return _WORDS_A_NODE * (budget + 2)


@inline
def tree_in(words: NDArray[np.int64]) -> Tree:
    """Lay a tree out in memory that the caller owns, since compiled code never allocates."""
    nodes = len(words) // _WORDS_A_NODE
    return Tree(
        words[:nodes],
        words[nodes : 2 * nodes].view(np.float64),
        words[2 * nodes : 3 * nodes].view(np.float64),
        words[3 * nodes : 4 * nodes].view(np.int32),
        words[4 * nodes : 8 * nodes].view(np.uint32),
        words[8 * nodes :].view(np.uint32),
    )


@compiled
def rate(tree: Tree, rater: Rater, first: int, end: int) -> None:
    """Give new nodes their risks: solved where the endgame has them, and otherwise estimated."""
    # A loop of its own, so that the lookups of several nodes overlap.
    for node in range(np.uint32(first), np.uint32(end)):
        tree.risks[node] = estimated_risk(rater, tree.boards[node])
        tree.reach[node] = 0
        tree.first_edge[node] = UNEXPANDED
    if rater.endgame.task.goal:
        for node in range(first, end):
            solved = probe(rater.endgame, tree.boards[node])
            if solved != MISSING:
                tree.risks[node], tree.first_edge[node] = solved, SOLVED


@inline
def foresee_deaths(tree: Tree, frame: Frame, first: int, end: int) -> None:
    """Raise each risk to the chance that the next tile ends the game, which a network can miss."""
    for node in range(first, end):
        bit = free_bits(frame, tree.boards[node])
        if not bit & bit - 1:
            death = 0.0
            for rank in range(1, 3):
                board = tree.boards[node] | bit * rank
                up, _, _, left = framed_slides(frame, board)
                death += (0.9 if rank == 1 else 0.1) * (up == board and left == board)
            tree.risks[node] = max(tree.risks[node], death)


@inline
def _slot_of(board: Bitboard, mask: int) -> np.uint32:
    return np.uint32((board ^ board >> 29) * 0x2545F4914F6CDD1D >> 36 & mask)


@inline
def expand(
    tree: Tree, frame: Frame, node: int, count: int, edge: int, mask: int
) -> tuple[int, int]:
    """Add every spawn and slide after `node`, and return the new counts of nodes and edges."""
    tree.first_edge[node] = edge
    bits = free_bits(frame, tree.boards[node])
    while bits:
        bit = bits & -bits
        bits ^= bit
        for rank in range(1, 3):
            board = tree.boards[node] | bit * rank
            for slid in framed_slides(frame, board):
                slot = _slot_of(slid, mask)
                # A free slot points at `NOWHERE`, so one test ends the probing either way.
                tree.boards[NOWHERE] = slid
                while tree.boards[tree.slots[slot]] != slid:
                    slot = np.uint32(slot + 1 & mask)
                is_legal = slid != board
                is_new = (tree.slots[slot] == NOWHERE) & is_legal
                tree.boards[np.uint32(count)] = slid
                tree.slots[slot] |= count * is_new
                tree.edges[np.uint32(edge)] = tree.slots[slot] * is_legal
                count += is_new
                edge += 1
    return count, edge


@inline
def least_risk(tree: Tree, edge: int) -> float:
    """Return the risk of the best reply to the spawn whose four edges begin at `edge`."""
    least = math.inf
    for direction in range(4):
        least = min(least, tree.risks[tree.edges[np.uint32(edge + direction)]])
    return least


@inline
def spawn_chance(edge: int, empty: int) -> float:
    return (0.1 if edge & 4 else 0.9) / empty


@inline
def pass_on_reach(tree: Tree, frame: Frame, node: int) -> None:
    """Share a node's reach among its children. A reply that looks worse gets far less."""
    empty = free_count(frame, tree.boards[node])
    for edge in range(tree.first_edge[node], tree.first_edge[node] + 8 * empty, 4):
        least, reach = least_risk(tree, edge), tree.reach[node] * spawn_chance(edge, empty)
        for direction in range(4):
            child = tree.edges[np.uint32(edge + direction)]
            ratio = least / tree.risks[child]
            ratio *= ratio
            tree.reach[child] += reach * (ratio * ratio)


@inline
def back_up(tree: Tree, rater: Rater, count: int) -> None:
    """Replace each expanded node's estimate with the mean risk of its best replies."""
    for node in range(count - 1, 0, -1):
        if tree.first_edge[node] >= 0:
            empty = free_count(rater.frame, tree.boards[node])
            total = 0.0
            for edge in range(tree.first_edge[node], tree.first_edge[node] + 8 * empty, 4):
                risk = min(1.0, rater.discount * least_risk(tree, edge))
                total += spawn_chance(edge, empty) * risk
            tree.risks[node] = total
