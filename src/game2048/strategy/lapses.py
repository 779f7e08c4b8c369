"""How a move breaks a rule, and what shows it on the board. Twin: `lapses.js`."""

from __future__ import annotations

from typing import Any, NamedTuple

from game2048.rules.board import Board, Direction
from game2048.strategy.home import Home
from game2048.strategy.recipe import (
    SNAKE,
    best_snake,
    deadly_tiles,
    is_home,
    lone_gap,
    snake_of,
)

# Past the home edge, a tile below this rank is not worth a word about the snake.
SNAKE_RANK = 3


class Lapse(NamedTuple):
    rule: str
    step: str
    """The part of the rule that was broken: a key of `STEPS`."""
    code: str
    """A key of `SENTENCES`, which `values` fill in."""
    values: dict[str, Any]
    cells: tuple[int, int]
    """The cell to look at after the move played, and after the better one."""
    is_clear: bool = True
    """The boards after the two slides make the point by themselves."""


def lapse_of(
    board: Board, played: Direction, better: Direction, rule: str, home: Home
) -> Lapse | None:
    """Describe how `played` falls short of `better` by `rule`, or return None for a trifle."""
    (worse, points), (good, more_points) = board.slide(played), board.slide(better)
    if rule == "home":
        lapse = _from_home(board, worse, good, home)
    elif rule in ("gap", "alive"):
        lapse = _into_trap(worse, good, rule, home)
    elif found := _off_the_snake(board, worse, good, rule, home):
        # Beside a larger merge, a better snake would look like the worse move.
        lapse = found._replace(is_clear=found.is_clear and points <= more_points)
    else:
        return None
    return lapse._replace(values={"played": played, "best": better} | lapse.values)


def _from_home(board: Board, worse: Board, good: Board, home: Home) -> Lapse:
    corner, top = home.cells[12], max(worse.ranks)
    values = {"tile": good.largest_tile, "corner": home.words["corner"], "edge": home.words["edge"]}
    if is_home(worse, home):
        holes = [cell for cell in home.cells[12:] if good.ranks[cell] and not worse.ranks[cell]]
        cell = holes[0] if holes else corner
        return Lapse("home", "lift", "lifts", values, (cell, cell), bool(holes))
    is_same_tile = top == max(good.ranks)
    has_left = is_same_tile and is_home(board, home) and top == max(board.ranks)
    step, code = ("leave", "leaves") if has_left else ("return", "strays")
    # A largest tile in another corner would look just as good.
    is_adrift = all(worse.ranks[cell] < top for cell in (0, 3, 12, 15))
    cells = worse.ranks.index(top), corner
    return Lapse("home", step, code, values, cells, is_same_tile and is_adrift)


def _into_trap(worse: Board, good: Board, rule: str, home: Home) -> Lapse:
    gap = lone_gap(worse, home)
    assert gap is not None
    cells = gap, good.empty_cells[-1]
    if rule == "alive":
        return Lapse(rule, "gamble", "gambles", {"tile": deadly_tiles(worse)[0]}, cells)
    up = Direction(home.words["up"])
    for tile in (2, 4):
        if worse.place(gap, tile).legal_moves == (up,):
            return Lapse(rule, "trap", "boxes", {"tile": tile, "reply": up}, cells)
    return Lapse(rule, "trap", "narrows", {}, cells, is_clear=False)


def _off_the_snake(board: Board, worse: Board, good: Board, rule: str, home: Home) -> Lapse | None:
    poor_now, rich_now = snake_of(worse, home), snake_of(good, home)
    poor, rich, reply = poor_now, rich_now, None
    if rule == "snake":
        poor, (rich, reply) = best_snake(worse, home)[0], best_snake(good, home)
    at = next(at for at in range(len(SNAKE)) if poor[at] != rich[at])
    if at >= 4 and rich[at] < SNAKE_RANK:
        return None
    cell = home.cells[SNAKE[at]]
    step = "wait" if rule == "now" else "wind" if at >= 4 else "grow" if poor[at] else "fill"
    values = {"tile": 2 ** rich[at], "edge": home.words["edge"], "row": at // 4}
    if rich_now[: at + 1] != rich[: at + 1] or poor_now[:at] != rich[:at]:
        code = "readies" if reply and rich_now[at] != rich[at] else "holds"
        values |= {"reply": reply} if code == "readies" else {}
        return Lapse(rule, step, code, values, (cell, cell), is_clear=False)
    code = "delays" if rule == "now" else "holds" if board.ranks[cell] == rich[at] else "feeds"
    # A tile larger than the one before it would show a snake out of order.
    return Lapse(rule, step, code, values, (cell, cell), not at or rich[at] <= rich[at - 1])
