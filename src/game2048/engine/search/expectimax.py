"""Expectimax, one layer of moves at a time.

A forward pass grows the layers, merging equal boards and adding up their chances of being
reached. A backward pass then replaces the network's estimates with what the search found.
"""

from __future__ import annotations

import math

from game2048.engine.boards.frame import framed_slides, free_count
from game2048.engine.boards.packed import Bitboard
from game2048.engine.jit import inline
from game2048.engine.search.plan import Plan
from game2048.engine.search.rating import Rater
from game2048.engine.search.tree import (
    MOST_EDGES,
    NOWHERE,
    SOLVED,
    UNEXPANDED,
    Tree,
    back_up,
    expand,
    foresee_deaths,
    pass_on_reach,
    rate,
)


@inline
def _weigh_first_moves(tree: Tree, rater: Rater, end: int) -> int:
    """Share out attention by what two moves ahead shows, and return the safest first move."""
    back_up(tree, rater, end)
    safest = 1
    for node in range(2, end):
        if tree.risks[node] < tree.risks[safest]:
            safest = node
    for node in range(1, end):
        if tree.first_edge[node] >= 0:
            # Gentler than deeper down: a favourite can prove unsound, and then its rivals matter.
            tree.reach[node] = tree.risks[safest] / tree.risks[node]
            pass_on_reach(tree, rater.frame, node)
    return safest


@inline
def _is_open(tree: Tree, node: int, threshold: float) -> bool:
    return bool(tree.first_edge[node] == UNEXPANDED and tree.reach[node] >= threshold)


@inline
def search(tree: Tree, rater: Rater, plan: Plan, board: Bitboard) -> tuple[int, int]:
    """Search a board, and return the number of nodes and the depth reached.

    The legal first moves become nodes 1, 2 and so on, in the order of their directions.
    """
    count, edge, layer = 1, 0, 1
    for slid in framed_slides(plan.frame, board):
        tree.boards[count] = slid
        count += slid != board
    tree.risks[NOWHERE] = math.inf
    rate(tree, rater, 1, count)
    first_moves, most_edges, reached = count, math.inf, 1

    for depth in range(2, plan.depth + 1):
        # 1. After two full moves, decide how much work the danger calls for.
        threshold = plan.threshold if depth > 2 else 0.0
        if depth == 3 and plan.work:
            safest = _weigh_first_moves(tree, rater, first_moves)
            if tree.first_edge[safest] == SOLVED and not plan.is_thorough:
                break
            most_edges = plan.work * math.sqrt(tree.risks[safest])

        # 2. Grow a whole layer or none, because lines compare fairly only at the same depth.
        layer_end, most = count, 0
        for node in range(layer, layer_end):
            if _is_open(tree, node, threshold):
                most += 8 * free_count(plan.frame, tree.boards[node])
        if not most or edge + most > most_edges:
            break

        # 3. Clear as much of the hash table as the layer can need.
        size = 64
        while size <= min(most, 2 * plan.budget):
            size *= 2
        for slot in range(size):
            tree.slots[slot] = NOWHERE

        # 4. Expand the nodes that good play is likely to reach.
        for node in range(layer, layer_end):
            has_room = max(count - 1, edge // 8) + MOST_EDGES <= plan.budget
            if has_room and _is_open(tree, node, threshold):
                first_new = count
                count, edge = expand(tree, plan.frame, node, count, edge, size - 1)
                rate(tree, rater, first_new, count)
                if plan.work:
                    foresee_deaths(tree, plan.frame, first_new, count)
                if threshold:
                    pass_on_reach(tree, plan.frame, node)
        layer, reached = layer_end, reached + (count > layer_end)

    back_up(tree, rater, count)
    return count - 1, reached
