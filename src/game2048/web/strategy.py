"""The recipe's rules and the stored study, as the pages' templates need them."""

import json
import re
from typing import Any

from markupsafe import Markup, escape

from game2048.data.shipped import DATA
from game2048.rules.board import Board
from game2048.strategy import HOMES, PRIORITY, RULES


def load() -> dict[str, Any]:
    study: dict[str, Any] = json.loads((DATA / "study.json").read_bytes())
    return study | {
        "rules": RULES,
        "priority": [list(RULES).index(rule) + 1 for rule in PRIORITY],
        "homes": HOMES,
        "say": _turnable,
        "after": _after,
    }


def _turnable(text: str) -> Markup:
    """Word a text for the bottom left, and mark the words that the page turns to another home."""

    def span(name: re.Match[str]) -> str:
        return f'<span data-word="{name[1]}">{HOMES[0].say(name[0])}</span>'

    return Markup(re.sub(r"\{(\w+)\}", span, escape(text)))


def _after(board: Board, slides: list[str]) -> Board:
    for direction in slides:
        board = board.slide(direction)[0]
    return board
