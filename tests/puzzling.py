"""Puzzles in the form that the browser reads."""

import json

import claims

from game2048 import Board, Size
from game2048.advice import Reason
from game2048.data.shipped import DATA
from game2048.engine import Step
from game2048.review import Line
from game2048.rules.board import DIRECTIONS
from game2048.rules.spawn import Spawn

STARTERS = json.loads((DATA / "puzzles.json").read_text())["puzzles"]


def board_of(puzzle):
    size = next(size for size in Size if size.cells == len(puzzle["board"]))
    return Board.parse(puzzle["board"], size=size)


def line_of(line):
    steps = [
        Step(DIRECTIONS[step["direction"]], Spawn(**step["spawn"]) if "spawn" in step else None)
        for step in line["steps"]
    ]
    return Line(tuple(steps), tuple(line["marked"]), tuple(line["spawns"]))


def check_reasons(puzzle):
    """Raise unless each of a puzzle's reasons is true of its board."""
    board, best = board_of(puzzle), DIRECTIONS[puzzle["best"]]
    for mistake in puzzle["mistakes"]:
        lines = tuple(map(line_of, mistake["lines"]))
        here = {divmod(cell, board.size.columns) for cell in lines[0].spawns}
        facts = claims.Claims(board.rows, DIRECTIONS[mistake["played"]], best, here, lines)
        facts.check(str(Reason(**mistake["why"])))
