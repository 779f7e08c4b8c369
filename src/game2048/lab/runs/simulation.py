"""Play many games, with the same results on any number of cores or machines."""

from __future__ import annotations

import operator
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from pathlib import Path

from game2048.engine import Solver
from game2048.files import check_writable
from game2048.lab.players.built_in import make_player
from game2048.lab.players.function import FunctionPlayer, Policy
from game2048.lab.players.player import Player, no_rows
from game2048.lab.results.dataset import write_dataset
from game2048.lab.results.moves import MoveLog
from game2048.lab.results.results import Results
from game2048.lab.runs.checkpoint import Played, append, resume
from game2048.lab.runs.workers import Task, WorkerError, game_seeds, play_batches
from game2048.rules.size import Size
from game2048.rules.spawn import checked_seed


def simulate(
    player: Player | Solver | Policy | str,
    games: int = 100,
    seed: int = 0,
    *,
    size: Size | str | None = None,
    depth: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    dataset: str | os.PathLike[str] | None = None,
    progress: Callable[[int], None] | None = None,
) -> Results:
    """Play `games` games. `player` is a name, a `Solver`, or a function, perhaps a `batched` one.

    Names and solvers use all cores unless `jobs` says otherwise. A function runs in this process,
    or with `jobs` above 1 in worker processes, which must be able to import it. `checkpoint`
    is a file that lets a stopped run resume, and `dataset` an `.npz` file for every move.
    `progress` gets the number of games finished.
    """
    if operator.index(games) < 1 or (jobs is not None and operator.index(jobs) < 1):
        raise ValueError("games and jobs must be at least 1")
    player, seed = make_player(player, depth, size), checked_seed(seed)
    if dataset:
        check_writable(Path(dataset))
    began = time.perf_counter()
    run = _Run(player, operator.index(games), bool(dataset), progress)
    if checkpoint:
        for batch in resume(Path(checkpoint), player, seed):
            run.take(batch)
    try:
        with closing(play_batches(player, seed, run.tasks(), jobs, executor)) as batches:
            for batch in batches:
                if checkpoint:
                    append(Path(checkpoint), batch)
                run.take(batch)
    except WorkerError as error:
        advice = f"run again to resume from {checkpoint}"
        advice = advice if checkpoint else "with a checkpoint, a run can resume"
        raise WorkerError(f"{error}; {advice}") from error.__cause__
    results = run.results(seed, time.perf_counter() - began)
    if dataset and run.moves:
        write_dataset(Path(dataset), player.size, results.seeds, results.move_counts, run.moves)
    return results


class _Run:
    """The games finished so far."""

    def __init__(
        self, player: Player, games: int, needs_moves: bool, progress: Callable[[int], None] | None
    ) -> None:
        self._player, self._needs_moves, self._progress = player, needs_moves, progress
        try:
            self._rows = no_rows(games)
            self.moves = MoveLog(games) if needs_moves or player._keeps_moves else None
        except (MemoryError, ValueError):
            raise ValueError(f"the results of {games:,} games do not fit in memory") from None
        self._firsts = range(0, games, player.batch_size)
        self._taken: set[int] = set()
        self._finished, self._core_seconds = 0, 0.0

    def _games_from(self, first: int) -> int:
        return min(self._player.batch_size, len(self._rows) - first)

    def tasks(self) -> Iterator[Task]:
        for first in self._firsts:
            if first not in self._taken:
                yield Task(first, self._games_from(first), self.moves is not None)

    def take(self, batch: Played) -> None:
        """Count a batch, unless it is a checkpoint's and does not fit this run."""
        first, rows = batch.first, batch.rows
        if first not in self._firsts or first in self._taken:
            return
        if len(rows) != self._games_from(first) or (self._needs_moves and batch.moves is None):
            return
        self._taken.add(first)
        self._rows[first : first + len(rows)] = rows
        if self.moves and batch.moves is not None:
            self.moves.add(first, rows[:, 1], batch.moves)
        self._finished += len(rows)
        self._core_seconds += batch.core_seconds
        if self._progress:
            self._progress(self._finished)

    def results(self, seed: int, seconds: float) -> Results:
        player, (scores, counts, largest, slow) = self._player, self._rows.T
        return Results(
            *(player.name, seed, game_seeds(seed, 0, len(scores)), scores, counts, largest, slow),
            seconds=seconds,
            core_seconds=self._core_seconds,
            size=player.size,
            _moves=self.moves,
            _replayer=None if isinstance(player, FunctionPlayer) else player,
        )
