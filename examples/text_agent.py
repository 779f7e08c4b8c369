"""Sit the exam with any function from text to text, such as a call to a language model.

Put your own call in `stand_in`'s place, and run: python examples/text_agent.py
"""

import re
from collections.abc import Callable
from functools import wraps

from game2048 import Board
from game2048.lab import Marks, exam

PROMPT = """You are playing 2048. A dot is an empty cell.

{board}

Legal moves: {legal}. End your reply with the one that you choose."""


def sit(model: Callable[[str], str]) -> Marks:
    @wraps(model)  # The report then names the model.
    def play(board: Board) -> str:
        reply = model(PROMPT.format(board=board, legal=", ".join(board.legal_moves)))
        # Hyphens stay in a word, so that "up-left" is marked as illegal and not read as "left".
        words = re.findall(r"[a-z]+(?:-[a-z]+)*", reply.lower())
        return words[-1] if words else ""

    return exam(play, threads=16)


def stand_in(prompt: str) -> str:
    """Reply as a model might that likes the bottom left corner."""
    legal = prompt.partition("Legal moves:")[2]
    way = next(way for way in ("down", "left", "right", "up") if way in legal)
    return f"I keep my large tiles low, so I play **{way.title()}**."


if __name__ == "__main__":
    print(sit(stand_in))
