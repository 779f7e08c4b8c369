"""Explain one move beside a better one, with a line for each. Twin: `explaining.js`."""

from dataclasses import dataclass
from typing import Any

from game2048.advice.causes import Cause
from game2048.advice.grades import LINE_MOVES
from game2048.engine import Analysis, Step
from game2048.rules.board import Board


@dataclass(frozen=True, slots=True)
class Line:
    """How a move plays out. Cells are those of the board after its first slide."""

    steps: tuple[Step, ...]
    marked: tuple[int, ...]
    """The cells that the reason is about."""
    spawns: tuple[int, ...]
    """The empty cells that the reason means by "a new tile here"."""

    def summary(self) -> dict[str, Any]:
        steps = [[way, spawn and list(spawn)] for way, spawn in self.steps]
        return {"steps": steps, "marked": list(self.marked), "spawns": list(self.spawns)}


def lines_of(board: Board, cause: Cause, analysis: Analysis) -> tuple[Line, Line]:
    """Return the lines of the move played and of the better one: the cause's, or the solver's."""
    played, best = (analysis.lines[cause.reason.values[name]] for name in ("played", "best"))
    worse = tuple(Step(*step) for step in cause.opening or played)[:LINE_MOVES]
    better = best[:LINE_MOVES]
    for direction, spawn in better:
        board = board.slide(direction)[0]
        board = board.place(*spawn) if spawn else board
    # Lines use the worst new tiles. Drop one that ends the game, or the better move would look bad.
    if board.is_over:
        better = (*better[:-1], Step(better[-1].direction, None))
    return Line(worse, cause.marked[0], cause.spawns), Line(better, cause.marked[1], ())
