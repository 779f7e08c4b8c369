"""What Hint says beside its arrow. Twin: `hint.js`."""

from __future__ import annotations

from typing import Protocol

from game2048.advice import grades
from game2048.advice.causes import main_cause
from game2048.advice.futures import Future
from game2048.advice.risk import cost, loss
from game2048.advice.words import Reason, odds
from game2048.rules.board import Board, Direction


class _Analysis(Protocol):
    @property
    def values(self) -> dict[Direction, float]: ...


def hint_reason(board: Board, analysis: _Analysis) -> Reason:
    """One short line on the best move: what it has over the nearest rival that it can tell of."""
    values = analysis.values
    if len(values) < 2:
        return Reason("hint_only" if values else "hint_over")
    (best, top), *others = values.items()
    if top < grades.HOPELESS:
        return Reason("hint_hopeless")
    worse = [way for way, value in others if cost(value, top) >= grades.ABOUT_AS_GOOD]
    if not worse:
        # The look-ahead for 5×5 sees no risk on most boards, and then goes by smoothness.
        return Reason("hint_smooth" if board.size == "5x5" else "hint_even")
    second, better = others[0][0], Future(board, best)
    for rival in worse:
        cause = main_cause(Future(board, rival), better, top - values[rival])
        if cause.code != "deep":
            break
    # "Then Down ... Down is as good" would read as a riddle.
    tie = {} if second in (*worse, cause.values.get("reply")) else {"tie": second}
    return Reason(f"hint_{cause.code}", {"played": rival, "best": best} | cause.values | tie)


def chances(analysis: _Analysis) -> dict[Direction, str]:
    """Each legal direction's chance of losing soon, as in "1 in 700"."""
    return {way: odds(1 - value) for way, value in analysis.values.items()}


def is_blunder(analysis: _Analysis, direction: Direction | str) -> bool:
    values, played = analysis.values, Direction(direction)
    return played in values and loss(values[played], max(values.values())) >= grades.BLUNDER
