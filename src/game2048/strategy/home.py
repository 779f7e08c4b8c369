"""Where a player builds: a corner, and one of its two edges. Twin: `home.js`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game2048.rules.board import LINES, Board, Direction
from game2048.rules.game import Game
from game2048.strategy.thresholds import EDGE_WEIGHTS, FIRST_RANK, RECENT_BOARDS, ROW_BIAS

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

    def say(self, text: str, **figures: object) -> str:
        """Fill in a text of the recipe's with this home's words, and any figures."""
        moves = {way.value: self.words[way].title() for way in Direction}
        return text.format_map(self.words | moves | figures)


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


def home_of(boards: Iterable[Board], played: Sequence[Direction] = ()) -> Home:
    """Return the home whose edge held the largest tiles on these 4×4 boards, or else the first.

    Of a corner's two edges, it is the one that the moves `played` leave less often.
    """
    grown = [it.ranks for it in boards if max(it.ranks) >= FIRST_RANK and it.size == "4x4"]
    totals = [sum(ranks[cell] ** 2 for ranks in grown) for cell in range(16)]

    def weight(home: Home) -> float:
        edge = zip(EDGE_WEIGHTS, home.cells[12:], strict=True)
        total = sum(share * totals[cell] for share, cell in edge)
        return total * ROW_BIAS if home.words["edge"].endswith("row") else total

    corner = max(HOMES, key=weight).cells[12]
    edges = [home for home in HOMES if home.cells[12] == corner]
    return max(edges, key=lambda home: (-played.count(home.words["up"]), weight(home)))


def recent_home(game: Game, moves: int | None = None) -> Home:
    """Return the home that Hint takes after so many of a game's moves, or after them all."""
    last = game.move_count if moves is None else moves
    turns = game.turns[max(0, last - RECENT_BOARDS) : last]
    return home_of(
        [turn.board for turn in turns] or [game.start], [turn.direction for turn in turns]
    )
