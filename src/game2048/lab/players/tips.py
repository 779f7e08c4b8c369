"""The usual tips, as rules that give a move points. Each takes the bottom left as its home.

A model player can follow one, as in `club+snake`, and the study tries most of them on the recipe.
"""

from __future__ import annotations

from game2048.engine.boards.packed import DOWN, LEFT, RIGHT, UP, empty_count, rank_at, top_rank
from game2048.engine.jit import inline
from game2048.lab.players.model import Move, Rule

_SNAKE = (12, 13, 14, 15, 11, 10, 9, 8)


def no_preference(move: Move) -> float:
    return 0


def corner(move: Move) -> float:
    """A point while the largest tile is in the bottom left corner."""
    return rank_at(move.slid, 12) == top_rank(move.slid)


def two_directions(move: Move) -> float:
    """A point for left or down, half a point for right, and none for up."""
    return 0.0 if move.direction == UP else 0.5 if move.direction == RIGHT else 1.0


def no_fourth_direction(move: Move) -> float:
    """Plays up only when nothing else moves."""
    return move.direction != UP


def anchor_row(move: Move) -> float:
    """A point while the bottom row is full."""
    return empty_count(move.slid >> 48) == 12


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


def no_stranding(move: Move) -> float:
    """A point off for each tile walled in by ones at least four times as large."""
    return -count_stranded(move.slid, 2)


def every_merge(move: Move) -> float:
    """Plays a move that merges something, when there is one."""
    return empty_count(move.slid) > empty_count(move.board)


def most_empty(move: Move) -> float:
    """A point for each empty cell."""
    return empty_count(move.slid)


def careless_opening(move: Move) -> float:
    """Plays at random until it has a 64."""
    return move.luck >> 16 if top_rank(move.board) < 6 else 0


def spam(move: Move) -> float:
    """Presses left and down in turn. It chooses for itself only when both are blocked."""
    if move.direction in (LEFT, DOWN):
        return 1 if move.direction == move.previous else 2
    return 0


def cycle(move: Move) -> float:
    """Presses left, up, right and down in turn."""
    return -((move.direction - move.previous - 1) % 4)


# A player weighs the first kind against its own taste, and obeys the second.
_WEIGHED = (corner, two_directions, anchor_row, snake, no_stranding, most_empty)
STRICT = (no_fourth_direction, every_merge, careless_opening, spam, cycle)
TIPS: dict[str, Rule] = {rule.__name__.replace("_", "-"): rule for rule in _WEIGHED + STRICT}
