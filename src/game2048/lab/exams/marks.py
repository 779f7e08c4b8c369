"""What one player's answers came to, and how two players' differ."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game2048.lab.exams import report
from game2048.lab.exams.paper import Paper
from game2048.lab.players.function import legal_direction
from game2048.lab.players.player import Integers
from game2048.lab.results import statistics
from game2048.lab.results.statistics import Estimate
from game2048.strategy import RULES

ILLEGAL = -1
_SHOWN = 3


def choice_of(paper: Paper, index: int, answer: object) -> int:
    """Return the paper's column for an answer, or `ILLEGAL`."""
    way = legal_direction(answer, paper.boards[index])
    return paper.ways.index(way) if way else ILLEGAL


@dataclass(frozen=True, eq=False)
class Marks:
    """Regret is 0 for the best move, and 1 for a move with twice its risk. Intervals are 95%."""

    player: str
    _paper: Paper = field(repr=False)
    _choices: Integers = field(repr=False)

    @property
    def is_legal(self) -> NDArray[np.bool_]:
        return np.not_equal(self._choices, ILLEGAL)

    @property
    def illegal(self) -> int:
        return int((~self.is_legal).sum())

    @property
    def regrets(self) -> NDArray[np.float64]:
        """Return each position's regret. An illegal answer has that of a random legal move."""
        table = self._paper.regrets
        return np.where(self.is_legal, self._chosen(table), np.nanmean(table, axis=1))

    @property
    def regret(self) -> float:
        """Return the mean regret of the legal answers, or NaN if there are none."""
        return self.regret_estimate().value

    def regret_estimate(self) -> Estimate:
        return self._mean(self.regrets)

    def rows(self) -> list[dict[str, Any]]:
        """Return each position with its answer and mark, as pandas and Polars take them."""
        paper, regrets, rules = self._paper, self.regrets, self._chosen(self._paper.rules)
        return [
            {
                "id": paper.ids[at],
                "board": [list(row) for row in paper.boards[at].rows],
                "stage": str(paper.stages[at]),
                "kind": str(paper.kinds[at]),
                "answer": paper.ways[choice].value if is_legal else None,
                "best": paper.ways[np.nanargmax(paper.values[at])].value,
                "regret": float(regrets[at]) if is_legal else None,
                "rule": rules[at] if is_legal else None,
            }
            for at, (choice, is_legal) in enumerate(zip(self._choices, self.is_legal, strict=True))
        ]

    def summary(self, worst: int = _SHOWN) -> dict[str, Any]:
        """Return the figures and the `worst` answers, ready for JSON."""
        paper, regrets = self._paper, self.regrets
        mistakes = [row for row in self.rows() if row["regret"]]
        return {
            "player": self.player,
            "version": paper.version,
            "home": paper.home,
            "positions": len(paper),
            "illegal": self.illegal,
            "best_moves": int((self.is_legal & (regrets == 0)).sum()),
            **_figures("regret", self.regret_estimate()),
            "regret_with_illegal": float(regrets.mean()),
            "stages": self._by(paper.stages),
            "kinds": self._by(paper.kinds),
            "rules": {rule or "none": self._by_rule(rule) for rule in (*RULES, None)},
            "standings": dict(paper.standings),
            "worst": sorted(mistakes, key=lambda row: -row["regret"])[:worst],
        }

    def versus(self, other: Marks) -> MarksComparison:
        return MarksComparison(self, other)

    def _chosen(self, table: NDArray[Any]) -> NDArray[Any]:
        return table[np.arange(len(table)), self._choices]

    def _mean(self, values: NDArray[np.float64], among: Any = True) -> Estimate:
        """Return the mean over the legal answers. No regret is below 0, so no bound is."""
        if not (counted := self.is_legal & among).any():
            return Estimate(math.nan, math.nan, math.nan)
        value, low, high = statistics.mean(values[counted])
        return Estimate(value, max(low, 0.0), high)

    def _by(self, labels: NDArray[np.str_]) -> dict[str, dict[str, Any]]:
        return {
            label: {
                "positions": int((labels == label).sum()),
                "illegal": int((~self.is_legal[labels == label]).sum()),
                **_figures("regret", self._mean(self.regrets, labels == label)),
            }
            for label in dict.fromkeys(labels.tolist())
        }

    def _by_rule(self, rule: str | None) -> dict[str, Any]:
        """Return the part of the regret that comes from answers which break that rule."""
        breaks = self.is_legal & (self._chosen(self._paper.rules) == rule)
        part = self._mean(self.regrets * breaks)
        return {"answers": int(breaks.sum()), **_figures("regret", part)}

    def __str__(self) -> str:
        return report.of_one(self.summary())

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))


@dataclass(frozen=True, eq=False)
class MarksComparison:
    """Differences are `a`'s regret minus `b`'s, position by position."""

    a: Marks
    b: Marks

    @property
    def differences(self) -> NDArray[np.float64]:
        return self.a.regrets - self.b.regrets

    @property
    def difference(self) -> Estimate:
        return statistics.mean(self.differences)

    @property
    def p_value(self) -> float:
        return statistics.p_value(self.differences)

    @property
    def better(self) -> str | None:
        """Return the name of the player with clearly less regret, if there is one."""
        a, b, (_, low, high) = self.a.player, self.b.player, self.difference
        names = (a, b) if a != b else (f"{a} (A)", f"{b} (B)")
        return names[0] if high < 0 else names[1] if low > 0 else None

    def summary(self, worst: int = _SHOWN) -> dict[str, Any]:
        """Return the figures and the `worst` positions in which they differ, ready for JSON."""
        gaps, paper = self.differences, self.a._paper
        # B's answers are shown on A's boards, which may be turned another way.
        rows = self.a.rows(), Marks(self.b.player, paper, self.b._choices).rows()
        widest = np.argsort(-abs(gaps), kind="stable")[: min(worst, np.count_nonzero(gaps))]
        return {
            "better": self.better,
            **_figures("difference", self.difference),
            "p_value": self.p_value,
            "a_better": int((gaps < 0).sum()),
            "b_better": int((gaps > 0).sum()),
            "stages": {
                stage: _figures("difference", statistics.mean(gaps[paper.stages == stage]))
                for stage in dict.fromkeys(paper.stages.tolist())
            },
            "widest": [{"a": rows[0][at], "b": rows[1][at]} for at in widest],
            "a": self.a.summary(worst),
            "b": self.b.summary(worst),
        }

    def __str__(self) -> str:
        return report.of_two(self.summary())

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))


def _figures(name: str, estimate: Estimate) -> dict[str, Any]:
    value, low, high = estimate
    return {
        name: None if math.isnan(value) else value,
        f"{name}_interval": [low, high] if math.isfinite(high) else None,
    }
