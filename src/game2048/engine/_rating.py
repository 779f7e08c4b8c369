"""How a search rates its leaves: by which network, and whether by the block table."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game2048.engine._block import MISSING, TASK, BlockTable, block_risk, has_block
from game2048.engine._frame import Frame, upright
from game2048.engine._jit import inline
from game2048.engine._packed import slides, symmetries
from game2048.engine._situation import NONE, block_turn, is_late
from game2048.engine._solving import is_solved
from game2048.engine._tuples import risk

# The table counts its goal as safe, so the network's doubts may only choose between ways there.
_DOUBT_AT_GOAL = 1 / 64
# The table keeps what good play meets, so beside its moves, one it lacks is worse than it looks.
_TRUST_OFF_TABLE = -256


class Knowledge(NamedTuple):
    weights: NDArray[np.int16]
    late_weights: NDArray[np.int16]
    table: BlockTable


class Rater(NamedTuple):
    """The knowledge that one search uses."""

    weights: NDArray[np.int16]
    trust: int
    table: BlockTable
    turn: int
    """The symmetry in which to ask the table, or `NONE`."""
    frame: Frame


@inline
def rater_for(knowledge: Knowledge, board: int, frame: Frame, trust: int) -> Rater:
    weights, late_weights, table = knowledge
    if frame.outside or not is_late(board):
        return Rater(weights, trust, table, NONE, frame)
    turn = block_turn(board) if len(table.keys) else NONE
    if turn != NONE:
        # Beside solved values, a guess gets no benefit of the doubt.
        trust, turned = 0, symmetries(board)[turn]
        for slid in slides(turned):
            if slid != turned and block_risk(table, slid) != MISSING:
                trust = _TRUST_OFF_TABLE
    return Rater(late_weights, trust, table, turn, frame)


@inline
def guessed_risk(rater: Rater, slid: int) -> float:
    return risk(rater.weights, upright(rater.frame, slid), rater.trust)


@inline
def solved_risk(rater: Rater, slid: int, guess: float) -> float:
    """The table's risk, or `MISSING`."""
    turned = symmetries(slid)[rater.turn]
    if has_block(turned) and is_solved(TASK, turned):
        return guess * _DOUBT_AT_GOAL
    return block_risk(rater.table, turned)
