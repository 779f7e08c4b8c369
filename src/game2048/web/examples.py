"""What the rules page shows, worked out by the rules themselves."""

from typing import NamedTuple

from game2048.rules.board import MAX_RANK, Board
from game2048.rules.spawn import FOUR_BELOW


class Slide(NamedTuple):
    before: Board
    direction: str
    after: Board
    points: int


class Rung(NamedTuple):
    tile: int
    points: int
    moves: int


def slide(rows: str, direction: str) -> Slide:
    """Return a slide of a 4×4 board, whose lower rows may be left out if they are empty."""
    before = Board.parse(rows + " / 0 0 0 0" * (3 - rows.count("/")))
    return Slide(before, direction, *before.slide(direction))


def ladder() -> list[Rung]:
    """Return each tile, the points for building it from 2s, and about how many moves it takes."""
    mean_spawn = 2 + 2 * FOUR_BELOW / 2**32
    rungs = [Rung(2, 0, 0)]
    while len(rungs) < MAX_RANK:
        half = rungs[-1]
        merge = slide(f"{half.tile} {half.tile} 0 0", "left")
        tile = merge.after.largest_tile
        rungs.append(Rung(tile, 2 * half.points + merge.points, round(tile / mean_spawn)))
    return rungs
