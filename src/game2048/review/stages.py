"""Split a game where each large tile was made, and rate each part. Twin: `stages.js`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from math import prod

from game2048.advice.grades import HOPELESS
from game2048.review.grading import GradedMove
from game2048.rules.board import Board
from game2048.rules.game import Game


@dataclass(frozen=True, slots=True)
class Endgame:
    """A run of solved moves with one goal."""

    goal: int
    first: int
    """The index of its first move."""
    worst: int
    """The index of the move that kept least of the chance."""
    accuracy: float


@dataclass(frozen=True, slots=True)
class Stage:
    goal: int
    beside: int | None
    """The largest tile, where the goal is to make a smaller one beside it."""
    made: bool
    first: int
    """The index of its first move."""
    moves: int
    accuracy: float
    """The share of the chance of success that the moves kept."""
    luck: float
    """What the new tiles added to that chance, beside average tiles."""
    endgame: Endgame | None
    """Its least accurate solved endgame."""


def stages_of(game: Game, moves: Sequence[GradedMove]) -> Iterator[Stage]:
    """Yield a game's stages, which between them have every move."""
    first, held = 0, _large_tiles(game.start)
    for end, turn in enumerate(game.turns, 1):
        now = _large_tiles(turn.board)
        if now > held or end == len(moves):
            goal, beside = _goal(held, now, game.size.winning_tile)
            own, endgames = moves[first:end], _endgames(moves, range(first, end))
            worst = min(reversed(endgames), key=lambda it: it.accuracy, default=None)
            luck = sum(move.luck for move in own)
            yield Stage(goal, beside, now > held, first, len(own), _accuracy(own), luck, worst)
            first, held = end, now


def _large_tiles(board: Board) -> list[int]:
    """Return the largest tile, its half and so on, until one is missing or is below the win."""
    tiles, rank = [], max(board.ranks)
    while rank in board.ranks and 2**rank >= board.size.winning_tile:
        tiles.append(2**rank)
        rank -= 1
    return tiles


def _goal(held: list[int], now: list[int], winning_tile: int) -> tuple[int, int | None]:
    """Return the tile that a stage is to make, and the largest one if it stays beside that."""
    if now[:1] > held[:1]:
        return now[0], None
    if held and held[-1] > winning_tile:
        return held[-1] // 2, held[0]
    return 2 * held[0] if held else winning_tile, None


def _endgames(moves: Sequence[GradedMove], indexes: range) -> list[Endgame]:
    found = []
    for goal, run in groupby(indexes, key=lambda at: moves[at].goal):
        if goal and (solved := [at for at in run if moves[at].exact]):
            worst = min(solved, key=lambda at: _kept(moves[at]))
            found.append(Endgame(goal, solved[0], worst, _accuracy([moves[at] for at in solved])))
    return found


def _accuracy(moves: Sequence[GradedMove]) -> float:
    return prod(map(_kept, moves))


def _kept(move: GradedMove) -> float:
    """Return the share of the chance that a move kept. On a board already lost, that is all."""
    return move.value / move.safety if move.safety >= HOPELESS else 1.0
