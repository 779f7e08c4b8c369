"""The recipe in words and examples, and the stored study. Nothing is measured or judged here."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from game2048.data.shipped import DATA
from game2048.rules.board import Board


class Choice(NamedTuple):
    """A move on a rule's board, and perhaps the slide imagined after it."""

    slides: tuple[str, ...]
    result: str
    marked: tuple[int, ...]

    def after(self, board: Board) -> Board:
        for direction in self.slides:
            board = board.slide(direction)[0]
        return board


class Rule(NamedTuple):
    title: str
    gist: str
    sentence: str
    board: Board
    right: Choice
    wrong: Choice


# In the order in which they apply, under the names that the `recipe` player has for them.
RULES = {
    "alive": Rule(
        "Stay alive",
        "don’t gamble the game",
        "When a move would leave only one free cell, see whether a 2 or a 4 there would end the "
        "game, and take the least risk: nine new tiles in ten are 2s.",
        Board.parse("8 16 2 2 / 4 32 16 8 / 16 8 64 32 / 256 128 32 16"),
        Choice(("right",), "16s to merge", (2, 6)),
        Choice(("left",), "a 2 here ends it", (3,)),
    ),
    "home": Rule(
        "Stay home",
        "in the corner, and not Up",
        "Play a move, other than Up, that leaves your largest tile in the bottom left corner; if "
        "none does, all four are open.",
        Board.parse("0 0 0 0 / 0 0 0 0 / 2 4 0 0 / 128 16 16 4"),
        Choice(("left",), "the 128 stays", (12,)),
        Choice(("right",), "the 128 is out", (13,)),
    ),
    "gap": Rule(
        "Mind the gap",
        "never just one hole",
        "From the row of your topmost tile down, be that one row or four, never leave just one "
        "cell free: a new tile there can force you Up.",
        Board.parse("0 0 0 0 / 4 0 0 0 / 4 2 16 8 / 128 64 32 8"),
        Choice(("right",), "room to move", (4, 5, 6)),
        Choice(("down",), "a trap", (11,)),
    ),
    "snake": Rule(
        "Feed the snake",
        "two slides ahead",
        "Picture each move, alone or followed by Left, Down or Right with no new tile; play just "
        "the first slide towards the best snake, and look again.",
        Board.parse("0 0 0 0 / 0 2 0 0 / 16 2 0 0 / 128 64 16 4"),
        Choice(("right", "down"), "a 32 here", (14,)),
        Choice(("down", "right"), "still a 16", (14,)),
    ),
    "now": Rule(
        "Don’t wait",
        "on a tie, gain now",
        "If two moves lead to the same best snake, play the one whose snake is better straight "
        "away, before a new tile can spoil it.",
        Board.parse("0 0 0 0 / 4 0 0 0 / 0 0 0 0 / 128 32 8 8"),
        Choice(("left",), "a 16 now", (14,)),
        Choice(("down",), "a 16 only later", (14, 15)),
    ),
}


def load() -> dict[str, Any]:
    study: dict[str, Any] = json.loads((DATA / "study.json").read_bytes())
    return study | {"rules": RULES}
