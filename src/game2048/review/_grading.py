"""Grade one move. Twin: `grading.js`."""

from __future__ import annotations

import os
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from game2048 import grades
from game2048._networks import shipped_network
from game2048._search_plan import JUDGE
from game2048.board import Board, Direction
from game2048.engine import Network, Solver
from game2048.review._reasons import reason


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
    """The better move, or the one played when its grade is best."""
    grade: Grade
    loss: float
    """The share of the best move's value that was given up."""
    cost: float
    """The value given up. It is small in a position that was all but lost."""
    reason: str | None = None
    accepted: tuple[Direction, ...] = ()
    """For a flagged move, the answers that a retry accepts."""

    @property
    def is_flagged(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)


@cache
def _shipped_judge() -> Network:
    return Network.load(shipped_network("judge"))


class Reviewer:
    """Grades moves with the judge, and lets the solver overrule a flag unless `judge_alone`."""

    def __init__(
        self, judge: Network | str | os.PathLike[str] | None = None, *, judge_alone: bool = False
    ) -> None:
        self._judge = Solver(network=judge or _shipped_judge())
        self._judge._plan = self._judge._plan._replace(**JUDGE)  # type: ignore[arg-type]
        self._solver = None if judge_alone else Solver()

    def grade(self, board: Board, played: Direction | str) -> GradedMove:
        played, values = Direction(played), self._judge.analyse(board)
        if played not in values:
            raise ValueError(f"{played} moves nothing on {board!r}")
        best, top = next(iter(values.items()))
        losses = {way: (top - value) / top if top > 0 else 0.0 for way, value in values.items()}
        loss, cost = losses[played], top - values[played]
        if loss <= grades.BEST:
            return GradedMove(board, played, played, Grade.BEST, loss, cost)
        if loss < grades.MISTAKE:
            return GradedMove(board, played, best, Grade.GOOD, loss, cost)

        hint = self._solver and self._solver.best_move(board)
        if hint == played:
            return GradedMove(board, played, played, Grade.BEST, 0.0, 0.0)
        if hint and losses[hint] <= grades.ABOUT_AS_GOOD:
            best = hint
        accepted = tuple(
            w for w in Direction if w == hint or losses.get(w, 1) <= grades.ABOUT_AS_GOOD
        )
        grade = Grade.MISTAKE if loss < grades.BLUNDER else Grade.BLUNDER
        why = reason(board, played, best)
        return GradedMove(board, played, best, grade, loss, cost, why, accepted)
