"""Estimates with their 95% intervals."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.int64] | NDArray[np.float64]

# Below this, scores are too skewed for an interval to mean anything.
_FEWEST_GAMES = 5
# From here Student's quantile is the normal one to five digits.
_NORMAL_FREEDOM = 200_000


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def _quantile(comparisons: int, freedom: float = math.inf) -> float:
    """Return Student's quantile, with Bonferroni's correction for intervals that hold at once."""
    level = 1 - 0.025 / comparisons
    if freedom > _NORMAL_FREEDOM:
        return NormalDist().inv_cdf(level)
    # Imported late, and not from `scipy.stats`, which would add half a second to a command.
    from scipy.special import stdtrit

    return float(stdtrit(freedom, level))


def _standard_error(values: Values) -> float:
    return float(values.std(ddof=1)) / math.sqrt(len(values))


def mean(values: Values, comparisons: int = 1) -> Estimate:
    """Return the mean with Student's interval, which is unbounded for too few values."""
    centre = float(values.mean())
    if len(values) < _FEWEST_GAMES:
        return Estimate(centre, -math.inf, math.inf)
    margin = _quantile(comparisons, len(values) - 1) * _standard_error(values)
    return Estimate(centre, centre - margin, centre + margin)


def p_value(differences: Values) -> float:
    """Test for a mean of 0, on both sides. It is below 0.05 just when `mean` leaves out 0."""
    from scipy.special import stdtr

    if len(differences) < _FEWEST_GAMES or not differences.any():
        return 1.0
    t = abs(float(differences.mean())) / max(_standard_error(differences), 1e-300)
    return float(2 * stdtr(len(differences) - 1, -t))


def paired_rates(a: NDArray[np.bool_], b: NDArray[np.bool_]) -> Estimate:
    """Return a's rate − b's. Agresti and Min's interval has a width even if they never differ."""
    only_a, only_b, count = int((a & ~b).sum()), int((b & ~a).sum()), len(a) + 2
    gap, centre = (only_a - only_b) / len(a), (only_a - only_b) / count
    margin = _quantile(1) * math.sqrt((only_a + only_b + 1) / count - centre**2) / math.sqrt(count)
    return Estimate(gap, max(centre - margin, -1.0), min(centre + margin, 1.0))


def rate(hits: int, count: int, comparisons: int = 1) -> Estimate:
    """Return the rate with Wilson's interval, which has a width even at 0% and 100%."""
    z, share = _quantile(comparisons), hits / count
    centre = (hits + z**2 / 2) / (count + z**2)
    margin = z * math.sqrt(hits * (1 - share) + z**2 / 4) / (count + z**2)
    low = centre - margin if hits else 0.0
    return Estimate(share, low, centre + margin if hits < count else 1.0)


def difference(a: Estimate, b: Estimate) -> Estimate:
    """Return a − b for independent samples, by Newcombe's square-and-add."""
    gap = a.value - b.value
    below = math.hypot(a.value - a.low, b.high - b.value)
    above = math.hypot(a.high - a.value, b.value - b.low)
    return Estimate(gap, gap - below, gap + above)
