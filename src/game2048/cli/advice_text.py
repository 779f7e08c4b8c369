"""Hints and reviews, as boards and sentences for the terminal."""

from collections import Counter
from itertools import zip_longest
from textwrap import fill

from game2048.advice import Hint, chances, chances_title
from game2048.engine import Analysis
from game2048.review import Grade, GradedMove, Line, Review, Stage
from game2048.rules.board import Board
from game2048.strategy import RULES

_WIDTH = 80
_STAGES_NOTE = (
    "Accuracy is the share of your chance of success that your moves kept. Luck is what the new "
    "tiles added to that chance, or took from it."
)


def hint_text(board: Board, analysis: Analysis, hint: Hint) -> str:
    """Return a hint whose first line is the direction alone, for scripts."""
    lines = ["No move: the game is over."]
    if hint.move:
        lines = [hint.move, str(hint.reason), "", f"  {chances_title(analysis)}"]
        lines += [f"  {way:<5} {words}" for way, words in chances(analysis).items()]
    return "\n".join([*lines, "", *_side_by_side([_picture("The board as read", board)])])


def review_text(review: Review, with_stages: bool) -> str:
    lines = [f"{review.score:,} points in {len(review.moves):,} moves ({_mistakes(review)})"]
    lines += ["", fill(review.lesson, _WIDTH)]
    if with_stages and review.stages:
        lines += ["", *_stage_table(review), "", fill(_STAGES_NOTE, _WIDTH)]
    for index in review.key_moments:
        move = review.moves[index]
        label = move.grade if move.is_flagged else "slip"
        label = "turning point" if index == review.turning_point else label
        if review.habit and index in review.examples:
            label = RULES[review.habit.rule]["title"]
        boards = [_picture("Before", move.board)]
        for name, line in zip(("Played", "Better"), move.lines or (), strict=False):
            way = line.steps[0].direction
            boards.append(_picture(f"{name} {way}", move.board.slide(way)[0], line))
        lines += ["", f"Move {index + 1:,}: {label}", fill(move.reason or "", _WIDTH)]
        lines += [_chances(move)] * bool(move.goal) + _side_by_side(boards)
    if review.key_moments:
        lines += ["", "* marks the cells concerned, and ? where the new tile lands."]
    return "\n".join(lines)


def _mistakes(review: Review) -> str:
    counts = Counter(move.grade for move in review.moves)
    return f"mistakes {counts[Grade.MISTAKE]:,}, blunders {counts[Grade.BLUNDER]:,}"


def _stage_table(review: Review) -> list[str]:
    rows = [["Stage", "Moves", "Accuracy", "Luck", "Worst solved endgame"]]
    for stage in review.stages:
        figures = [f"{stage.moves:,}", f"{stage.accuracy:.1%}", f"{stage.luck:+z.0%}"]
        rows.append([_stage_name(stage, review.is_lost), *figures, ""])
        if it := stage.endgame:
            rows[-1][-1] = f"{it.goal} from move {it.first + 1:,}: {it.accuracy:.1%}"
    width = max(len(row[0]) for row in rows)
    return [f"  {a:<{width}} {b:>6} {c:>9} {d:>6}  {e}".rstrip() for a, b, c, d, e in rows]


def _stage_name(stage: Stage, is_lost: bool) -> str:
    name = f"{stage.goal} beside {stage.beside}" if stage.beside else str(stage.goal)
    return name if stage.made else f"{name} ({'lost' if is_lost else 'not yet'})"


def _chances(move: GradedMove) -> str:
    kind = "Solved" if move.exact else "Estimated"
    return f"{kind} chance of making {move.goal}: {move.safety:.2%} fell to {move.value:.2%}."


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
