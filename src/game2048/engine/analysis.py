"""What a search is asked, and what it answers. Twin: the types in `solver.js`."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from typing import NamedTuple

from game2048.rules.board import Direction
from game2048.rules.spawn import Spawn
from game2048.search_plan import FEWEST_NODES, MAX_DEPTH, MOST_NODES


@dataclass(frozen=True, slots=True)
class Limit:
    """How far to search. With neither field, the depth follows the danger, as for Hint."""

    depth: int | None = None
    """Search every line for this many of the player's own moves."""
    nodes: int | None = None
    """Look at no more positions than this."""

    def __post_init__(self) -> None:
        ranges = {"depth": (1, MAX_DEPTH), "nodes": (FEWEST_NODES, MOST_NODES)}
        for name, (low, high) in ranges.items():
            value = getattr(self, name)
            if value is not None and not low <= operator.index(value) <= high:
                raise ValueError(f"{name} must be from {low:,} to {high:,}, not {value}")


class Step(NamedTuple):
    direction: Direction
    spawn: Spawn | None
    """The new tile that carries the most risk, or None where the search stopped."""


@dataclass(frozen=True, slots=True)
class Analysis:
    values: dict[Direction, float]
    """Each legal direction's chance, 0 to 1, of not dying soon. The best is first."""
    depth: int
    """The player's own moves in the longest line searched."""
    nodes: int
    exact: bool
    """The values are those of a solved endgame, and not estimates."""
    lines: dict[Direction, tuple[Step, ...]]
    """For each legal direction, the best play against the most dangerous likely tiles."""

    @property
    def best(self) -> Direction | None:
        """The best direction, or None when the game is over."""
        return next(iter(self.values), None)

    @property
    def line(self) -> tuple[Step, ...]:
        """The line that begins with the best direction."""
        return self.lines[self.best] if self.best else ()
