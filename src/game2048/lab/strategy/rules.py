"""Compiled rules for the study: the five of `game2048.strategy`, and the usual tips.

A rule gives a move a number, and only the order of the numbers counts. Home is the bottom left.
"""

from __future__ import annotations

from collections.abc import Callable

from game2048.engine.boards.packed import UP, empty_bits, empty_count, points, rank_at, slides
from game2048.engine.jit import inline
from game2048.lab.players import tips
from game2048.lab.players.model import Move, Rule
from game2048.strategy.recipe import SNAKE

# The most empty cells of a board that counts as tight.
TIGHT = 3
# Of ten paths that start with a three-by-two block, this one won most.
_BLOCK = (12, 13, 14, 10, 9, 8, 4, 5, 6, 15, 11, 7)

_Worth = Callable[[int], int]


def _along(path: tuple[int, ...]) -> _Worth:
    """Of two boards, the better has the larger tile at the first cell where they differ."""

    def worth(board: int) -> int:
        digits = 0
        for cell in path:
            digits = digits << 4 | rank_at(board, cell)
        return digits

    return inline(worth)


def _now(worth: _Worth) -> Rule:
    return inline(lambda move: worth(move.slid))


def _within_two_slides(worth: _Worth) -> Rule:
    """The second slide is optional, is never up, and comes with no new tile."""

    def rule(move: Move) -> float:
        _, right, down, left = slides(move.slid)
        return max(worth(move.slid), worth(right), worth(down), worth(left))

    return inline(rule)


def _only(rule: Rule, fewest: int, most: int) -> Rule:
    """Apply a rule only to boards with so many empty cells."""
    return inline(lambda move: rule(move) if fewest <= empty_count(move.board) <= most else 0)


@inline
def _can_move(full: int) -> bool:
    up, right, _, _ = slides(full)
    return (up ^ full | right ^ full) != 0


@inline
def _stay_alive(move: Move) -> float:
    """The chance, in tenths, of living through the new tile."""
    if empty_count(move.slid) > 1:
        return 10
    tenths = 0
    for rank, share in ((1, 9), (2, 1)):
        if _can_move(move.slid | rank * empty_bits(move.slid)):
            tenths += share
    return tenths


_corner = inline(tips.corner)


@inline
def _stay_home(move: Move) -> float:
    return move.direction != UP and _corner(move) > 0


@inline
def _mind_the_gap(move: Move) -> float:
    """Nothing for a slide that leaves some top rows empty, or none, and one gap in the rest."""
    empty_rows, gaps = divmod(empty_count(move.slid), 4)
    return gaps != 1 or move.slid & (1 << 16 * empty_rows) - 1 != 0


@inline
def _points_in_two_slides(move: Move) -> float:
    second = max(points(move.slid, UP), points(move.slid, UP + 1))
    return points(move.board, move.direction) + second


@inline
def _unstranded(board: int) -> int:
    return -tips.count_stranded(board, 3)


_feed_the_snake = _within_two_slides(_along(SNAKE))
_AS_THEY_ARE = sorted(tips.TIPS.keys() - {"snake", "no-stranding", "no-fourth-direction"})

RULES: dict[str, Rule] = {
    "alive": _stay_alive,
    "home": _stay_home,
    "gap": _mind_the_gap,
    "snake": _feed_the_snake,
    "now": _now(_along(SNAKE)),
    "snake-when-tight": _only(_feed_the_snake, 0, TIGHT),
    "snake-when-roomy": _only(_feed_the_snake, TIGHT + 1, 16),
    "block": _within_two_slides(_along(_BLOCK)),
    "block-now": _now(_along(_BLOCK)),
    "points": _points_in_two_slides,
    "no-stranding": _within_two_slides(_unstranded),
    "most-empty-when-full": _only(inline(tips.most_empty), 0, 1),
    "never-up": inline(tips.no_fourth_direction),
    **{name: inline(tips.TIPS[name]) for name in _AS_THEY_ARE},
}


def _by_number(rules: list[Rule]) -> Callable[[int, Move], float]:
    """Compiled code cannot index a list of functions, so this builds a tree of branches."""
    if len(rules) == 1:
        (only,) = rules
        return inline(lambda _, move: 1.0 * only(move))
    half = len(rules) // 2
    first, second = _by_number(rules[:half]), _by_number(rules[half:])
    return inline(lambda at, move: first(at, move) if at < half else second(at - half, move))


apply_rule = _by_number(list(RULES.values()))
