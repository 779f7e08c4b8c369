"""How a search rates its leaves: by which network, and on what scale."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.frame import Frame
from game2048.engine.boards.packed import Bitboard, at_least, count_at_least, symmetries, unequal
from game2048.engine.endgame.block import LARGE
from game2048.engine.endgame.probe import Endgame
from game2048.engine.jit import inline
from game2048.engine.network.tuples import UNIT, risk, seen, weight_sum

CEILING = 14
"""The highest rank that a network should see."""
_TOP_ROW, _CORNERS = 0x1111, 0x1001_0000_0000_1001
_RANK_OF_2048, _RANK_OF_4096, _RANK_OF_8192 = 11, 12, 13
_MERGE_BONUS = 2 * UNIT


class Net(NamedTuple):
    """A `Network`, as compiled code takes it."""

    weights: NDArray[np.int16]
    layout: int
    discount: float
    offset: float
    goal_offset: float
    hidden: float
    odds: float
    crowding: float


class Rater(NamedTuple):
    """All that one search knows."""

    net: Net
    frame: Frame
    endgame: Endgame
    offset: int
    """Added to the network's log odds, in its own units."""
    discount: float
    """How much less a death counts for each move that it is away."""
    unmerged: int
    """How many tiles from 4096 up the searched board has, if two are equal, and otherwise 0."""


@inline
def is_late(board: Bitboard) -> bool:
    """Whether there are an 8192 and two more tiles from 2048 up, and they are not in a snake."""
    if not at_least(board, _RANK_OF_8192) or count_at_least(board, _RANK_OF_2048) < 3:
        return False
    for large in symmetries(at_least(board, LARGE)):  # noqa: SIM110 (Numba has no `all`)
        if large & _TOP_ROW == _TOP_ROW:
            return False
    return True


@inline
def rater_for(net: Net, frame: Frame, endgame: Endgame, board: Bitboard) -> Rater:
    """Rate on the scale of the endgame's goal if there is one, and else of the next moves."""
    has_pair = not unequal(board & 15 * at_least(board, _RANK_OF_4096))
    unmerged = count_at_least(board, _RANK_OF_4096) * has_pair
    if not endgame.task.goal:
        return Rater(net, frame, endgame, int(UNIT * net.offset), net.discount, unmerged)
    # A failure at the goal counts in full, so the network's discount until then is undone.
    offset = net.goal_offset - endgame.moves_to_go * (1 - net.discount)
    return Rater(net, frame, endgame, int(UNIT * offset), 1.0, unmerged)


@inline
def _has_lost_its_corner(slid: Bitboard) -> bool:
    return at_least(slid, _RANK_OF_8192) != 0 and not at_least(slid, _RANK_OF_2048) & _CORNERS


@inline
def estimated_risk(rater: Rater, slid: Bitboard) -> float:
    layout = rater.net.layout
    log_odds = weight_sum(rater.net.weights, layout, seen(layout, rater.frame, slid)) + rater.offset
    # Without a corner, or with large tiles left unmerged, a board can be safe for a thousand moves,
    # far past any horizon, and then seldom wins.
    if rater.unmerged:
        log_odds += _MERGE_BONUS * max(0, rater.unmerged - count_at_least(slid, _RANK_OF_4096))
    return risk(log_odds - UNIT * _has_lost_its_corner(slid))


@inline
def chance(rater: Rater, board: Bitboard, found_risk: float) -> float:
    """Turn the risk that a search of `board` found into the chance that it reports."""
    if rater.endgame.task.goal:
        return 1 - found_risk
    crowd = max(0, count_at_least(board, LARGE) - 3)
    dying = found_risk * rater.net.odds * rater.net.crowding**crowd
    share = dying / (dying + (1 - found_risk))
    return (1 - share) * (1 - rater.net.hidden * share * share * share)
