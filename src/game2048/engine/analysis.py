"""What the solver is asked, and what it answers."""

from __future__ import annotations

import operator
from dataclasses import dataclass
from typing import NamedTuple

from game2048.engine.search.plan import FEWEST_NODES, MAX_DEPTH, MOST_EFFORT, MOST_NODES
from game2048.rules.board import Direction
from game2048.rules.spawn import Spawn

_RANGES = {"depth": (1, MAX_DEPTH), "nodes": (FEWEST_NODES, MOST_NODES), "effort": (1, MOST_EFFORT)}


@dataclass(frozen=True, slots=True)
class Limit:
    """How far to search. With no field set, the depth follows the danger, as for Hint."""

    depth: int | None = None
    """Search every line for this many of the player's own moves."""
    nodes: int | None = None
    """Look at no more positions than this."""
    effort: int = 1
    """Think deeper than Hint does, with up to this many times its positions."""

    def __post_init__(self) -> None:
        for name, (low, high) in _RANGES.items():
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
    """Each legal direction's chance, best first: of making `goal`, or else of lasting `horizon`."""
    goal: int | None
    """The tile to make, in an endgame."""
    horizon: int
    """How many moves a value looks ahead, where there is no goal."""
    solved: frozenset[Direction]
    """The directions whose values are exact if the large tiles stay still. Others estimate."""
    depth: int
    """The player's own moves in the longest line searched."""
    nodes: int
    lines: dict[Direction, tuple[Step, ...]]
    """For each legal direction, the best play against the most dangerous likely tiles."""

    @property
    def best(self) -> Direction | None:
        """The best direction, or None when the game is over."""
        return next(iter(self.values), None)

    @property
    def exact(self) -> bool:
        """Whether the best direction's value is solved."""
        return self.best in self.solved

    @property
    def line(self) -> tuple[Step, ...]:
        """The line that begins with the best direction."""
        return self.lines[self.best] if self.best else ()
