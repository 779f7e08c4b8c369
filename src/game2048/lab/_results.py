"""What a run of games came to."""

from __future__ import annotations

import csv
import math
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TextIO

from game2048.board import WINNING_TILE
from game2048.lab import _statistics
from game2048.lab._player import Integers
from game2048.lab._statistics import Estimate


@dataclass(frozen=True, eq=False)
class Results:
    """The arrays have one entry for each game. Intervals are 95%."""

    player: str
    seed: int
    seeds: Integers = field(repr=False)
    scores: Integers = field(repr=False)
    move_counts: Integers = field(repr=False)
    largest_tiles: Integers = field(repr=False)
    slow_turns: Integers = field(repr=False)
    """The turns on which a model player looked one move further."""
    seconds: float
    """The time that this call took."""
    core_seconds: float
    """The processor time spent playing, that of resumed games included."""

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def moves(self) -> int:
        return int(self.move_counts.sum())

    @property
    def mean_score(self) -> float:
        return float(self.scores.mean())

    @property
    def reach(self) -> dict[int, float]:
        """The share of games that reached each tile, from 128 to 2048 and on to the largest."""
        top = max(WINNING_TILE, int(self.largest_tiles.max()))
        tiles = [2**rank for rank in range(7, top.bit_length())]
        return {tile: self.reach_estimate(tile).value for tile in tiles}

    def score_estimate(self, comparisons: int = 1) -> Estimate:
        """The mean score and its interval, widened to hold across `comparisons` at once."""
        return _statistics.mean(self.scores, comparisons)

    def reach_estimate(self, tile: int, comparisons: int = 1) -> Estimate:
        return _statistics.rate(int((self.largest_tiles >= tile).sum()), self.games, comparisons)

    def summary(self) -> dict[str, Any]:
        """The figures, ready for JSON."""
        _, low, high = self.score_estimate()
        return {
            "player": self.player,
            "seed": self.seed,
            "games": self.games,
            "moves": self.moves,
            "seconds": self.seconds,
            "core_seconds": self.core_seconds,
            "mean_score": self.mean_score,
            "mean_score_interval": [low, high] if math.isfinite(low) else None,
            "reach": {str(tile): share for tile, share in self.reach.items()},
            "reach_intervals": {str(tile): self.reach_estimate(tile)[1:] for tile in self.reach},
        }

    def write_csv(self, file: TextIO | str | os.PathLike[str]) -> None:
        """Write a line for each game to an open file or a path."""
        if isinstance(file, str | os.PathLike):
            with Path(file).open("w", newline="") as opened:
                self.write_csv(opened)
            return
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(("game", "seed", "score", "moves", "largest_tile"))
        columns = self.seeds, self.scores, self.move_counts, self.largest_tiles
        writer.writerows(zip(range(1, self.games + 1), *columns, strict=True))
