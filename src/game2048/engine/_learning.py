"""Self-play and temporal-difference learning, compiled. `training` drives it."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from game2048.engine._jit import compiled, inline
from game2048.engine._packed import TOP_RANK, add_spawn, game_seed, opening, slides, top_rank
from game2048.engine._tuples import LOOKUPS, indices, symmetries, weight_sum
from game2048.spawn import draw

Floats = NDArray[np.float32]

LONGEST_EPISODE = 2**15
_LAMBDA = 0.7
# The step divides by risk × safety; these two keep it finite on very safe boards.
_STEP_FLOOR, _LARGEST_STEP = 0.001, 8.0
_SHORTEST_RESTART = 10
# Play downgrades a 32768, so only search ever looks past one, and not far.
_MOVES_PAST_TOP = 128
# Fresh games open carelessly for a while, so that the network also knows untidy boards.
_LONGEST_CARELESS, _CARELESS_SLIP = 2000, 0.1


@inline
def _risk(log_odds: float) -> float:
    return 1 / (1 + math.exp(log_odds))


@inline
def _play(
    weights: Floats,
    path: NDArray[np.int64],
    explored: NDArray[np.bool_],
    board: int,
    seed: int,
    slip: float,
    careless_moves: int,
) -> tuple[int, bool]:
    """Fill `path` with the boards after each slide. Return their count and whether it died."""
    length, limit = 0, len(path)
    while length < limit:
        options = slides(board)
        slid = board
        luck = draw(~seed, length)
        explored[length] = length < careless_moves and luck < _CARELESS_SLIP * 2**32
        if explored[length] or luck < slip * 2**32:
            slid = options[luck & 3]
        if slid == board:
            best = -math.inf
            for option in options:
                value = -math.inf if option == board else weight_sum(weights, option)
                if value > best:
                    slid, best = option, value
            if slid == board:
                return length, True
        path[length] = slid
        length += 1
        board = add_spawn(slid, seed, length + 1)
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
    path: NDArray[np.int64],
    explored: NDArray[np.bool_],
    start: int,
    seed: int,
    moves: int,
    rate: float,
    discount: float,
    slip: float,
) -> tuple[int, int]:
    """Play and learn for at least `moves` moves. Return their count and the next `start`.

    Each episode starts from the middle of the one before, so most practice goes to the
    positions that kill. A `start` of 0 is a fresh game.
    """
    played = 0
    while played < moves:
        episode = game_seed(seed, played)
        board = add_spawn(start, episode, 1) if start else opening(episode)
        careless = 0 if start or slip else episode % _LONGEST_CARELESS
        length, died = _play(weights, path, explored, board, episode, slip, careless)
        target = 1.0 if died else _risk(weight_sum(weights, path[length - 1]))
        for move in range(length - 1, -1, -1):
            risk = _update(weights, coherence, path[move], target, rate)
            if explored[move] and move:
                # An exploring move says nothing of the board before it, which keeps its value.
                target = _risk(weight_sum(weights, path[move - 1]))
            else:
                target = discount * (_LAMBDA * target + (1 - _LAMBDA) * risk)
        start = path[length // 2] if died and length > _SHORTEST_RESTART else 0
        played += length + 1
    return played, start
