"""The solver's whole answer for a board. Python and the browser both call `analyse`."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.exact import Ranks
from game2048.engine.boards.frame import framed_slides, packed
from game2048.engine.boards.packed import NONE, least_halved, view
from game2048.engine.endgame.block import BlockTable, block_turn
from game2048.engine.endgame.probe import MEMO_WORDS, endgame_of
from game2048.engine.jit import compiled, inline
from game2048.engine.search.expectimax import search
from game2048.engine.search.lines import LINE_BYTES, SPARE_NODES, Line, write_line
from game2048.engine.search.plan import Request, Summary, plan_for
from game2048.engine.search.rating import CEILING, Net, chance, estimated_risk, is_late, rater_for
from game2048.engine.search.ties import Values, break_ties
from game2048.engine.search.tree import SOLVED, tree_in, tree_words


class Knowledge(NamedTuple):
    net: Net
    late_net: Net
    table: BlockTable


class Memory(NamedTuple):
    """Scratch space, reused from search to search."""

    tree: NDArray[np.int64]
    memo: NDArray[np.int64]
    """The endgame last solved. It begins as zeros, and changes speed but never an answer."""


class Needs(NamedTuple):
    late_net: int
    table: int
    """Whether the board calls for each, so that other boards need not wait for their files."""
    tree_words: int
    memo_words: int


@compiled
def needs(request: Request, ranks: Ranks) -> Needs:
    board = view(ranks, CEILING) if len(ranks) == 16 else 0
    words = tree_words(plan_for(request).budget + SPARE_NODES)
    return Needs(int(is_late(board)), int(block_turn(board) != NONE), words, MEMO_WORDS)


@compiled
def analyse(
    knowledge: Knowledge,
    memory: Memory,
    request: Request,
    ranks: Ranks,
    values: Values,
    lines: Line,
) -> Summary:
    """Fill in each direction's value, NaN where it is not legal, and its line if there is room."""
    # 1. Pack the board, halving its largest tiles if no network knows them.
    plan, tree = plan_for(request), tree_in(memory.tree)
    board = packed(plan.frame, ranks, CEILING)
    whole = 0 if plan.frame.outside else board
    halved = least_halved(whole, ranks)

    # 2. Choose the network, and see whether the board is an endgame that can be solved.
    net = knowledge.late_net if is_late(whole) else knowledge.net
    endgame = endgame_of(whole, halved, knowledge.table, memory.memo, plan.solves)
    rater = rater_for(net, plan.frame, endgame, whole)

    # 3. Search. A solved position ends its line.
    nodes, depth = search(tree, rater, plan, board)

    # 4. Read off the first moves.
    node = solved = 0
    options = framed_slides(plan.frame, board)
    for direction in range(4):
        values[direction] = math.nan
        if options[direction] != board:
            node += 1
            values[direction] = chance(rater, board, tree.risks[node])
            solved |= (tree.first_edge[node] == SOLVED) << direction
            if len(lines):
                line = lines[direction * LINE_BYTES :]
                write_line(tree, rater, plan.budget, halved, node, direction, line)

    # 5. Of moves that are equally sure of the goal, prefer the one that leaves the safest board.
    if solved:
        for direction in range(4):
            tree.reach[direction] = estimated_risk(rater, options[direction])
        break_ties(values, tree.reach)
    return Summary(nodes, depth, endgame.task.goal, int(1 / (1 - net.discount) + 0.5), solved)


@compiled
def analyse_each(
    knowledge: Knowledge, memory: Memory, request: Request, boards: Ranks, values: Values
) -> None:
    no_lines = memory.tree[:0].view(np.int8)
    for index in range(len(boards)):
        analyse(knowledge, memory, request, boards[index], values[index], no_lines)


@inline
def best_direction(values: Values) -> int:
    """Return the direction with the highest value, or `NONE`. Ties go to the first."""
    best, highest = NONE, -math.inf
    for direction in range(4):
        if values[direction] > highest:
            best, highest = direction, values[direction]
    return best
