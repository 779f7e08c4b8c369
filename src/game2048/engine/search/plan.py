"""How hard to search. Limits count nodes and never time, so every answer can be repeated."""

from __future__ import annotations

from typing import NamedTuple

from game2048.engine.boards.frame import Frame, frame_of
from game2048.engine.jit import inline

MAX_DEPTH, MOST_EFFORT = 6, 10
# The fewest leave room for a second move on any board.
FEWEST_NODES, MOST_NODES = 1000, 2_000_000
LONGEST_LINE = 16
_USUAL_NODES = 200_000
_LEAST_REACH = 0.002


class Request(NamedTuple):
    """A board's size and a `Limit`, as compiled code takes them. 0 is a limit not set."""

    rows: int
    columns: int
    depth: int
    nodes: int
    effort: int


class Summary(NamedTuple):
    nodes: int
    depth: int
    goal: int
    """The rank that the values are chances of making, or 0 if they are chances of survival."""
    horizon: int
    solved: int
    """A bit for each direction whose value is solved, with up as the lowest."""


class Plan(NamedTuple):
    frame: Frame
    depth: int
    budget: int
    """The most nodes."""
    threshold: float
    """From the third move on, a node is expanded only if its reach is at least this."""
    work: int
    """A layer is grown only if all edges then number at most this × √risk. 0 is no limit."""
    solves: bool
    """Whether tight endgames are solved on the spot."""
    is_thorough: bool
    """Whether the rivals of a solved best move are searched deeply."""


@inline
def plan_for(request: Request) -> Plan:
    """Plan a search of every line to a chosen depth, or else one that follows the danger."""
    rows, columns, depth, nodes, effort = request
    frame = frame_of(rows, columns)
    if depth:
        # Here the budget only guards memory.
        budget = nodes or (_USUAL_NODES if depth <= 3 else MOST_NODES)
        return Plan(frame, depth, budget, 0.0, 0, False, True)
    # On a small board every position is dangerous, and few lines branch.
    work = 900_000 if rows * columns == 16 else 400_000 if rows * columns == 12 else 60_000
    budget = nodes or _USUAL_NODES * effort
    return Plan(
        frame, LONGEST_LINE, budget, _LEAST_REACH / effort, work * effort**2, not nodes, effort > 1
    )
