"""The two scales on which moves are compared. Twin: `risk.js`.

Both are roots of the risk, since `sqrt` gives the same bits in every language.
"""

from math import sqrt

from game2048.advice.grades import ABOUT_AS_GOOD, NO_RISK


def loss(value: float, best: float) -> float:
    return _root(value) - _root(best)


def cost(value: float, best: float) -> float:
    return sqrt(_root(value)) - sqrt(_root(best))


def is_worse(value: float, best: float) -> bool:
    """Tell whether a move is clearly worse."""
    return cost(value, best) >= ABOUT_AS_GOOD and 1 - value >= NO_RISK


def _root(value: float) -> float:
    return sqrt(max(0.0, 1 - value))
