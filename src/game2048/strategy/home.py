"""Where a player builds: a corner, and one of its two edges. Twin: `home.js`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from game2048.rules.board import LINES, Board, Direction

# Until there is a tile of this rank, play shows neither a home nor a habit.
FIRST_RANK = 4
# What a tile counts for in each cell of a home's edge, from the corner on.
EDGE_WEIGHTS = (8, 4, 3, 2)
# Most players build along a row, so a column has to hold this much more to be taken for the edge.
ROW_BIAS = 1.1

_SIDES = {"bottom": Direction.DOWN, "top": Direction.UP}
_ENDS = {"left": Direction.LEFT, "right": Direction.RIGHT}
_OPPOSITE = dict(zip(Direction, ("down", "left", "up", "right"), strict=True))


class Home(NamedTuple):
    """A turn or mirror of the recipe, which is written for the bottom row, from the left."""

    name: str
    """The edge and then its end, as in `bottom-left` or `left-bottom`."""
    cells: tuple[int, ...]
    """Where each cell of the written recipe lies on this player's board."""
    words: dict[str, str]
    """This player's `corner` and `edge`, and direction for `up`, `right`, `down` and `left`."""


def _home(edge: str, end: str) -> Home:
    down, left = ((_SIDES | _ENDS)[side] for side in (edge, end))
    columns = LINES[down] if end in ("left", "top") else LINES[down][::-1]
    is_row = edge in _SIDES
    words = {
        "corner": f"{edge} {end}" if is_row else f"{end} {edge}",
        "edge": f"{edge} {'row' if is_row else 'column'}",
        "up": _OPPOSITE[down],
        "right": _OPPOSITE[left],
        "down": down.value,
        "left": left.value,
    }
    cells = tuple(column[depth] for depth in (3, 2, 1, 0) for column in columns)
    return Home(f"{edge}-{end}", cells, words)


HOMES = (
    *(_home(side, end) for side in _SIDES for end in _ENDS),
    *(_home(end, side) for side in _SIDES for end in _ENDS),
)


def home_of(boards: Iterable[Board]) -> Home:
    """Return the home whose edge held the largest tiles on these 4×4 boards, or else the first."""
    grown = [board.ranks for board in boards if max(board.ranks) >= FIRST_RANK]

    def weight(home: Home) -> float:
        edge = zip(EDGE_WEIGHTS, home.cells[12:], strict=True)
        total = sum(share * ranks[cell] ** 2 for share, cell in edge for ranks in grown)
        return total * ROW_BIAS if home.words["edge"].endswith("row") else total

    return max(HOMES, key=weight)
