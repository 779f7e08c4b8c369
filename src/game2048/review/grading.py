"""Grade one move. Twin: `grading.js`."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from game2048.advice import Reason, grades
from game2048.advice.causes import Cause, cause_of, main_cause, makes_the_win
from game2048.advice.hints import hinted_move, recipe_home
from game2048.advice.risk import cost, is_worse, loss
from game2048.engine import Analysis, Limit, Solver
from game2048.review.explaining import Line, lines_of
from game2048.rules.board import Board, Direction
from game2048.rules.size import Size
from game2048.strategy import Home, Lapse, lapse_beside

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
    """The best move's value. It is always the first screen's, so that moves compare."""
    why: Reason | None = None
    """The reason, as a code and its parameters."""
    lines: tuple[Line, Line] | None = None
    """How the move played and the better one go on."""
    lead: float = 0.0
    """For a move with `lines`, the cost of the second best: how clear the best one is."""
    is_searched: bool = False
    """Hint's own search gave the grade. If not, a shorter one found nothing against the move."""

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
    """Grades moves by Hint's own search. A `home` is the player's: by default, the board's."""

    def __init__(self) -> None:
        self._solver = Solver()

    def grade(self, board: Board, played: Direction | str, home: Home | None = None) -> GradedMove:
        """Grade a move, and explain it if it could be a key moment."""
        return self._searched(self._glance(board, played)[0], home, grades.SLIP)

    def examine(
        self, board: Board, played: Direction | str, home: Home | None = None
    ) -> GradedMove:
        """Grade a move, and explain it unless it is best."""
        return self._searched(self._glance(board, played)[0], home, 0)

    def screen(self, board: Board, played: Direction) -> GradedMove | None:
        """Return the grade of a move that short searches can pass, or None if it needs `grade`."""
        if recipe_home(board):
            return None  # Before the win, Hint's search is short too.
        move, analysis = self._glance(board, played)
        rivals = [value for way, value in analysis.values.items() if way != played]
        if loss(max(rivals, default=0), analysis.values[played]) >= grades.GLANCE_LEAD:
            return move
        move = _measured(move, self._solver.search(board, _LOOK))
        enough = grades.LOOK_LOSS if 1 - move.safety < grades.SICK_RISK else grades.BLUNDER
        return move if move.loss < enough else None

    def example(self, move: GradedMove, rule: str, home: Home) -> GradedMove | None:
        """Explain a move as a lapse from `rule`, if Hint's move at `home` shows that clearly."""
        analysis = self._solver.search(move.board)
        best = hinted_move(move.board, analysis, home)
        lapse = lapse_beside(move.board, move.played, best, home) if best else None
        if not (best and lapse and lapse.rule == rule and lapse.is_clear):
            return None
        move = replace(move, best=best, grade=move.grade if move.is_flagged else Grade.GOOD)
        move = _explained(move, cause_of(lapse), analysis)
        keeping = [way for way in move.accepted if lapse_beside(move.board, move.played, way, home)]
        return replace(move, accepted=tuple(keeping))

    def try_lapse(self, board: Board, lapse: Lapse, home: Home) -> tuple[bool, bool]:
        """Tell whether a lapse beats the recipe's move, and whether it is Hint's move at `home`."""
        analysis, played = self._solver.search(board), lapse.values["played"]
        gains = analysis.values[played] > analysis.values[lapse.values["best"]]
        return gains, played == hinted_move(board, analysis, home)

    def _glance(self, board: Board, direction: Direction | str) -> tuple[GradedMove, Analysis]:
        check_covered(board.size)
        played, analysis = Direction(direction), self._solver.search(board, _GLANCE)
        if played not in analysis.values:
            raise ValueError(f"{played} moves nothing on {board!r}")
        safety = max(analysis.values.values())
        return GradedMove(board, played, played, Grade.BEST, 0, 0, safety=safety), analysis

    def _searched(self, move: GradedMove, home: Home | None, least_cost: float) -> GradedMove:
        board, played, move = move.board, move.played, replace(move, is_searched=True)
        if makes_the_win(board, played):
            return move
        analysis = self._solver.search(board)
        value, top = analysis.values[played], max(analysis.values.values())
        move = _measured(move, analysis)
        if not (is_worse(value, top) and (best := hinted_move(board, analysis, home))):
            return move
        grade = list(Grade)[1 + (move.loss >= grades.MISTAKE) + (move.loss >= grades.BLUNDER)]
        move = replace(move, best=best, grade=grade)
        if not move.is_flagged and move.cost < least_cost:
            return move
        cause = main_cause(board, played, best, top - value, recipe_home(board, home))
        return _explained(move, cause, analysis)


def _measured(move: GradedMove, analysis: Analysis) -> GradedMove:
    value, top = analysis.values[move.played], max(analysis.values.values())
    return replace(move, loss=loss(value, top), cost=cost(value, top))


def _explained(move: GradedMove, cause: Cause, analysis: Analysis) -> GradedMove:
    values, why = analysis.values, cause.reason
    top, second = max(values.values()), max(values[way] for way in values if way != move.best)
    good = [
        way for way in values if not is_worse(values[way], top) or makes_the_win(move.board, way)
    ]
    lines, lead = lines_of(move.board, cause, analysis), cost(second, values[move.best])
    return replace(move, reason=str(why), why=why, lines=lines, accepted=tuple(good), lead=lead)
