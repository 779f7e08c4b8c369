"""How a move breaks a rule, and what shows it on the board. Twin: `lapses.js`."""

from typing import Any, NamedTuple

from game2048.rules.board import Board, Direction
from game2048.strategy.home import Home
from game2048.strategy.recipe import (
    PRIORITY,
    SNAKE,
    best_snake,
    crossed_out,
    deadly_tiles,
    is_home,
    lone_gap,
    snake_of,
)
from game2048.strategy.thresholds import GRAVE_TILE, SNAKE_RANK


class Lapse(NamedTuple):
    rule: str
    step: str | None
    """The part of the rule that was broken, a key of `STEPS`. None if too slight to count."""
    code: str
    """A key of `SENTENCES`, which `values` fill in."""
    values: dict[str, Any]
    cells: tuple[int, int]
    """The cell to look at after the move played, and after the better one."""
    is_clear: bool = True
    """The boards after the two slides make the point by themselves."""

    @property
    def is_grave(self) -> bool:
        """Tell whether this one lapse can cost the game."""
        is_large = self.values.get("tile", 0) >= GRAVE_TILE
        return self.code in ("boxes", "gambles") or (self.code == "leaves" and is_large)


def lapse_of(board: Board, played: Direction, better: Direction, rule: str, home: Home) -> Lapse:
    """Describe how `played`, which `rule` crosses out, falls short of a move that it leaves."""
    (worse, points), (good, more_points) = board.slide(played), board.slide(better)
    if rule == "home":
        lapse = _from_home(board, worse, good, home)
    elif rule in ("gap", "alive"):
        lapse = _into_trap(worse, rule, home)
    else:
        lapse = _off_the_snake(board, worse, good, rule, home)
        # Beside a larger merge, a better snake would look like the worse move.
        lapse = lapse._replace(is_clear=lapse.is_clear and points <= more_points)
    return lapse._replace(values={"played": played, "best": better} | lapse.values)


def lapse_beside(board: Board, played: Direction, other: Direction, home: Home) -> Lapse | None:
    """Return the lapse of `played`, if it breaks a rule that `other` keeps."""
    out = crossed_out(board, home)
    if played in out and (
        other not in out or PRIORITY.index(out[other]) > PRIORITY.index(out[played])
    ):
        return lapse_of(board, played, other, out[played], home)
    return None


def _from_home(board: Board, worse: Board, good: Board, home: Home) -> Lapse:
    corner, top = home.cells[12], max(worse.ranks)
    values = {"tile": good.largest_tile, "corner": home.words["corner"]}
    if is_home(worse, home):
        holes = [cell for cell in home.cells[12:] if good.ranks[cell] and not worse.ranks[cell]]
        cell = holes[0] if holes else corner
        return Lapse("home", "lift", "lifts", values, (cell, cell), bool(holes))
    is_same_tile = top == max(good.ranks)
    has_left = is_same_tile and is_home(board, home) and top == max(board.ranks)
    step, code = ("leave", "leaves") if has_left else ("return", "strays")
    if is_home(board, home) and top > max(good.ranks):
        code = "outgrows"
    # A largest tile in another corner would look just as good.
    is_adrift = all(worse.ranks[cell] < top for cell in (0, 3, 12, 15))
    cells = worse.ranks.index(top), corner
    return Lapse("home", step, code, values, cells, is_same_tile and is_adrift)


def _into_trap(worse: Board, rule: str, home: Home) -> Lapse:
    gap = lone_gap(worse, home)
    assert gap is not None
    cells = gap, gap
    if rule == "alive":
        return Lapse(rule, "gamble", "gambles", {"tile": deadly_tiles(worse)[0]}, cells)
    up = Direction(home.words["up"])
    for tile in (2, 4):
        if worse.place(gap, tile).legal_moves == (up,):
            return Lapse(rule, "trap", "boxes", {"tile": tile, "reply": up}, cells)
    return Lapse(rule, "trap", "narrows", {}, cells, is_clear=False)


def _off_the_snake(board: Board, worse: Board, good: Board, rule: str, home: Home) -> Lapse:
    poor_now, rich_now = snake_of(worse, home), snake_of(good, home)
    poor, rich, reply = poor_now, rich_now, None
    if rule == "snake":
        poor, (rich, reply) = best_snake(worse, home)[0], best_snake(good, home)
    at = next(at for at in range(len(SNAKE)) if poor[at] != rich[at])
    step = "wait" if rule == "now" else "wind" if at >= 4 else "grow" if poor[at] else "fill"
    cell, row = home.cells[SNAKE[at]], at // 4
    values = {"tile": 2 ** rich[at], "edge": home.words["edge"], "row": row}
    if rich_now[at] == rich[at] > poor_now[at]:
        code = "holds" if board.ranks[cell] == rich[at] else "delays" if rule == "now" else "feeds"
    elif reply and rich_now[at] != rich[at]:
        code, values = "readies", values | {"reply": reply}
    else:
        code = "orders"
    is_at_once = rich_now[: at + 1] == rich[: at + 1] and poor_now[:at] == rich[:at]
    # A tile larger than the one before it would show a snake out of order.
    is_clear = is_at_once and (not at or rich[at] <= rich[at - 1])
    is_trifle = row and rich[at] < SNAKE_RANK
    return Lapse(rule, None if is_trifle else step, code, values, (cell, cell), is_clear)
