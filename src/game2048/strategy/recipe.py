"""The five rules. Each gives a slide a worth, and keeps the directions worth most.

Twin: `recipe.js`. The lab has them compiled too, for its study.
"""

from collections.abc import Callable, Collection
from typing import Any

from game2048.rules.board import DIRECTIONS, Board, Direction
from game2048.strategy.home import Home

# Which rule gives way to which. They are taught in another order, that of `RULES`.
PRIORITY = ("alive", "home", "gap", "snake", "now")
SNAKE = (12, 13, 14, 15, 11, 10, 9, 8, 4, 5, 6, 7)

Snake = list[int]


def snake_of(board: Board, home: Home) -> Snake:
    """Return the ranks along the snake. Of two such lists, the greater is the better snake."""
    return [board.ranks[home.cells[cell]] for cell in SNAKE]


def best_snake(slid: Board, home: Home) -> tuple[Snake, Direction | None]:
    """Return the best snake that a slide allows, and the second slide that it takes, if any."""
    seconds = [Direction(home.words[way]) for way in ("left", "down", "right")]
    options = [(snake_of(slid.slide(way)[0], home), way) for way in seconds]
    return max([(snake_of(slid, home), None), *options], key=lambda option: option[0])


def is_home(board: Board, home: Home) -> bool:
    return board.ranks[home.cells[12]] == max(board.ranks)


def deadly_tiles(slid: Board) -> list[int]:
    """Return the new tiles that would end the game."""
    free = slid.empty_cells
    return [tile for tile in (2, 4) if len(free) == 1 and slid.place(free[0], tile).is_over]


def lone_gap(slid: Board, home: Home) -> int | None:
    """Return the only empty cell from the row of the topmost tile down, if there is just one."""
    top = next(at for at, cell in enumerate(home.cells) if slid.ranks[cell]) // 4
    gaps = [cell for cell in home.cells[4 * top :] if not slid.ranks[cell]]
    return gaps[0] if len(gaps) == 1 else None


_WORTH: dict[str, Callable[[Board, Direction, Home], Any]] = {
    "alive": lambda slid, way, home: -sum(9 if tile == 2 else 1 for tile in deadly_tiles(slid)),
    "home": lambda slid, way, home: way != home.words["up"] and is_home(slid, home),
    "gap": lambda slid, way, home: lone_gap(slid, home) is None,
    "snake": lambda slid, way, home: best_snake(slid, home)[0],
    "now": lambda slid, way, home: snake_of(slid, home),
}


def crossed_out(
    board: Board, home: Home, rules: Collection[str] = PRIORITY
) -> dict[Direction, str]:
    """Return each legal direction that `rules` reject, with its rule, in the order of rejection."""
    left = {way: slid for way in DIRECTIONS if (slid := board.slide(way)[0]) != board}
    out: dict[Direction, str] = {}
    for rule in PRIORITY:
        if rule in rules and len(left) > 1:
            worth = {way: _WORTH[rule](slid, way, home) for way, slid in left.items()}
            out |= {way: rule for way in left if worth[way] < max(worth.values())}
            left = {way: slid for way, slid in left.items() if way not in out}
    return out


def allowed(board: Board, home: Home, rules: Collection[str] = PRIORITY) -> list[Direction]:
    """Return the legal directions that pass `rules`."""
    out = crossed_out(board, home, rules)
    return [way for way in board.legal_moves if way not in out]
