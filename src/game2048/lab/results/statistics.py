"""Intervals, and the verdicts that follow from them."""

from __future__ import annotations

import math
from collections.abc import Iterable
from enum import StrEnum
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# Below this, scores are too skewed for an interval to mean anything.
_FEWEST_GAMES = 5


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


class Verdict(StrEnum):
    HELPS = "helps"
    HURTS = "hurts"
    UNCLEAR = "no clear effect"
    DEPENDS = "depends on your level"


def _z(comparisons: int) -> float:
    """Bonferroni: all the intervals hold at once with a chance of 95% or more."""
    return NormalDist().inv_cdf(1 - 0.025 / comparisons)


def _t(z: float, freedom: int) -> float:
    """Student's quantile for a normal one, by Fisher's expansion."""
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)


def _standard_error(values: NDArray[np.int64]) -> float:
    return float(values.std(ddof=1)) / math.sqrt(len(values))


def mean(values: NDArray[np.int64], comparisons: int = 1) -> Estimate:
    """Student's interval. Too few values give an unbounded one."""
    centre = float(values.mean())
    if len(values) < _FEWEST_GAMES:
        return Estimate(centre, -math.inf, math.inf)
    margin = _t(_z(comparisons), len(values) - 1) * _standard_error(values)
    return Estimate(centre, centre - margin, centre + margin)


def p_value(differences: NDArray[np.int64]) -> float:
    """Two-sided, for a mean of 0. It is below 0.05 just when the interval of `mean` excludes 0."""
    if len(differences) < _FEWEST_GAMES:
        return 1.0
    gap, error = abs(float(differences.mean())), _standard_error(differences)
    low, high = 0.0, 40.0
    for _ in range(50):
        z = (low + high) / 2
        low, high = (z, high) if _t(z, len(differences) - 1) * error < gap else (low, z)
    return math.erfc(low / math.sqrt(2))


def paired_rates(a: NDArray[np.bool_], b: NDArray[np.bool_]) -> Estimate:
    """a's rate − b's, by Agresti and Min's interval, which stays honest when they never differ."""
    only_a, only_b, count = int((a & ~b).sum()), int((b & ~a).sum()), len(a) + 2
    gap, centre = (only_a - only_b) / len(a), (only_a - only_b) / count
    margin = _z(1) * math.sqrt((only_a + only_b + 1) / count - centre**2) / math.sqrt(count)
    return Estimate(gap, max(centre - margin, -1.0), min(centre + margin, 1.0))


def rate(hits: int, count: int, comparisons: int = 1) -> Estimate:
    """Wilson's interval, which stays honest at 0% and 100%."""
    z, share = _z(comparisons), hits / count
    centre = (hits + z**2 / 2) / (count + z**2)
    margin = z * math.sqrt(hits * (1 - share) + z**2 / 4) / (count + z**2)
    low = centre - margin if hits else 0.0
    return Estimate(share, low, centre + margin if hits < count else 1.0)


def difference(a: Estimate, b: Estimate) -> Estimate:
    """a − b for independent samples, by Newcombe's square-and-add."""
    gap = a.value - b.value
    below = math.hypot(a.value - a.low, b.high - b.value)
    above = math.hypot(a.high - a.value, b.value - b.low)
    return Estimate(gap, gap - below, gap + above)


def level_verdict(*effects: Estimate) -> Verdict:
    """A tip helps a player when some measure clearly rises and none clearly falls."""
    rises = any(effect.low > 0 for effect in effects)
    falls = any(effect.high < 0 for effect in effects)
    return Verdict.UNCLEAR if rises == falls else Verdict.HELPS if rises else Verdict.HURTS


def overall_verdict(levels: Iterable[Verdict]) -> Verdict:
    clear = set(levels) - {Verdict.UNCLEAR}
    return Verdict.DEPENDS if len(clear) > 1 else next(iter(clear), Verdict.UNCLEAR)
