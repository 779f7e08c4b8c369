"""The tips that a model player can follow. To add one, write a rule here with `@_tip` above it.

A rule gives a move points. A player weighs them against its own taste, also when it looks ahead.
A `strict` tip overrules the player instead. Every tip takes the bottom left as its home corner.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from game2048.engine.boards.packed import DOWN, LEFT, RIGHT, UP, empty_count, rank_at, top_rank
from game2048.engine.jit import inline
from game2048.lab.players.model import Move, Rule
from game2048.lab.results.statistics import Verdict

_SNAKE = (12, 13, 14, 15, 11, 10, 9, 8)


@dataclass(frozen=True)
class Tip:
    """A named rule, and the words and board that explain it."""

    name: str
    rule: Rule
    title: str = ""
    claim: str = ""
    method: str = ""
    board: str = ""
    """A board that shows the tip, and `marked` the cells to look at."""
    marked: tuple[int, ...] = ()
    usual_advice: Verdict = Verdict.HELPS
    strict: bool = False
    looks_further: bool = False
    """Also look one move further on tight boards."""


TIPS: dict[str, Tip] = {}


def _tip(title: str, **about: Any) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        name = rule.__name__.replace("_", "-")
        TIPS[name] = Tip(name, rule, title, method=rule.__doc__ or "", **about)
        return rule

    return register


def no_preference(move: Move) -> float:
    return 0


@_tip(
    "Keep the largest tile in a corner",
    claim="In a corner your largest tile is out of the way, and the rest can grow toward it.",
    board="0 0 2 0 / 4 0 0 0 / 16 8 2 0 / 512 64 8 4",
    marked=(12,),
)
def corner(move: Move) -> float:
    """A point while the largest tile is in the bottom left corner."""
    return rank_at(move.slid, 12) == top_rank(move.slid)


@_tip(
    "Live on two directions",
    claim="Moving every which way dislodges your largest tile. Use two keys, and a third if stuck.",
    board="0 0 0 0 / 4 2 0 0 / 32 8 4 0 / 128 64 16 2",
    marked=(8, 12, 13),
)
def two_directions(move: Move) -> float:
    """A point for left or down, half a point for right, and none for up."""
    return 0.0 if move.direction == UP else 0.5 if move.direction == RIGHT else 1.0


@_tip(
    "Never press the fourth direction",
    claim="One move away from your edge lets a small tile in behind the large ones.",
    board="4 8 2 4 / 16 32 8 0 / 256 64 0 0 / 2 0 0 0",
    marked=(8, 12),
    strict=True,
)
def no_fourth_direction(move: Move) -> float:
    """Plays up only when nothing else moves."""
    return move.direction != UP


@_tip(
    "Keep the anchor row full",
    claim="A full bottom row cannot shift, so left and right are both safe.",
    board="0 0 0 0 / 0 2 0 0 / 4 8 2 0 / 256 128 32 16",
    marked=(12, 13, 14, 15),
)
def anchor_row(move: Move) -> float:
    """A point while the bottom row is full."""
    return empty_count(move.slid >> 48) == 12


@_tip(
    "Build a snake",
    claim="Line your tiles up in falling order, winding from the corner, and they merge in a run.",
    board="0 0 0 0 / 2 0 0 0 / 2 4 8 16 / 256 128 64 32",
    marked=(9, 10, 11, 12, 13, 14, 15),
)
def snake(move: Move) -> float:
    """A point for each tile, from 8 up, in a falling chain that starts with the largest tile in
    the corner, runs along the bottom row and turns back along the next."""
    length, limit = 0, top_rank(move.slid)
    if rank_at(move.slid, 12) == limit:
        for cell in _SNAKE:
            rank = rank_at(move.slid, cell)
            if not 3 <= rank <= limit:
                break
            length, limit = length + 1, rank
    return length


@inline
def _is_stranded(board: int, cell: int, doublings: int) -> bool:
    rank = rank_at(board, cell)
    for other in (cell - 4, cell + 4, cell - 1, cell + 1):
        is_beside = 0 <= other < 16 and (other // 4 == cell // 4 or other % 4 == cell % 4)
        if is_beside and rank_at(board, other) < rank + doublings:
            return False
    return rank > 0


@inline
def count_stranded(board: int, doublings: int) -> int:
    """The tiles whose neighbours are all larger by at least so many doublings."""
    stranded = 0
    for cell in range(16):
        stranded += _is_stranded(board, cell, doublings)
    return stranded


@_tip(
    "Do not strand a small tile",
    claim="A small tile walled in by large ones cannot merge, and wastes its cell.",
    board="0 0 0 0 / 4 0 2 0 / 16 64 4 0 / 256 2 128 8",
    marked=(13,),
)
def no_stranding(move: Move) -> float:
    """A point off for each tile walled in by ones at least four times as large."""
    return -count_stranded(move.slid, 2)


@_tip(
    "Slow down when the board is tight",
    claim="Games are lost with two or three cells free. That is when thinking pays.",
    board="0 0 4 2 / 2 8 16 4 / 16 64 8 2 / 512 128 32 16",
    marked=(0, 1),
    looks_further=True,
)
def slow_down(move: Move) -> float:
    """Looks one move further when three or fewer cells are empty. It is compared with looking
    further just as often, on turns chosen at random."""
    return 0


@_tip(
    "Take every merge",
    claim="Merging at every chance is said to be a mistake, as it breaks the board’s order.",
    board="0 0 0 0 / 0 0 0 0 / 8 4 2 0 / 256 32 2 0",
    marked=(10, 14),
    usual_advice=Verdict.HURTS,
    strict=True,
)
def every_merge(move: Move) -> float:
    """Plays a move that merges something, when there is one."""
    return empty_count(move.slid) > empty_count(move.board)


@_tip(
    "Keep as many cells empty as you can",
    claim="Empty cells are room to move, so choose the move that frees the most.",
    board="0 0 0 0 / 2 2 0 0 / 8 8 4 0 / 64 16 4 0",
    marked=(4, 5, 8, 9),
)
def most_empty(move: Move) -> float:
    """A point for each empty cell."""
    return empty_count(move.slid)


@_tip(
    "Play the opening carelessly",
    claim="The first moves are said not to matter: press anything, and tidy up later.",
    board="2 0 4 0 / 0 16 2 0 / 4 32 8 0 / 0 2 0 4",
    marked=(9,),
    usual_advice=Verdict.UNCLEAR,
    strict=True,
)
def careless_opening(move: Move) -> float:
    """Plays at random until it has a 64."""
    return move.luck >> 16 if top_rank(move.board) < 6 else 0


@_tip(
    "Spam two keys",
    claim="Hammer left and down in turn, and the tiles are said to sort themselves.",
    board="2 0 0 0 / 8 4 0 0 / 16 8 2 0 / 64 32 8 4",
    marked=(12, 13, 8),
    strict=True,
)
def spam(move: Move) -> float:
    """Presses left and down in turn. It chooses for itself only when both are blocked."""
    if move.direction in (LEFT, DOWN):
        return 1 if move.direction == move.previous else 2
    return 0


@_tip(
    "Cycle all four keys",
    claim="Going round and round is said to stir the tiles together without any thought.",
    board="2 4 2 0 / 8 64 16 0 / 4 32 8 2 / 0 2 4 0",
    marked=(5, 6, 9, 10),
    strict=True,
)
def cycle(move: Move) -> float:
    """Presses left, up, right and down in turn."""
    return -((move.direction - move.previous - 1) % 4)
