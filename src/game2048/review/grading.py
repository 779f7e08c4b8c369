"""Grade one move. Twin: `grading.js`."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from enum import StrEnum

from game2048.advice import Reason, grades
from game2048.advice.risk import cost, loss
from game2048.engine import Analysis, Limit, Network, Solver
from game2048.review.explaining import Line, explain
from game2048.rules.board import Board, Direction
from game2048.rules.size import Size

_GLANCE, _LOOK = Limit(depth=2), Limit(depth=3)


class Grade(StrEnum):
    BEST = "best"
    GOOD = "good"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


@dataclass(frozen=True, slots=True)
class GradedMove:
    board: Board
    """The position before the move."""
    played: Direction
    best: Direction
    """The move that Hint gives, or the one played when its grade is best."""
    grade: Grade
    loss: float
    """The rise in the square root of the risk, beside the best move. It decides the grade."""
    cost: float
    """The rise in the fourth root of the risk. It ranks the key moments."""
    reason: str | None = None
    accepted: tuple[Direction, ...] = ()
    """For a move with `lines`, the answers that a retry accepts."""
    safety: float = 1.0
    """The chance of not losing soon. It is always the first screen's, so that moves compare."""
    why: Reason | None = None
    """The reason, as a code and its parameters."""
    lines: tuple[Line, Line] | None = None
    """How the move played and the better one go on."""
    lead: float = 0.0
    """For a move with `lines`, the cost of the second best: how clear the best one is."""

    @property
    def is_flagged(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)

    @property
    def kind(self) -> str | None:
        """The kind of mistake: a key of `game2048.advice.KINDS`."""
        return self.why.kind if self.why else None


def check_covered(size: Size) -> None:
    if size not in grades.REVIEWED_SIZES:
        raise ValueError(f"Review does not cover {size} games")


class Reviewer:
    """Screens a move with short searches, and confirms a suspect with Hint's own.

    `judge` is another network to screen with. With `judge_alone` the screen has the last word.
    """

    def __init__(
        self, judge: Network | str | os.PathLike[str] | None = None, *, judge_alone: bool = False
    ) -> None:
        self._screen = Solver(network=judge)
        self._solver = self._screen if judge is None or judge_alone else Solver()
        self._last_word = _LOOK if judge_alone else None

    def grade(self, board: Board, played: Direction | str) -> GradedMove:
        """Grade a move, and explain it if it is flagged."""
        move = self._glance(board, played)
        if move.loss < grades.GLANCE_LOSS:
            return move
        move = _measured(move, self._screen.search(board, _LOOK))
        enough = grades.LOOK_LOSS if 1 - move.safety < grades.SICK_RISK else grades.BLUNDER
        return move if move.loss < enough else self._confirmed(move, always_explain=False)

    def examine(self, board: Board, played: Direction | str) -> GradedMove:
        """Grade a move with no screen, and explain it unless it is best."""
        return self._confirmed(self._glance(board, played), always_explain=True)

    def _glance(self, board: Board, direction: Direction | str) -> GradedMove:
        """A move with its figures, and nothing held against it."""
        check_covered(board.size)
        played, analysis = Direction(direction), self._screen.search(board, _GLANCE)
        if played not in analysis.values:
            raise ValueError(f"{played} moves nothing on {board!r}")
        safety = max(analysis.values.values())
        return _measured(
            GradedMove(board, played, played, Grade.BEST, 0, 0, safety=safety), analysis
        )

    def _confirmed(self, move: GradedMove, always_explain: bool) -> GradedMove:
        analysis = self._solver.search(move.board, self._last_word)
        move = _measured(move, analysis)
        if not analysis.best or move.cost < grades.ABOUT_AS_GOOD:
            return move
        grade = list(Grade)[1 + (move.loss >= grades.MISTAKE) + (move.loss >= grades.BLUNDER)]
        move = replace(move, best=analysis.best, grade=grade)
        if not (move.is_flagged or always_explain):
            return move
        why, lines = explain(self._solver, move.board, move.played, analysis)
        top = analysis.values[move.best]
        costs = {way: cost(value, top) for way, value in analysis.values.items()}
        accepted = tuple(way for way in costs if costs[way] < grades.ABOUT_AS_GOOD)
        lead = list(costs.values())[1]
        return replace(move, reason=str(why), why=why, lines=lines, accepted=accepted, lead=lead)


def _measured(move: GradedMove, analysis: Analysis) -> GradedMove:
    value, top = analysis.values[move.played], max(analysis.values.values())
    return replace(move, loss=loss(value, top), cost=cost(value, top))
