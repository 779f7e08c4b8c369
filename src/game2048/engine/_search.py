"""Expectimax, one layer of moves at a time. Twin: `search.js`.

A node is a board just after a slide. A forward pass grows the layers, merging equal boards
through a hash table and adding up their chances of being reached. A backward pass then replaces
the network's guesses with what the search found. The twin does the same arithmetic in the same
order, so both give the same bits.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game2048.engine._jit import compiled, inline
from game2048.engine._packed import empty_bits, empty_count, slides, view
from game2048.engine._tuples import risk

NONE = -1
# Illegal slides all lead to this node. Its risk is infinite, which spares a branch at every edge.
_NOWHERE = 0
_MOST_EDGES = 15 * 2 * 4


class Plan(NamedTuple):
    """How far to search. `game2048._search_plan` has the shipped values."""

    depth: int
    threshold: float
    """From the third move on, expand a node only when its reach is at least this."""
    effort: int
    """Grow a layer only if all edges then number at most this × ∜risk. 0 sets no such limit."""
    budget: int
    """The most nodes."""
    ceiling: int
    """The highest rank that the network should see."""
    discount: float


class Tree(NamedTuple):
    """Working memory, reused from search to search."""

    boards: NDArray[np.int64]
    risks: NDArray[np.float64]
    reach: NDArray[np.float64]
    first_edge: NDArray[np.int32]
    edges: NDArray[np.uint32]
    """For each spawn of each expanded node, the four nodes that the slides lead to."""
    slots: NDArray[np.uint32]
    root: NDArray[np.float64]
    """The answer: each direction's risk, or infinity where it is not legal."""


def new_tree(budget: int) -> Tree:
    nodes = budget + 2
    return Tree(
        np.empty(nodes, np.int64),
        np.empty(nodes),
        np.empty(nodes),
        np.empty(nodes, np.int32),
        np.empty(8 * nodes, np.uint32),
        np.empty(4 * nodes, np.uint32),
        np.empty(4),
    )


@inline
def _rate(tree: Tree, weights: NDArray[np.int16], first: int, end: int) -> None:
    # A loop of its own, so that the lookups of several nodes overlap.
    for node in range(np.uint32(first), np.uint32(end)):
        tree.risks[node] = risk(weights, tree.boards[node])
        tree.reach[node] = 0
        tree.first_edge[node] = NONE


@inline
def _foresee_deaths(tree: Tree, first: int, end: int) -> None:
    """The network can rate a board safe that the next tile kills, and it may never be expanded."""
    for node in range(first, end):
        bit = empty_bits(tree.boards[node])
        if not bit & bit - 1:
            death = 0.0
            for rank in range(1, 3):
                board = tree.boards[node] | bit * rank
                up, _, _, left = slides(board)
                death += (0.9 if rank == 1 else 0.1) * (up == board and left == board)
            tree.risks[node] = max(tree.risks[node], death)


@inline
def _least_risk(tree: Tree, edge: int) -> float:
    least = math.inf
    for direction in range(4):
        least = min(least, tree.risks[tree.edges[np.uint32(edge + direction)]])
    return least


@inline
def _share(least: float, own: float) -> float:
    """How much attention a move gets beside the best one."""
    ratio = least / own
    ratio *= ratio
    return ratio * ratio


@inline
def _chance(edge: int, empty: int) -> float:
    return (0.1 if edge & 4 else 0.9) / empty


@inline
def _expand(
    tree: Tree, weights: NDArray[np.int16], node: int, count: int, edge: int, mask: int
) -> tuple[int, int]:
    """Add every spawn and slide after `node`. Return the new node and edge counts."""
    tree.first_edge[node] = edge
    first_new, bits = count, empty_bits(tree.boards[node])
    while bits:
        bit = bits & -bits
        bits ^= bit
        for rank in range(1, 3):
            board = tree.boards[node] | bit * rank
            for slid in slides(board):
                slot = np.uint32((slid ^ slid >> 29) * 0x2545F4914F6CDD1D >> 36 & mask)
                # A free slot points at `_NOWHERE`, so one test ends the probe either way.
                tree.boards[_NOWHERE] = slid
                while tree.boards[tree.slots[slot]] != slid:
                    slot = np.uint32(slot + 1 & mask)
                is_legal = slid != board
                is_new = (tree.slots[slot] == _NOWHERE) & is_legal
                tree.boards[np.uint32(count)] = slid
                tree.slots[slot] |= count * is_new
                tree.edges[np.uint32(edge)] = tree.slots[slot] * is_legal
                count += is_new
                edge += 1
    _rate(tree, weights, first_new, count)
    return count, edge


@inline
def _pass_on_reach(tree: Tree, node: int) -> None:
    empty = empty_count(tree.boards[node])
    for edge in range(tree.first_edge[node], tree.first_edge[node] + 8 * empty, 4):
        least, reach = _least_risk(tree, edge), tree.reach[node] * _chance(edge, empty)
        for direction in range(4):
            child = tree.edges[np.uint32(edge + direction)]
            tree.reach[child] += reach * _share(least, tree.risks[child])


@inline
def _back_up(tree: Tree, count: int, discount: float) -> None:
    for node in range(count - 1, 0, -1):
        if tree.first_edge[node] != NONE:
            empty = empty_count(tree.boards[node])
            total = 0.0
            for edge in range(tree.first_edge[node], tree.first_edge[node] + 8 * empty, 4):
                total += _chance(edge, empty) * min(1.0, discount * _least_risk(tree, edge))
            tree.risks[node] = total


@inline
def _weigh_first_moves(tree: Tree, count: int, discount: float) -> float:
    """Share out attention by what two moves ahead shows, and return the least risk."""
    _back_up(tree, count, discount)
    least = 1.0
    for node in range(1, count):
        least = min(least, tree.risks[node])
    for node in range(1, count):
        # Gentler than `_share`: a favourite can prove unsound, and then its rivals matter.
        tree.reach[node] = least / tree.risks[node]
        _pass_on_reach(tree, node)
    return least


@compiled
def search(
    weights: NDArray[np.int16], ranks: NDArray[np.uint8], plan: Plan, tree: Tree
) -> tuple[int, int]:
    """Fill `tree.root`, and return the number of nodes and the depth reached."""
    board = view(ranks, plan.ceiling)
    options = slides(board)
    count, edge, layer = 1, 0, 1
    for slid in options:
        tree.boards[count] = slid
        count += slid != board
    tree.risks[_NOWHERE] = math.inf
    _rate(tree, weights, 1, count)
    first_moves, most_edges, reached = count, math.inf, 1

    for depth in range(2, plan.depth + 1):
        threshold = plan.threshold if depth > 2 else 0.0
        if depth == 3 and plan.effort:
            danger = _weigh_first_moves(tree, first_moves, plan.discount)
            most_edges = plan.effort * math.sqrt(math.sqrt(danger))
        layer_end, most = count, 0
        for node in range(layer, layer_end):
            if tree.reach[node] >= threshold:
                most += 8 * empty_count(tree.boards[node])
        # A whole layer or none, because lines compare fairly only at the same depth.
        if not most or edge + most > most_edges:
            break
        size = 64
        while size <= min(most, 2 * plan.budget):
            size *= 2
        for slot in range(size):
            tree.slots[slot] = _NOWHERE
        for node in range(layer, layer_end):
            has_room = max(count - 1, edge // 8) + _MOST_EDGES <= plan.budget
            if has_room and tree.reach[node] >= threshold:
                first_new = count
                count, edge = _expand(tree, weights, node, count, edge, size - 1)
                if plan.effort:
                    _foresee_deaths(tree, first_new, count)
                if threshold:
                    _pass_on_reach(tree, node)
        layer, reached = layer_end, reached + (count > layer_end)

    _back_up(tree, count, plan.discount)
    node = 1
    for direction in range(4):
        is_legal = options[direction] != board
        tree.root[direction] = tree.risks[node] if is_legal else math.inf
        node += is_legal
    return count - 1, reached


def line(tree: Tree, node: int) -> Iterator[tuple[int, int, int]]:
    """After `node`, each riskiest new tile's cell and rank, and the best reply or `NONE`."""
    while node != _NOWHERE and (first := int(tree.first_edge[node])) != NONE:
        empty = [cell for cell in range(16) if not tree.boards[node] >> 4 * cell & 15]
        replies = tree.edges[first : first + 8 * len(empty)].reshape(-1, 4)
        risks = tree.risks[replies]
        spawn = int((np.minimum(risks.min(axis=1), 1) * ([0.9, 0.1] * len(empty))).argmax())
        direction = int(risks[spawn].argmin())
        node = replies[spawn, direction]
        yield empty[spawn // 2], 1 + spawn % 2, NONE if node == _NOWHERE else direction


@inline
def safest(tree: Tree) -> int:
    """The direction that the last search chose, or `NONE`. Ties go to the first."""
    best, highest = NONE, -math.inf
    for direction in range(4):
        if 1 - tree.root[direction] > highest:
            best, highest = direction, 1 - tree.root[direction]
    return best
