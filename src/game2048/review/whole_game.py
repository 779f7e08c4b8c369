"""Review a whole game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from game2048.look.notebook import board_html, section
from game2048.review import story
from game2048.review.grading import GradedMove, Reviewer, check_covered
from game2048.rules.game import Game


@dataclass(frozen=True)
class Review:
    score: int
    moves: tuple[GradedMove, ...] = field(repr=False)
    turning_point: int | None = None
    """In a lost game, the index of the last move at which it was still healthy."""
    times: tuple[int | None, ...] = field(default=(), repr=False)
    """How many milliseconds each move took, where that is known."""

    @property
    def key_moments(self) -> tuple[int, ...]:
        """Indexes into `moves`, in order: the few that are most worth a look."""
        return story.key_moments(self.moves, self.turning_point)

    @property
    def lesson(self) -> story.Lesson:
        """The kind of mistake that cost most. `str` gives it in words, with what to do instead."""
        return story.lesson(self.moves, self.times)

    def summary(self) -> dict[str, Any]:
        """The review, ready for JSON. It counts moves from 1."""
        return {
            "score": self.score,
            "lesson": str(self.lesson),
            "lesson_kind": self.lesson.kind,
            "key_moments": [index + 1 for index in self.key_moments],
            "turning_point": None if self.turning_point is None else self.turning_point + 1,
            "moves": [_move_summary(move) for move in self.moves],
        }

    def _repr_html_(self) -> str:
        moments = (_move_html(index + 1, self.moves[index]) for index in self.key_moments)
        return section(f"{self.score:,} points.", str(self.lesson), {}) + "".join(moments)


def _move_html(number: int, move: GradedMove) -> str:
    boards = {"Before": board_html(move.board.rows)}
    for name, line in zip(("Played", "Better"), move.lines or (), strict=False):
        way = line.steps[0].direction
        slid = move.board.slide(way)[0]
        boards[f"{name}: {way}"] = board_html(slid.rows, line.marked + line.spawns)
    return section(f"Move {number:,}.", move.reason or "", boards)


def _move_summary(move: GradedMove) -> dict[str, Any]:
    names = ("played", "best", "grade", "loss", "safety", "reason")
    fields = {"board": move.board.code} | {name: getattr(move, name) for name in names}
    if move.why:
        fields |= {"kind": move.kind, "why": {"code": move.why.code} | move.why.values}
    if move.lines:
        fields["lines"] = {"played": move.lines[0].summary(), "best": move.lines[1].summary()}
    return fields


def review(
    game: Game, reviewer: Reviewer | None = None, progress: Callable[[int], None] | None = None
) -> Review:
    """Grade every move of a game. `progress` gets the number graded so far."""
    if not isinstance(game, Game):
        raise TypeError("review takes a Game: see records.loads")
    check_covered(game.size)
    reviewer, board = reviewer or Reviewer(), game.start
    moves = []
    for turn in game.turns:
        moves.append(reviewer.grade(board, turn.direction))
        board = turn.board
        if progress:
            progress(len(moves))
    for index in story.second_looks(moves, game.is_over):
        moves[index] = reviewer.examine(moves[index].board, moves[index].played)
    turning = None
    if game.is_over and (found := story.turning_point(moves)):
        turning, why = found
        if why:
            moves[turning] = replace(moves[turning], why=why, reason=str(why))
    return Review(game.score, tuple(moves), turning, tuple(turn.ms for turn in game.turns))
