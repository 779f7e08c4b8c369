"""Two players on the same seeds: which is better, by how much, and how sure that is."""

import math
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from game2048.engine import Solver
from game2048.lab.players.built_in import make_player
from game2048.lab.players.function import Policy
from game2048.lab.players.player import Player
from game2048.lab.results import statistics
from game2048.lab.results.results import Results
from game2048.lab.results.statistics import Estimate
from game2048.lab.runs.simulation import simulate
from game2048.rules.size import Size


@dataclass(frozen=True, eq=False)
class Comparison:
    """Differences are `a` minus `b`, game by game. Intervals are 95%."""

    a: Results
    b: Results

    def __post_init__(self) -> None:
        if self.a.size != self.b.size or not np.array_equal(self.a.seeds, self.b.seeds):
            raise ValueError("a comparison needs two runs with the same size, seed and games")

    @property
    def difference(self) -> Estimate:
        """Return the difference in mean score."""
        return statistics.mean(self.a.scores - self.b.scores)

    def reach_difference(self, tile: int) -> Estimate:
        """Return the difference in the share of games that reached a tile."""
        return statistics.paired_rates(self.a.largest_tiles >= tile, self.b.largest_tiles >= tile)

    @property
    def p_value(self) -> float:
        """Return how often equally good players would differ this much in mean score."""
        return statistics.p_value(self.a.scores - self.b.scores)

    @property
    def names(self) -> tuple[str, str]:
        a, b = self.a.player, self.b.player
        return (a, b) if a != b else (f"{a} (A)", f"{b} (B)")

    @property
    def better(self) -> str | None:
        """Return the name of the player with the clearly higher mean score, if there is one."""
        _, low, high = self.difference
        return self.names[0] if low > 0 else self.names[1] if high < 0 else None

    def summary(self) -> dict[str, Any]:
        """Return the figures, ready for JSON."""
        gap, low, high = self.difference
        wins = self.reach_difference(self.a.size.winning_tile)
        return {
            "better": self.better,
            "games": self.a.games,
            "seed": self.a.seed,
            "difference": gap,
            "difference_interval": [low, high] if math.isfinite(low) else None,
            "p_value": self.p_value,
            "win_difference": wins.value,
            "win_difference_interval": [wins.low, wins.high],
            "a": self.a.summary(),
            "b": self.b.summary(),
        }

    def __str__(self) -> str:
        a, b, tile = self.a, self.b, self.a.size.winning_tile
        (gap, low, high), wins = self.difference, self.reach_difference(tile)
        span = f"{low:+,.0f} to {high:+,.0f}" if math.isfinite(low) else "too few games"
        return "\n".join(
            [
                f"A: {a.player}",
                f"B: {b.player}",
                f"{a.games:,} games each, on the same seeds",
                "",
                f"{'A':>23}{'B':>10}{'A - B':>10}   95% interval",
                f"{'mean score':<13}{a.mean_score:>10,.0f}{b.mean_score:>10,.0f}{gap:>+10,.0f}"
                f"   {span}",
                f"{f'reached {tile}':<13}{a.reach[tile]:>10.1%}{b.reach[tile]:>10.1%}"
                f"{wins.value:>+10.1%}   {wins.low:+.1%} to {wins.high:+.1%}",
                *(f"{it}: {line}" for it, run in (("A", a), ("B", b)) for line in run._remarks()),
                "",
                self._verdict(),
            ]
        )

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))

    def _verdict(self) -> str:
        gap, chance = abs(self.difference.value), self.p_value
        sureness = "p < 0.001" if chance < 0.001 else f"p = {chance:.3f}"
        if np.array_equal(self.a.scores, self.b.scores):
            return "No difference: they scored the same in every game."
        if not self.better:
            return f"No clear difference ({sureness}). More games may show one."
        more = f"{gap / max(min(self.a.mean_score, self.b.mean_score), 1):.1%} more"
        return f"{self.better} is better, by {gap:,.0f} points a game ({more}; {sureness})."


def compare(
    a: Player | Solver | Policy | str,
    b: Player | Solver | Policy | str,
    games: int = 100,
    seed: int = 0,
    *,
    size: Size | str | None = None,
    checkpoints: str | os.PathLike[str] | None = None,
    progress: Callable[[int], None] | None = None,
    **options: Any,
) -> Comparison:
    """Play `games` games with each of two players. The `options` are those of `simulate`.

    `checkpoints` is a folder that lets a stopped comparison resume. `progress` gets the number of
    games finished, of twice `games`.
    """
    if clashing := options.keys() & {"checkpoint", "dataset"}:
        raise TypeError(f"compare takes no {min(clashing)}: two runs cannot share one file")
    # Both are made first, so that a mistake in naming the second is found before any game.
    first, second = make_player(a, size=size), make_player(b, size=size)
    if first.size != second.size:
        raise ValueError(f"one player is for {first.size}, and the other for {second.size}")
    if checkpoints:
        Path(checkpoints).mkdir(parents=True, exist_ok=True)

    def play(player: Player, file: str, before: int) -> Results:
        return simulate(
            player,
            games,
            seed,
            checkpoint=checkpoints and Path(checkpoints, file),
            progress=progress and (lambda done: progress(before + done)),
            **options,
        )

    return Comparison(play(first, "a.jsonl", 0), play(second, "b.jsonl", games))
