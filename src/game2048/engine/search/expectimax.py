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

from game2048.engine.boards.exact import Ranks
from game2048.engine.boards.frame import Frame, framed_slides, free_bits, free_count, packed
from game2048.engine.boards.packed import NONE
from game2048.engine.endgame.block import MISSING
from game2048.engine.jit import compiled, inline
from game2048.engine.search.rating import Knowledge, Rater, guessed_risk, rater_for, solved_risk
from game2048.engine.search.situation import CEILING, tight_walls

# Illegal slides all lead to this node. Its risk is infinite, which spares a branch at every edge.
_NOWHERE = 0
_MOST_EDGES = 15 * 2 * 4


class Plan(NamedTuple):
    """How far to search. `game2048.search_plan` has the shipped values."""

    depth: int
    threshold: float
    """From the third move on, expand a node only when its reach is at least this."""
    effort: int
    """Grow a layer only if all edges then number at most this × √risk. 0 sets no such limit."""
    budget: int
    """The most nodes."""
    trust: int
    """Added to a network's log odds, as it learnt the risks of a player with no search."""
    adrift: int
    """Added too where the large tiles have left the corners, which a network's horizon hides."""
    solves: bool
    """Whether tight endgames are solved."""
    discount: float
    frame: Frame


class Tree(NamedTuple):
    """Working memory, reused from search to search."""

    boards: NDArray[np.int64]
    risks: NDArray[np.float64]
    reach: NDArray[np.float64]
    """Negative for a solved node, which is never expanded."""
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
def _rate(tree: Tree, rater: Rater, first: int, end: int) -> None:
    # A loop of its own, so that the lookups of several nodes overlap.
    for node in range(np.uint32(first), np.uint32(end)):
        tree.risks[node] = guessed_risk(rater, tree.boards[node])
        tree.reach[node] = 0
        tree.first_edge[node] = NONE
    if rater.turn != NONE:
        for node in range(first, end):
            solved = solved_risk(rater, tree.boards[node], tree.risks[node])
            if solved != MISSING:
                tree.risks[node], tree.reach[node] = solved, -math.inf


@inline
def _foresee_deaths(tree: Tree, frame: Frame, first: int, end: int) -> None:
    """The network can rate a board safe that the next tile kills, and it may never be expanded."""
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
    tree: Tree, rater: Rater, node: int, count: int, edge: int, mask: int
) -> tuple[int, int]:
    """Add every spawn and slide after `node`. Return the new node and edge counts."""
    tree.first_edge[node] = edge
    first_new, bits = count, free_bits(rater.frame, tree.boards[node])
    while bits:
        bit = bits & -bits
        bits ^= bit
        for rank in range(1, 3):
            board = tree.boards[node] | bit * rank
            for slid in framed_slides(rater.frame, board):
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
    _rate(tree, rater, first_new, count)
    return count, edge


@inline
def _pass_on_reach(tree: Tree, frame: Frame, node: int) -> None:
    empty = free_count(frame, tree.boards[node])
    for edge in range(tree.first_edge[node], tree.first_edge[node] + 8 * empty, 4):
        least, reach = _least_risk(tree, edge), tree.reach[node] * _chance(edge, empty)
        for direction in range(4):
            child = tree.edges[np.uint32(edge + direction)]
            tree.reach[child] += reach * _share(least, tree.risks[child])


@inline
def _back_up(tree: Tree, count: int, plan: Plan) -> None:
    for node in range(count - 1, 0, -1):
        if tree.first_edge[node] != NONE:
            empty = free_count(plan.frame, tree.boards[node])
            total = 0.0
            for edge in range(tree.first_edge[node], tree.first_edge[node] + 8 * empty, 4):
                total += _chance(edge, empty) * min(1.0, plan.discount * _least_risk(tree, edge))
            tree.risks[node] = total


@inline
def _weigh_first_moves(tree: Tree, count: int, plan: Plan) -> float:
    """Share out attention by what two moves ahead shows, and return the least risk."""
    _back_up(tree, count, plan)
    least = 1.0
    for node in range(1, count):
        least = min(least, tree.risks[node])
    for node in range(1, count):
        if tree.first_edge[node] != NONE:
            # Gentler than `_share`: a favourite can prove unsound, and then its rivals matter.
            tree.reach[node] = least / tree.risks[node]
            _pass_on_reach(tree, plan.frame, node)
    return least


@compiled
def search(knowledge: Knowledge, ranks: Ranks, plan: Plan, tree: Tree) -> tuple[int, int]:
    """Fill `tree.root`, and return the number of nodes and the depth reached."""
    board = packed(plan.frame, ranks, CEILING)
    rater = rater_for(knowledge, board, plan.frame, plan.trust, plan.adrift)
    options = framed_slides(plan.frame, board)
    count, edge, layer = 1, 0, 1
    for slid in options:
        tree.boards[count] = slid
        count += slid != board
    tree.risks[_NOWHERE] = math.inf
    _rate(tree, rater, 1, count)
    first_moves, most_edges, reached = count, math.inf, 1

    for depth in range(2, plan.depth + 1):
        threshold = plan.threshold if depth > 2 else 0.0
        if depth == 3 and plan.effort:
            most_edges = plan.effort * math.sqrt(_weigh_first_moves(tree, first_moves, plan))
        layer_end, most = count, 0
        for node in range(layer, layer_end):
            if tree.reach[node] >= threshold:
                most += 8 * free_count(plan.frame, tree.boards[node])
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
                count, edge = _expand(tree, rater, node, count, edge, size - 1)
                if plan.effort:
                    _foresee_deaths(tree, plan.frame, first_new, count)
                if threshold:
                    _pass_on_reach(tree, plan.frame, node)
        layer, reached = layer_end, reached + (count > layer_end)

    _back_up(tree, count, plan)
    node = 1
    for direction in range(4):
        is_legal = options[direction] != board
        tree.root[direction] = tree.risks[node] if is_legal else math.inf
        node += is_legal
    return count - 1, reached


@inline
def needs_solving(ranks: Ranks, plan: Plan) -> bool:
    """Whether `search` alone is not the solver's whole answer."""
    return plan.solves and tight_walls(ranks).turn != NONE


@compiled
def search_each(
    knowledge: Knowledge,
    plan: Plan,
    tree: Tree,
    boards: Ranks,
    values: NDArray[np.float64],
    left_over: NDArray[np.bool_],
) -> None:
    for index in range(len(boards)):
        left_over[index] = needs_solving(boards[index], plan)
        if not left_over[index]:
            search(knowledge, boards[index], plan, tree)
            for direction in range(4):
                if tree.root[direction] != math.inf:
                    values[index, direction] = 1 - tree.root[direction]


def line(tree: Tree, node: int, frame: Frame) -> Iterator[tuple[int, int, int]]:
    """After `node`, each riskiest new tile's cell and rank, and the best reply or `NONE`."""
    while node != _NOWHERE and (first := int(tree.first_edge[node])) != NONE:
        filled = int(tree.boards[node]) | frame.outside
        empty = [cell for cell in range(16) if not filled >> 4 * cell & 15]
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
