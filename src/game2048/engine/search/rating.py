"""How a search rates its leaves: by which network, and whether by the block table."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.frame import Frame
from game2048.engine.boards.packed import NONE, rank_at, slides, symmetries
from game2048.engine.endgame.block import (
    LARGE,
    MISSING,
    WALLS,
    BlockTable,
    block_risk,
    block_turn,
    least_wall,
)
from game2048.engine.endgame.solving import LAST_OF_BLOCK
from game2048.engine.jit import inline
from game2048.engine.network.tuples import risk, seen, weight_sum
from game2048.engine.search.situation import is_adrift, is_late

# The table counts its goal as safe, so the network's doubts may only choose between ways there.
_DOUBT_AT_GOAL = 1 / 64
# The table keeps what good play meets, so beside its moves, one it lacks is worse than it looks.
_TRUST_OFF_TABLE = -256


class Net(NamedTuple):
    """A network, as compiled code takes it."""

    weights: NDArray[np.int16]
    layout: int


class Knowledge(NamedTuple):
    net: Net
    late_net: Net
    table: BlockTable


class Rater(NamedTuple):
    """The knowledge that one search uses."""

    net: Net
    frame: Frame
    trust: int
    adrift: int
    """Added to `trust` on a board that is adrift."""
    table: BlockTable
    turn: int
    """The symmetry in which to ask the table, or `NONE`."""
    root: int
    """The board searched, so turned."""


@inline
def solved_risk(rater: Rater, slid: int, guess: float) -> float:
    """The table's risk, or `MISSING`."""
    turned = symmetries(slid)[rater.turn]
    if (turned ^ rater.root) & WALLS:
        return MISSING
    goal = max(min(LARGE, least_wall(turned)), rank_at(rater.root, LAST_OF_BLOCK) + 1)
    if rank_at(turned, LAST_OF_BLOCK) >= goal:
        return guess * _DOUBT_AT_GOAL
    return block_risk(rater.table, turned)


@inline
def rater_for(knowledge: Knowledge, board: int, frame: Frame, trust: int, adrift: int) -> Rater:
    net, late_net, table = knowledge
    if frame.outside or not is_late(board):
        return Rater(net, frame, trust, adrift, table, NONE, board)
    turn = block_turn(board) if len(table.keys) else NONE
    if turn != NONE:
        # Beside solved values, a guess gets no benefit of the doubt.
        trust, board = 0, symmetries(board)[turn]
        for slid in slides(board):
            if slid != board and not (slid ^ board) & WALLS and block_risk(table, slid) != MISSING:
                trust = _TRUST_OFF_TABLE
    return Rater(late_net, frame, trust, 0, table, turn, board)


@inline
def guessed_risk(rater: Rater, slid: int) -> float:
    weights, layout = rater.net
    trust = rater.trust + rater.adrift * is_adrift(slid)
    return risk(weight_sum(weights, layout, seen(layout, rater.frame, slid)) + trust)
