"""The three players that never look at the tiles, compiled."""

from __future__ import annotations

import numpy as np

from game2048.engine.boards import exact, packed
from game2048.engine.boards.exact import Ranks, Shape
from game2048.engine.boards.packed import DOWN, LEFT, add_spawn, opening, top_rank, transpose
from game2048.engine.jit import compiled, inline
from game2048.lab.players.player import Integers, Moves
from game2048.rules.board import Board
from game2048.rules.spawn import draw

PATTERNS = ("random", "priority", "cycle")

# For each set of legal directions, as bits: twelve picks that share them out evenly, and the
# first one clockwise from each direction.
_MEMBERS = [[way for way in range(4) if legal >> way & 1] or [0] for legal in range(16)]
_EVEN_PICKS = np.array([ways * (12 // len(ways)) for ways in _MEMBERS], np.uint8)
_CLOCKWISE = np.array(
    [[min(ways, key=lambda way: (way - first) % 4) for first in range(4)] for ways in _MEMBERS],
    np.uint8,
)
_RANDOM, _CYCLE = PATTERNS.index("random"), PATTERNS.index("cycle")

# For each packed line: the bits of the directions that move it, as a column and then as a row,
# and the bits that a slide flips, toward its first cell and then toward its last.
_MOVES_BY_WAY = np.array([packed._LEFT, packed._RIGHT]) != 0
_LEGAL = (np.array([[1, 4], [8, 2]]) @ _MOVES_BY_WAY).astype(np.uint8)
_FLIPPED = np.concatenate([packed._LEFT, packed._RIGHT])

# Games played side by side. Each move waits for the one before, but not for another game's.
_LANES = 200
_GAME, _SEED, _BOARD, _COLUMNS, _MOVES, _SCORE, _LAST, _LUCK = range(8)


@inline
def luck(seed: int, move: int) -> int:
    """A player's own random bits, from a part of the stream that no spawn uses."""
    return draw(seed, ~move)


def play_blind(pattern: str, shape: Shape, seeds: Integers, rows: Integers, log: Moves) -> None:
    """Fill a row of (score, moves, largest tile) for each seed, and `log` with the last game."""
    if shape == (4, 4):
        lanes = np.empty((_LUCK + 1, min(_LANES, len(seeds))), np.int64)
        _play_in_lanes(PATTERNS.index(pattern), lanes, seeds, rows, log)
    else:
        ranks = np.empty(shape[0] * shape[1], np.uint8)
        _play_exactly(PATTERNS.index(pattern), shape, ranks, seeds, rows, log)


def choose_blind(pattern: str, board: Board, bits: int) -> int:
    """Return a direction for one board. With no last move, `cycle` starts anywhere."""
    legal = sum(1 << way.number for way in board.legal_moves)
    return int(_pick.py_func(PATTERNS.index(pattern), legal, bits & 3, bits))  # type: ignore[attr-defined]


@inline
def _pick(pattern: int, legal: int, last: int, bits: int) -> int:
    if pattern == _RANDOM:
        return _EVEN_PICKS[legal & 15, (bits * 12 >> 32) & 15]  # type: ignore[no-any-return]
    first = last + 1 & 3 if pattern == _CYCLE else LEFT
    return _CLOCKWISE[legal & 15, first]  # type: ignore[no-any-return]


@inline
def _legal_bits(board: int, columns: int) -> int:
    legal = 0
    for shift in (0, 16, 32, 48):
        legal |= _LEGAL[0, columns >> shift & 0xFFFF] | _LEGAL[1, board >> shift & 0xFFFF]
    return legal


@inline
def _slide_lines(lines: int, direction: int) -> tuple[int, int]:
    backward, slid, points = (direction + 1 & 2) << 15, lines, 0
    for shift in (0, 16, 32, 48):
        slid ^= np.int64(_FLIPPED[backward | lines >> shift & 0xFFFF]).item() << shift
        points += packed._POINTS[lines >> shift & 0xFFFF]
    return slid, points


@inline
def _deal(lanes: Integers, lane: int, game: int, seed: int) -> None:
    board = opening(seed)
    lanes[_GAME, lane], lanes[_SEED, lane] = game, seed
    lanes[_BOARD, lane], lanes[_COLUMNS, lane] = board, transpose(board)
    lanes[_MOVES, lane] = lanes[_SCORE, lane] = 0
    lanes[_LAST, lane], lanes[_LUCK, lane] = DOWN, luck(seed, 0)


@compiled
def _play_in_lanes(
    pattern: int, lanes: Integers, seeds: Integers, rows: Integers, log: Moves
) -> None:
    games, own_seeds, boards, columns = lanes[_GAME], lanes[_SEED], lanes[_BOARD], lanes[_COLUMNS]
    moves, scores, directions, lucks = lanes[_MOVES], lanes[_SCORE], lanes[_LAST], lanes[_LUCK]
    live = dealt = len(games)
    for lane in range(live):
        _deal(lanes, lane, lane, seeds[lane])
    while live:
        # Backwards, so that the lane which replaces a finished one has had its turn.
        for lane in range(live - 1, -1, -1):
            legal = _legal_bits(boards[lane], columns[lane])
            if not legal:
                row = rows[games[lane]]
                row[0], row[1], row[2] = scores[lane], moves[lane], 1 << top_rank(boards[lane])
                if dealt == len(seeds):
                    live -= 1
                    for field in range(len(lanes)):
                        lanes[field, lane] = lanes[field, live]
                    continue
                _deal(lanes, lane, dealt, seeds[dealt])
                legal, dealt = _legal_bits(boards[lane], columns[lane]), dealt + 1
            directions[lane] = _pick(pattern, legal, directions[lane], lucks[lane])
        for lane in range(live):
            # A mask, where a branch would be one that the processor cannot guess.
            lines = columns[lane] ^ (columns[lane] ^ boards[lane]) & -(directions[lane] & 1)
            boards[lane], points = _slide_lines(lines, directions[lane])
            scores[lane] += points
        for lane in range(live if len(log) else 0):
            if games[lane] == len(seeds) - 1:
                log[moves[lane]] = directions[lane]
        # This loop looks nothing up, so the compiler can do several lanes an instruction.
        for lane in range(live):
            seed, move = own_seeds[lane], moves[lane] + 1
            slid = boards[lane] if directions[lane] & 1 else transpose(boards[lane])
            board = add_spawn(slid, seed, move + 1)
            boards[lane], columns[lane] = board, transpose(board)
            moves[lane], lucks[lane] = move, luck(seed, move)


@compiled
def _play_exactly(
    pattern: int, shape: Shape, ranks: Ranks, seeds: Integers, rows: Integers, log: Moves
) -> None:
    for game in range(len(seeds)):
        seed, direction, score, moves = seeds[game], DOWN, 0, 0
        exact.start(ranks, seed)
        legal = exact.legal_bits(shape, ranks)
        while legal:
            direction = _pick(pattern, legal, direction, luck(seed, moves))
            if moves < len(log):
                log[moves] = direction
            score += exact.slide(shape, ranks, direction)
            moves += 1
            exact.add_spawn(ranks, seed, moves + 1)
            legal = exact.legal_bits(shape, ranks)
        top = 0
        for rank in ranks:
            top = max(top, rank)
        rows[game, 0], rows[game, 1], rows[game, 2] = score, moves, 1 << top
