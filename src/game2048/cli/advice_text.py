"""Hints and reviews, as boards and sentences for the terminal."""

from collections import Counter
from itertools import zip_longest
from textwrap import fill

from game2048.advice import Reason
from game2048.engine import Analysis
from game2048.review import Grade, Line, Review
from game2048.rules.board import Board

_WIDTH = 80


def hint_text(board: Board, analysis: Analysis, reason: Reason) -> str:
    """The first line is the direction alone, for scripts."""
    lines = [analysis.best or "No move: the game is over."]
    lines += [f"  {way:<5} {value:9.4%} safe" for way, value in analysis.values.items()]
    lines += [str(reason)] if analysis.best else []
    return "\n".join([*lines, "", *_side_by_side([_picture("The board as read", board)])])


def review_text(review: Review) -> str:
    counts = Counter(move.grade for move in review.moves)
    tally = ", ".join(f"{grade} {counts[grade]:,}" for grade in Grade)
    lines = [f"{review.score:,} points in {len(review.moves):,} moves ({tally})"]
    lines += ["", fill(str(review.lesson), _WIDTH)]
    for index in review.key_moments:
        move = review.moves[index]
        label = move.grade if move.is_flagged else "slip"
        label = "turning point" if index == review.turning_point else label
        boards = [_picture("Before", move.board)]
        for name, line in zip(("Played", "Better"), move.lines or (), strict=False):
            way = line.steps[0].direction
            boards.append(_picture(f"{name} {way}", move.board.slide(way)[0], line))
        lines += ["", f"Move {index + 1:,}: {label}", fill(move.reason or "", _WIDTH)]
        lines += _side_by_side(boards)
    if any(review.moves[index].lines for index in review.key_moments):
        lines += ["", "* marks the tiles concerned, and ? where the new tile lands."]
    return "\n".join(lines)


def _picture(title: str, board: Board, line: Line | None = None) -> list[str]:
    cells = [str(tile or ".") for tile in board.tiles]
    marks = [" "] * len(cells)
    if line:
        for cell in line.marked:
            marks[cell] = "*"
        for cell in line.spawns:
            cells[cell] = "?"
    width, columns = max(map(len, cells)), board.size.columns
    cells = [cell.rjust(width) + mark for cell, mark in zip(cells, marks, strict=True)]
    return [title, *("".join(cells[at : at + columns]) for at in range(0, len(cells), columns))]


def _side_by_side(blocks: list[list[str]]) -> list[str]:
    widths = [max(map(len, block)) for block in blocks]
    rows = zip_longest(*blocks, fillvalue="")
    return [("  " + "   ".join(map(str.ljust, row, widths))).rstrip() for row in rows]
