"""Grade one move. Twin: `grading.js`."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from game2048.advice import Reason, grades
from game2048.advice.causes import Cause, cause_of, main_cause, makes_the_win
from game2048.advice.hints import hinted_move, recipe_home
from game2048.advice.jams import outcomes
from game2048.advice.risk import cost, is_worse, loss
from game2048.engine import Analysis, Solver
from game2048.review.explaining import Line, lines_of
from game2048.rules.board import Board, Direction
from game2048.rules.size import Size
from game2048.rules.spawn import Spawn
from game2048.strategy import Home, Lapse, lapse_beside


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
    """The best move's value: its chance of making `goal`, or else of lasting `horizon` moves."""
    why: Reason | None = None
    """The reason, as a code and its parameters."""
    lines: tuple[Line, Line] | None = None
    """How the move played and the better one go on."""
    lead: float = 0.0
    """For a move with `lines`, the cost of the second best: how clear the best one is."""
    value: float = 1.0
    """The same chance as `safety`, after the move played."""
    goal: int | None = None
    horizon: int = 0
    exact: bool = False
    """Both chances are those of a solved endgame."""
    luck: float = field(default=0.0, compare=False)
    """In a review, what the new tile added to the chance. It has no part in the grade."""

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
        self._solver, self._glancer = Solver(), Solver(depth=2)

    def grade(self, board: Board, played: Direction | str, home: Home | None = None) -> GradedMove:
        """Grade a move, and explain it if it could be a key moment."""
        return self._graded(board, Direction(played), home, grades.SLIP)

    def examine(
        self, board: Board, played: Direction | str, home: Home | None = None
    ) -> GradedMove:
        """Grade a move, and explain it unless it is best."""
        return self._graded(board, Direction(played), home, 0)

    def luck(self, move: GradedMove, spawn: Spawn) -> float:
        """Return the chance after a move's new tile, less its mean over all that could land."""
        if 1 - move.value < grades.LUCK_RISK:
            return 0.0
        slid = move.board.slide(move.played)[0]
        # A solved value is that mean already.
        if move.exact and (after := self._solver.search(slid.place(*spawn))).goal == move.goal:
            return _top(after.values) - move.value
        luck = 0.0
        for tile, chance, board in outcomes(slid):
            luck += _top(self._glancer.analyse(board)) * ((tile == spawn) - chance)
        return luck

    def example(self, move: GradedMove, rule: str, home: Home) -> GradedMove | None:
        """Explain a move as a lapse from `rule`, if Hint's move at `home` shows that clearly."""
        analysis = self._solver.search(move.board)
        best = hinted_move(move.board, analysis, home)
        lapse = lapse_beside(move.board, move.played, best, home) if best else None
        if not (best and lapse and lapse.rule == rule and lapse.is_clear):
            return None
        move = replace(move, best=best, grade=move.grade if move.is_flagged else Grade.GOOD)
        move = _explained(move, cause_of(lapse), analysis)
        # On a symmetric board, the mirror image of the better move is right too.
        keeping = [
            way
            for way in move.accepted
            if lapse_beside(move.board, move.played, way, home)
            or abs(cost(analysis.values[way], analysis.values[best])) < grades.EQUAL
        ]
        return replace(move, accepted=tuple(way for way in keeping if way != move.played))

    def try_lapse(self, board: Board, lapse: Lapse, home: Home) -> tuple[bool, bool]:
        """Tell whether a lapse beats the recipe's move, and whether it is Hint's move at `home`."""
        analysis, played = self._solver.search(board), lapse.values["played"]
        gains = analysis.values[played] > analysis.values[lapse.values["best"]]
        return gains, played == hinted_move(board, analysis, home)

    def _graded(
        self, board: Board, played: Direction, home: Home | None, least_cost: float
    ) -> GradedMove:
        check_covered(board.size)
        analysis = self._solver.search(board)
        if played not in analysis.values:
            raise ValueError(f"{played} moves nothing on {board!r}")
        top = _top(analysis.values)
        value = top if makes_the_win(board, played) else analysis.values[played]
        move = GradedMove(
            board,
            played,
            played,
            Grade.BEST,
            loss(value, top),
            cost(value, top),
            safety=top,
            value=value,
            goal=analysis.goal,
            horizon=analysis.horizon,
            exact=analysis.exact and played in analysis.solved,
        )
        if _is_as_good(value, analysis) or not (best := hinted_move(board, analysis, home)):
            return move
        grade = list(Grade)[1 + (move.loss >= grades.MISTAKE) + (move.loss >= grades.BLUNDER)]
        move = replace(move, best=best, grade=grade)
        if not move.is_flagged and move.cost < least_cost:
            return move
        cause = main_cause(board, played, best, top - value, recipe_home(board, home))
        return _explained(move, cause, analysis)


def _top(values: dict[Direction, float]) -> float:
    return max(values.values(), default=0.0)


def _is_as_good(value: float, analysis: Analysis) -> bool:
    """Tell whether a value is about as good as the best, and below none that is solved."""
    solved = max((analysis.values[way] for way in analysis.solved), default=0)
    return value >= solved - grades.EQUAL and not is_worse(value, _top(analysis.values))


def _explained(move: GradedMove, cause: Cause, analysis: Analysis) -> GradedMove:
    values, why = analysis.values, cause.reason
    second = max(values[way] for way in values if way != move.best)
    good = [
        it for it in values if _is_as_good(values[it], analysis) or makes_the_win(move.board, it)
    ]
    lines, lead = lines_of(move.board, cause, analysis), cost(second, values[move.best])
    return replace(move, reason=str(why), why=why, lines=lines, accepted=tuple(good), lead=lead)
