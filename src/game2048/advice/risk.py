"""The two scales on which moves are compared. Twin: `risk.js`.

Both are roots of the risk, since `sqrt` gives the same bits in every language.
"""

from math import sqrt


def loss(value: float, best: float) -> float:
    return _root(value) - _root(best)


def cost(value: float, best: float) -> float:
    return sqrt(_root(value)) - sqrt(_root(best))


def _root(value: float) -> float:
    return sqrt(max(0.0, 1 - value))
