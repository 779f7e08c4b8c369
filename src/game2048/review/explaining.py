"""Explain one mistake: its reason, and a line for each of the two moves. Twin: `explaining.js`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from game2048.advice import Reason
from game2048.advice.causes import Cause, Showing, main_cause
from game2048.advice.facts import facts_of
from game2048.advice.futures import Future
from game2048.advice.grades import LINE_MOVES
from game2048.engine import Analysis, Limit, Solver, Step
from game2048.rules.board import Board, Direction

_REPLY, _SEQUEL = Limit(depth=2), Limit(depth=3)
# Building a tile up to this explains nothing.
_SMALL = 8


@dataclass(frozen=True, slots=True)
class Line:
    """How a move plays out. Cells are those of the board after its first slide."""

    steps: tuple[Step, ...]
    marked: tuple[int, ...]
    """The tiles that the reason is about."""
    spawns: tuple[int, ...]
    """The empty cells that the reason means by "here"."""

    def summary(self) -> dict[str, Any]:
        steps = [[way, spawn and list(spawn)] for way, spawn in self.steps]
        return {"steps": steps, "marked": list(self.marked), "spawns": list(self.spawns)}


def explain(
    solver: Solver, board: Board, played: Direction, analysis: Analysis
) -> tuple[Reason, tuple[Line, Line]]:
    """Why `played` is worse than the best move, and the lines of the two in that order."""
    best, top = next(iter(analysis.values.items()))
    futures = Future(board, played), Future(board, best)
    for branch in futures[0].branches + futures[1].branches:
        if values := solver.search(branch.board, _REPLY).values:
            branch.reply, value = next(iter(values.items()))
            branch.risk = 1 - value
    cause = main_cause(*futures, top - analysis.values[played])
    lines = (
        _line(solver, board, cause.worse, analysis.lines[played]),
        _short_of_death(board, _line(solver, board, cause.better, analysis.lines[best])),
    )
    if cause.code == "deep":
        cause = _from_lines(board, *lines) or cause
    return Reason(cause.code, {"played": played, "best": best} | cause.values), lines


def _short_of_death(board: Board, line: Line) -> Line:
    """Lines take the worst new tiles, and one that ends the game would belie the better move."""
    if _played_out(board, line.steps).legal_moves:
        return line
    return replace(line, steps=(*line.steps[:-1], Step(line.steps[-1].direction, None)))


def _from_lines(board: Board, worse: Line, better: Line) -> Cause | None:
    """Beyond two moves, a cause is a large tile that only the better line builds."""
    moves = min(len(worse.steps), len(better.steps))
    less, more = (_largest_built(board, line.steps[:moves]) for line in (worse, better))
    return Cause("builds", {"tile": more, "moves": moves}) if more > max(less, _SMALL) else None


def _largest_built(start: Board, steps: Sequence[Step]) -> int:
    facts = facts_of(_played_out(start, steps), start).items()
    return max((2 << it.rank for it, fact in facts if it.name == "merge" and fact.holds), default=0)


def _played_out(board: Board, steps: Sequence[Step]) -> Board:
    for direction, spawn in steps:
        board = board.slide(direction)[0]
        board = board.place(*spawn) if spawn else board
    return board


def _line(solver: Solver, board: Board, showing: Showing, expected: tuple[Step, ...]) -> Line:
    """The moves that show the cause and then the solver's, or else the line that it expected."""
    steps = [Step(*step) for step in showing.opening] or list(expected)
    if showing.opening:
        sequel = solver.search(_played_out(board, steps), _SEQUEL)
        steps += sequel.lines[showing.reply] if showing.reply else sequel.line
    return Line(tuple(steps[:LINE_MOVES]), showing.marked, showing.spawns)
