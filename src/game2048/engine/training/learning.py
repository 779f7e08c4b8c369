"""Self-play and temporal-difference learning, compiled. `trainer` drives it."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game2048.engine.boards.frame import Frame, framed_slides, framed_spawn
from game2048.engine.boards.packed import (
    NONE,
    TOP_RANK,
    Bitboard,
    at_least,
    game_seed,
    symmetries,
    tile_sum,
    top_rank,
    unequal,
)
from game2048.engine.endgame.block import (
    LARGE,
    MISSING,
    BlockTable,
    block_risk,
    block_task,
    block_turn,
)
from game2048.engine.endgame.solving import moves_to_go
from game2048.engine.jit import compiled, inline
from game2048.engine.network.tuples import Floats, nudge, seen, weight_sum
from game2048.rules.spawn import draw

_LAMBDA = 0.7
# The step divides by risk × safety; these two keep it finite on very safe boards.
_STEP_FLOOR, _LARGEST_STEP = 0.001, 8.0
_SHORTEST_RESTART = 10
_NEARLY_CERTAIN = 0.9999
STARTS_A_STAGE = 1024
# Play downgrades a 32768, so only search ever looks past one, and not far.
_MOVES_PAST_TOP = 128


class Course(NamedTuple):
    """What the player practises."""

    frame: Frame
    layout: int
    discount: float
    starts: NDArray[np.int64]
    """Where fresh episodes begin. With none, or a 0, they are new games."""
    stage: int
    """If not 0, play itself fills the starts, in equal numbers for each such sum of tiles."""
    longest: int
    careless_moves: int
    careless_share: float
    """Fresh episodes open with some random moves, so that the network knows untidy boards."""
    table: BlockTable
    """Solved risks, which overrule the network's."""
    seeks_block: bool
    """Risk is not discounted while the block is out of order."""


class Episode(NamedTuple):
    path: NDArray[np.int64]
    """The boards after each slide."""
    explored: NDArray[np.bool_]


@inline
def _risk(log_odds: float) -> float:
    return 1 / (1 + math.exp(log_odds))


@inline
def _solved_risk(course: Course, slid: Bitboard) -> float:
    """Return the block table's risk, discounted as a network's are, or `MISSING`."""
    turn = block_turn(slid) if len(course.table) else NONE
    if turn == NONE:
        return MISSING
    turned = symmetries(slid)[turn]
    risk = block_risk(course.table, block_task(turned), turned)
    if risk <= 0:
        return MISSING
    odds: float = risk * course.discount ** moves_to_go(block_task(turned), turned)
    return min(odds / (odds + 1 - risk), _NEARLY_CERTAIN)


@inline
def _log_odds(weights: Floats, course: Course, slid: Bitboard) -> float:
    solved = _solved_risk(course, slid)
    if solved == MISSING:
        return weight_sum(weights, course.layout, seen(course.layout, course.frame, slid))  # type: ignore[no-any-return]
    return math.log(1 / solved - 1)


@inline
def _is_in_order(board: Bitboard) -> bool:
    """Whether the large tiles are all unequal, and fill some corner's block row by row."""
    for large in symmetries(at_least(board, LARGE)):
        if large in (0x1, 0x11, 0x111, 0x1_0111, 0x11_0111, 0x111_0111):
            return unequal(board & 15 * at_least(board, LARGE))
    return False


@inline
def _keep_starts(course: Course, path: NDArray[np.int64], length: int, seed: int) -> None:
    """Jaśkowski's carousel: late stages get as much practice as early ones, though seldom met."""
    stage = tile_sum(path[0]) // course.stage
    for move in range(length):
        if tile_sum(path[move]) // course.stage > stage:
            stage += 1
            at = stage * STARTS_A_STAGE + seed % STARTS_A_STAGE
            if at < len(course.starts):
                course.starts[at] = path[move]


@inline
def _play(
    weights: Floats,
    course: Course,
    episode: Episode,
    board: Bitboard,
    seed: int,
    careless_moves: int,
) -> tuple[int, bool]:
    """Fill the episode. Return its length and whether it died."""
    length, limit = 0, course.longest
    while length < limit:
        options = framed_slides(course.frame, board)
        slid = board
        luck = draw(~seed, length)
        episode.explored[length] = length < careless_moves and luck < course.careless_share * 2**32
        if episode.explored[length]:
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
        if length % _MOVES_PAST_TOP == 0 and top_rank(board) == TOP_RANK:
            limit = min(limit, length + _MOVES_PAST_TOP)
    return length, False


@inline
def _update(
    weights: Floats, coherence: Floats, course: Course, slid: Bitboard, target: float, rate: float
) -> float:
    """Move a board's risk toward `target`, and return the risk it then has."""
    board = seen(course.layout, course.frame, slid)
    log_odds = weight_sum(weights, course.layout, board)
    risk = _risk(log_odds)
    step = (risk - target) / (risk * (1 - risk) + _STEP_FLOOR)
    error = np.float32(min(max(step, -_LARGEST_STEP), _LARGEST_STEP))
    return _risk(log_odds + nudge(weights, coherence, course.layout, board, error, rate))


@compiled
def learn(
    weights: Floats,
    coherence: Floats,
    course: Course,
    episode: Episode,
    start: Bitboard,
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
        careless = 0 if start else game % course.careless_moves
        if not start and len(course.starts):
            start = course.starts[draw(game, -1) * len(course.starts) >> 32]
            careless = 0 if start and course.stage else careless
        board = framed_spawn(frame, start or framed_spawn(frame, 0, game, 0), game, 1)
        length, died = _play(weights, course, episode, board, game, careless)
        target = 1.0 if died else _risk(_log_odds(weights, course, path[length - 1]))
        for move in range(length - 1, -1, -1):
            solved = _solved_risk(course, path[move])
            is_solved = solved != MISSING
            if is_solved:
                target = solved
            elif course.seeks_block and not _is_in_order(path[move]):
                target *= 1 + (1 - course.discount) * (1 - target)
            risk = _update(weights, coherence, course, path[move], target, rate)
            if episode.explored[move] and move:
                # An exploring move says nothing of the board before it, which keeps its value.
                target = _risk(_log_odds(weights, course, path[move - 1]))
            elif is_solved:
                target *= course.discount
            else:
                target = course.discount * (_LAMBDA * target + (1 - _LAMBDA) * risk)
        if course.stage:
            _keep_starts(course, path, length, game)
        start = path[length // 2] if died and length > _SHORTEST_RESTART else 0
        played += length + 1
    return played, start
