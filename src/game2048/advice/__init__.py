"""Hint's move, and why one move is better than another, in a player's words. See docs/review.md.

Nothing here searches or loads Numba: the callers bring the solver's values.
"""

from game2048.advice.hints import (
    Hint,
    chances,
    chances_title,
    hint,
    hint_reason,
    is_blunder,
    warning,
)
from game2048.advice.words import KINDS, Reason

__all__ = [
    "KINDS",
    "Hint",
    "Reason",
    "chances",
    "chances_title",
    "hint",
    "hint_reason",
    "is_blunder",
    "warning",
]
