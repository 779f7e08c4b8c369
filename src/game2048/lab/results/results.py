"""What a run of games came to."""

import csv
import io
import math
import operator
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, SupportsIndex, TextIO

import numpy as np

from game2048.files import check_output, replacing
from game2048.lab.players.player import Integers, Player, replayed
from game2048.lab.results import statistics
from game2048.lab.results.moves import MoveLog
from game2048.lab.results.records import write_records
from game2048.lab.results.statistics import Estimate
from game2048.rules.game import Game
from game2048.rules.size import Size


@dataclass(frozen=True, eq=False)
class Results:
    """The arrays have one entry for each game. Intervals are 95%."""

    player: str
    seed: int
    seeds: Integers = field(repr=False)
    scores: Integers = field(repr=False)
    move_counts: Integers = field(repr=False)
    largest_tiles: Integers = field(repr=False)
    illegal_counts: Integers = field(repr=False)
    seconds: float
    """The time that this call took."""
    core_seconds: float
    """The processor time spent playing, that of resumed games included."""
    size: Size = Size.FOUR_BY_FOUR
    max_moves: int | None = None
    _moves: MoveLog | None = field(default=None, repr=False)
    _replayer: Player | None = field(default=None, repr=False)
    """The player, if it always plays a seed the same way."""

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def moves(self) -> int:
        return int(self.move_counts.sum())

    @property
    def illegal(self) -> int:
        """Count the illegal answers in all games."""
        return int(self.illegal_counts.sum())

    @property
    def capped(self) -> int:
        """Count the games that lasted until `max_moves`."""
        return int((self.move_counts >= self.max_moves).sum()) if self.max_moves else 0

    @property
    def mean_score(self) -> float:
        return float(self.scores.mean())

    @property
    def reach(self) -> dict[int, float]:
        """Return the share of games that reached each tile, from 128 to 2048 and on to the largest.

        On other sizes it starts at a sixteenth of their own winning tile.
        """
        return {tile: self.reach_estimate(tile).value for tile in self._tiles}

    @property
    def _tiles(self) -> list[int]:
        win = self.size.winning_tile
        top = max(win, int(self.largest_tiles.max()))
        return [2**rank for rank in range(win.bit_length() - 5, top.bit_length())]

    def score_estimate(self, comparisons: int = 1) -> Estimate:
        """Return the mean score, with an interval that holds across `comparisons` at once."""
        return statistics.mean(self.scores, comparisons)

    def reach_estimate(self, tile: int, comparisons: int = 1) -> Estimate:
        return statistics.rate(int((self.largest_tiles >= tile).sum()), self.games, comparisons)

    def summary(self) -> dict[str, Any]:
        """Return the figures, ready for JSON."""
        _, low, high = self.score_estimate()
        reach = {str(tile): self.reach_estimate(tile) for tile in self._tiles}
        return {
            "player": self.player,
            "size": self.size,
            "seed": self.seed,
            "games": self.games,
            "moves": self.moves,
            "illegal": self.illegal,
            "max_moves": self.max_moves,
            "capped": self.capped,
            "seconds": self.seconds,
            "core_seconds": self.core_seconds,
            "mean_score": self.mean_score,
            "mean_score_interval": [low, high] if math.isfinite(low) else None,
            "reach": {tile: it.value for tile, it in reach.items()},
            "reach_intervals": {tile: it[1:] for tile, it in reach.items()},
        }

    def __str__(self) -> str:
        score, low, high = self.score_estimate()
        span = f"{low:,.0f} to {high:,.0f}" if math.isfinite(low) else "too few games"
        pace = self.moves / max(self.core_seconds, 1e-9)
        name = self.player if self.size == "4x4" else f"{self.player} on {self.size}"
        lines = [
            f"{name}: {self.games:,} games, {self.moves:,} moves, "
            f"{self.seconds:,.1f} s ({pace:,.0f} moves a second on a core)",
            "",
            f"{'':24}95% interval",
            f"{'mean score':<13}{score:>8,.0f}   {span}",
        ]
        first = min(int(self.largest_tiles.min()), self.size.winning_tile)
        for tile in self._tiles:
            share, low, high = self.reach_estimate(tile)
            if tile >= first:
                lines.append(f"{f'reached {tile}':<14}{share:>7.1%}   {low:.1%} to {high:.1%}")
        return "\n".join([*lines, *self._remarks()])

    def _remarks(self) -> Iterator[str]:
        if self.illegal:
            games = np.count_nonzero(self.illegal_counts)
            yield f"illegal answers: {self.illegal:,}, in {games:,} of the games"
        if self.max_moves:
            yield f"stopped at {self.max_moves:,} moves: {self.capped:,} of the games"

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))

    def columns(self) -> dict[str, Integers]:
        """Return a table with a row for each game, as pandas and Polars take it."""
        return {
            "game": np.arange(1, self.games + 1),
            "seed": self.seeds,
            "score": self.scores,
            "moves": self.move_counts,
            "largest_tile": self.largest_tiles,
        } | ({"illegal": self.illegal_counts} if self.illegal else {})

    def __iter__(self) -> Iterator[dict[str, int]]:
        """Yield the rows of `columns`."""
        columns = self.columns()
        for row in zip(*columns.values(), strict=True):
            yield dict(zip(columns, map(int, row), strict=True))

    def write_csv(self, file: TextIO | str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a line for each game to an open file or a path."""
        if isinstance(file, str | os.PathLike):
            check_output(Path(file), overwrite)
            with replacing(Path(file)) as draft:
                self.write_csv(text := io.TextIOWrapper(draft, "ascii", newline=""))
                text.detach()
            return
        writer, columns = csv.writer(file, lineterminator="\n"), self.columns()
        writer.writerow(columns)
        writer.writerows(zip(*columns.values(), strict=True))

    def replay(self, index: SupportsIndex) -> Game:
        """Return the game at an index of the arrays, move for move."""
        index = range(self.games)[index]
        seed = int(self.seeds[index])
        if self._moves and index in self._moves:
            moves = self._moves.read(index, self.move_counts[index : index + 1])
            return replayed(seed, self.size, moves)
        if self._replayer:
            return self._replayer.play(seed)
        raise ValueError(f"game {index + 1} comes from a checkpoint that did not keep its moves")

    def worst(self, count: int | None = None) -> Iterator[Game]:
        """Yield the games, or the first `count` of them, from the lowest score up."""
        if count is not None and operator.index(count) < 0:
            raise ValueError("count must not be negative")
        return map(self.replay, np.argsort(self.scores, kind="stable")[:count])

    def write_records(
        self, folder: str | os.PathLike[str], count: int | None = None, *, overwrite: bool = False
    ) -> None:
        """Save the games of `worst` as `worst-01.json` and so on, in place of an earlier run's."""
        write_records(Path(folder), self.worst(count), len(self.scores[:count]), overwrite)
