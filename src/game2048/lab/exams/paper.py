"""The exam's positions, with each direction's value. `scripts/make_exam.py` makes their file."""

import json
from functools import cache
from typing import Any

import numpy as np

from game2048.data.shipped import DATA
from game2048.rules.board import DIRECTIONS, Board, Direction
from game2048.strategy.home import HOMES, Home

VERSION = 1
USUAL_HOME = "bottom-left"


class Paper:
    """The positions, turned so that their large tiles lie toward `home`.

    The arrays have a row for each position and a column for each of `ways`. Columns do not turn
    with the boards, so answers from different homes can be compared.
    """

    def __init__(self, header: dict[str, Any], positions: list[dict[str, Any]], home: Home) -> None:
        self.version: int = header["version"]
        self.standings: dict[str, float] = header["standings"]
        self.home = home.name
        self.ways = [Direction(home.words[way]) for way in DIRECTIONS]
        self.ids = [f"v{self.version}/{home.name}/{at + 1}" for at in range(len(positions))]
        self.boards = [_turned(Board.parse(it["board"]), home) for it in positions]
        self.stages = np.array([it["stage"] for it in positions])
        self.kinds = np.array([it["kind"] for it in positions])
        self.rules = np.array([it["rules"] for it in positions], object)
        """The rule of the recipe that crosses a direction out, or None."""
        self.values = np.array([it["values"] for it in positions], float)
        """NaN where a direction moves nothing."""
        # Regret compares risks by their ratio. By their difference, a few deadly boards would
        # decide the whole mark.
        danger = np.log2(1 - self.values)
        self.regrets = danger - np.nanmin(danger, axis=1, keepdims=True)

    def __len__(self) -> int:
        return len(self.boards)


@cache
def paper_for(home: str = USUAL_HOME) -> Paper:
    """Return the shipped paper, turned toward a home such as `top-right`."""
    homes = {it.name: it for it in HOMES}
    if home not in homes:
        raise ValueError(f"there is no home {home!r}: use {', '.join(homes)}")
    lines = (DATA / f"exam-{VERSION}.jsonl").read_bytes().splitlines()
    header, *positions = map(json.loads, lines)
    return Paper(header, positions, homes[home])


def _turned(board: Board, home: Home) -> Board:
    return Board(tuple(board.ranks[home.cells.index(cell)] for cell in range(16)))
