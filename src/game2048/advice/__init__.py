"""Hint's move, and why one move is better than another, in a player's words. See docs/review.md.

Nothing here searches or loads Numba: the callers bring the solver's values.
"""

from game2048.advice.hints import Hint, chances, hint, hint_reason, is_blunder, warning
from game2048.advice.words import CHANCES_TITLE, KINDS, Reason

__all__ = [
    "CHANCES_TITLE",
    "KINDS",
    "Hint",
    "Reason",
    "chances",
    "hint",
    "hint_reason",
    "is_blunder",
    "warning",
]
