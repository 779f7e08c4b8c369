"""Play many games, with the same results on any number of cores or machines."""

from __future__ import annotations

import operator
import os
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Event

import numpy as np

from game2048.engine import Solver
from game2048.engine.boards.packed import game_seed
from game2048.engine.jit import compiled
from game2048.files import check_output
from game2048.lab.players.built_in import make_player
from game2048.lab.players.function import FunctionPlayer, Policy
from game2048.lab.players.player import MOVES, Integers, Player, Terms, no_rows
from game2048.lab.results.dataset import write_dataset
from game2048.lab.results.moves import MoveLog
from game2048.lab.results.results import Results
from game2048.lab.runs.checkpoint import Played
from game2048.lab.runs.run import Run
from game2048.lab.runs.workers import Workers
from game2048.rules.size import Size
from game2048.rules.spawn import checked_seed


def simulate(
    player: Player | Solver | Policy | str,
    games: int = 100,
    seed: int = 0,
    *,
    size: Size | str | None = None,
    illegal: str = "error",
    max_moves: int | None = None,
    jobs: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    same_player: bool = False,
    dataset: str | os.PathLike[str] | None = None,
    overwrite: bool = False,
    progress: Callable[[int], None] | None = None,
) -> Results:
    """Play `games` games, and return their results. docs/lab.md has the options.

    `player` is a name, a `Solver`, or a function, perhaps a `batched` one. `progress` gets the
    number of games finished.
    """
    if (games := operator.index(games)) < 1:
        raise ValueError("games must be at least 1")
    workers, seed = Workers(jobs, threads, executor), checked_seed(seed)
    max_moves = None if max_moves is None else operator.index(max_moves)
    player = make_player(player, size=size)._under(Terms(illegal, max_moves))
    if dataset:
        check_output(Path(dataset), overwrite)
    began, core_seconds = time.perf_counter(), 0.0
    try:
        rows, log = no_rows(games), MoveLog(games) if dataset or player._keeps_moves else None
    except (MemoryError, ValueError):
        raise ValueError(f"the results of {games:,} games do not fit in memory") from None

    about = {"seed": seed, "size": player.size, "illegal": illegal, "max_moves": max_moves}
    work = partial(_play_batch, seed, log is not None)
    run = Run(player, work, games, workers, about, needs_moves=bool(dataset))
    with closing(run.batches(checkpoint, same_player, progress)) as batches:
        for batch in batches:
            rows[batch.first : batch.games.stop] = batch.rows
            core_seconds += batch.core_seconds
            if log and batch.moves is not None:
                log.add(batch.first, batch.rows[:, MOVES], batch.moves)

    seeds, (scores, counts, largest, illegal_answers) = game_seeds(seed, range(games)), rows.T
    results = Results(
        *(player.name, seed, seeds, scores, counts, largest, illegal_answers),
        seconds=time.perf_counter() - began,
        core_seconds=core_seconds,
        size=player.size,
        max_moves=max_moves,
        _moves=log,
        _replayer=None if isinstance(player, FunctionPlayer) else player,
    )
    if dataset and log:
        check_output(Path(dataset), overwrite)
        write_dataset(Path(dataset), player.size, seeds, counts, log)
    return results


def _play_batch(seed: int, with_moves: bool, player: Player, stop: Event, games: range) -> Played:
    seeds, began = game_seeds(seed, games), time.thread_time()
    if with_moves:
        rows, moves = player._rows_and_moves(seeds, stop)
    else:
        rows, moves = player._rows(seeds, stop), None
    return Played(games.start, rows, time.thread_time() - began, moves)


def game_seeds(seed: int, games: range) -> Integers:
    seeds = np.empty(len(games), np.int64)
    _fill_seeds(seeds, seed, games.start)
    return seeds


@compiled
def _fill_seeds(seeds: Integers, seed: int, first: int) -> None:
    for index in range(len(seeds)):
        seeds[index] = game_seed(seed, first + index)
