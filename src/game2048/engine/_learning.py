"""Self-play and temporal-difference learning, compiled. `training` drives it."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game2048.engine._block import MISSING, BlockTable, block_risk, is_in_order
from game2048.engine._frame import Frame, framed_slides, framed_spawn, upright
from game2048.engine._jit import compiled, inline
from game2048.engine._packed import TOP_RANK, at_least, game_seed, symmetries, top_rank
from game2048.engine._tuples import LOOKUPS, indices, weight_sum
from game2048.spawn import draw

Floats = NDArray[np.float32]

_LAMBDA = 0.7
# The step divides by risk × safety; these two keep it finite on very safe boards.
_STEP_FLOOR, _LARGEST_STEP = 0.001, 8.0
_SHORTEST_RESTART = 10
_CERTAIN = 20.0
# Play downgrades a 32768, so only search ever looks past one, and not far.
_MOVES_PAST_TOP = 128


class Course(NamedTuple):
    """What the player practises."""

    frame: Frame
    discount: float
    slip: float
    """How often it tries a random direction, and learns to expect that."""
    starts: NDArray[np.int64]
    """Where fresh episodes begin. With none, they are new games."""
    longest: int
    careless_moves: int
    careless_slip: float
    """Fresh episodes slip for a while, unexpectedly, so that the network knows untidy boards."""
    table: BlockTable
    """Solved risks, which overrule the network's."""
    seeks_block: bool
    """A 32768 wins, and risk is not discounted while the block is out of order."""


class Episode(NamedTuple):
    path: NDArray[np.int64]
    """The boards after each slide."""
    explored: NDArray[np.bool_]


@inline
def _risk(log_odds: float) -> float:
    return 1 / (1 + math.exp(log_odds))


@inline
def _log_odds(weights: Floats, course: Course, slid: int) -> float:
    if course.seeks_block and at_least(slid, TOP_RANK):
        return _CERTAIN
    solved = block_risk(course.table, slid)
    if solved == MISSING:
        return weight_sum(weights, upright(course.frame, slid))  # type: ignore[no-any-return]
    return math.log(1 / solved - 1)


@inline
def _play(
    weights: Floats, course: Course, episode: Episode, board: int, seed: int, careless_moves: int
) -> tuple[int, bool]:
    """Fill the episode. Return its length and whether it died."""
    length, limit = 0, course.longest
    while length < limit:
        options = framed_slides(course.frame, board)
        slid = board
        luck = draw(~seed, length)
        episode.explored[length] = length < careless_moves and luck < course.careless_slip * 2**32
        if episode.explored[length] or luck < course.slip * 2**32:
            slid = options[luck & 3]
        if slid == board:
            best = -math.inf
            for option in options:
                value = -math.inf if option == board else _log_odds(weights, course, option)
                if value > best:
                    slid, best = option, value
            if slid == board:
                return length, True
        episode.path[length] = slid
        length += 1
        board = framed_spawn(course.frame, slid, seed, length + 1)
        if course.seeks_block and at_least(slid, TOP_RANK):
            break
        if length % _MOVES_PAST_TOP == 0 and top_rank(board) == TOP_RANK:
            limit = min(limit, length + _MOVES_PAST_TOP)
    return length, False


@inline
def _update(weights: Floats, coherence: Floats, board: int, target: float, rate: float) -> float:
    """Move a board's risk toward `target`, and return the risk it then has."""
    log_odds = weight_sum(weights, board)
    risk = _risk(log_odds)
    step = (risk - target) / (risk * (1 - risk) + _STEP_FLOOR)
    error = np.float32(min(max(step, -_LARGEST_STEP), _LARGEST_STEP))
    share = np.float32(error * rate / LOOKUPS)
    for symmetry in symmetries(board):
        for index in indices(symmetry):
            # Temporal coherence: a weight whose errors cancel out has settled, and moves less.
            at = np.uint64(2 * index)
            signed, absolute = coherence[at], coherence[at + np.uint64(1)]
            change = share * abs(signed) / absolute
            weights[np.uint64(index)] += change
            log_odds += change
            coherence[at], coherence[at + np.uint64(1)] = signed + error, absolute + abs(error)
    return _risk(log_odds)


@compiled
def learn(
    weights: Floats,
    coherence: Floats,
    course: Course,
    episode: Episode,
    start: int,
    seed: int,
    moves: int,
    rate: float,
) -> tuple[int, int]:
    """Play and learn for at least `moves` moves. Return their count and the next `start`.

    Each episode starts from the middle of the one before, so most practice goes to the
    positions that kill. A `start` of 0 is a fresh episode.
    """
    played, path, frame = 0, episode.path, course.frame
    while played < moves:
        game = game_seed(seed, played)
        careless = 0 if start or course.slip else game % course.careless_moves
        if not start and len(course.starts):
            start = course.starts[draw(game, -1) * len(course.starts) >> 32]
        board = framed_spawn(frame, start or framed_spawn(frame, 0, game, 0), game, 1)
        length, died = _play(weights, course, episode, board, game, careless)
        target = 1.0 if died else _risk(_log_odds(weights, course, path[length - 1]))
        for move in range(length - 1, -1, -1):
            solved = block_risk(course.table, path[move])
            is_solved = solved != MISSING
            if is_solved:
                target = solved
            elif course.seeks_block and not is_in_order(path[move]):
                target *= 1 + (1 - course.discount) * (1 - target)
            risk = _update(weights, coherence, upright(frame, path[move]), target, rate)
            if episode.explored[move] and move:
                # An exploring move says nothing of the board before it, which keeps its value.
                target = _risk(_log_odds(weights, course, path[move - 1]))
            elif is_solved:
                target *= course.discount
            else:
                target = course.discount * (_LAMBDA * target + (1 - _LAMBDA) * risk)
        start = path[length // 2] if died and length > _SHORTEST_RESTART else 0
        played += length + 1
    return played, start
