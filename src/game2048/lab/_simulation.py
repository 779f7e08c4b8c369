"""Play many games, on threads, processes or any executor, with the same results on each."""

from __future__ import annotations

import multiprocessing
import operator
import os
import pickle
import signal
import time
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import closing, nullcontext
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from threading import Event

import numpy as np

from game2048.engine import Solver
from game2048.engine._jit import compiled
from game2048.engine._packed import game_seed
from game2048.engine._threads import Threads, core_count
from game2048.lab import _checkpoint
from game2048.lab._checkpoint import Batch
from game2048.lab._function import FunctionPlayer, Policy
from game2048.lab._player import COLUMNS, Integers, Player, PlayerError
from game2048.lab._players import make_player
from game2048.lab._results import Results
from game2048.spawn import checked_seed

# Enough batches for a large cluster, and few enough to keep memory flat.
_MOST_IN_FLIGHT = 2048


def simulate(
    player: Player | Solver | Policy | str,
    games: int = 100,
    seed: int = 0,
    *,
    depth: int | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Callable[[int], None] | None = None,
) -> Results:
    """Play `games` games. `player` is a name, a `Solver` or a `Board -> Direction` function.

    Names and solvers use all cores unless `jobs` says otherwise. A function runs in this process,
    or with `jobs` above 1 in worker processes, which must be able to import it. `checkpoint`
    is a file that lets a stopped run resume. `progress` gets the number of games finished.
    """
    if operator.index(games) < 1 or (jobs is not None and operator.index(jobs) < 1):
        raise ValueError("games and jobs must be at least 1")
    player, seed = make_player(player, depth), checked_seed(seed)
    began, size = time.perf_counter(), player.batch_size
    waiting = {first: min(size, games - first) for first in range(0, games, size)}
    rows = np.zeros((games, len(COLUMNS)), np.int64)
    finished, core_seconds = 0, 0.0

    def take(batch: Batch) -> None:
        nonlocal finished, core_seconds
        if waiting.get(batch.first) == len(batch.rows):
            rows[batch.first : batch.first + len(batch.rows)] = batch.rows
            finished += waiting.pop(batch.first)
            core_seconds += batch.core_seconds
            if progress:
                progress(finished)

    if checkpoint:
        for batch in _checkpoint.resume(Path(checkpoint), player, seed):
            take(batch)
    with closing(_batches(player, seed, dict(waiting), jobs, executor)) as batches:
        for batch in batches:
            if checkpoint:
                _checkpoint.append(Path(checkpoint), batch)
            take(batch)
    seeds, (scores, moves, largest, slow) = _seeds(seed, 0, games), rows.T
    seconds = time.perf_counter() - began
    return Results(player.name, seed, seeds, scores, moves, largest, slow, seconds, core_seconds)


def _batches(
    player: Player, seed: int, sizes: dict[int, int], jobs: int | None, executor: Executor | None
) -> Generator[Batch, None, None]:
    is_python = isinstance(player, FunctionPlayer)
    is_from_script = isinstance(player, FunctionPlayer) and callable(player.policy)
    if jobs is None:
        jobs = 1 if is_from_script else core_count()
    if not executor and is_python:
        if jobs == 1:
            yield from (_play_batch(player, seed, first, size) for first, size in sizes.items())
            return
        _check_importable(player)
    # Only our own threads can share an event.
    stop = None if executor or is_python else Event()
    own = _Processes if is_python else Threads
    with nullcontext(executor) if executor else own(jobs) as pool:
        futures = (pool.submit(_play_batch, player, seed, *batch, stop) for batch in sizes.items())
        done: SimpleQueue[Future[Batch]] = SimpleQueue()
        running: set[Future[Batch]] = set()
        try:
            for _ in sizes:
                for future in islice(futures, _MOST_IN_FLIGHT - len(running)):
                    running.add(future)
                    future.add_done_callback(done.put)
                running.remove(future := done.get())
                yield future.result()
        except BrokenExecutor as error:
            advice = '; a script needs `if __name__ == "__main__":` around its call'
            raise PlayerError(
                f"a worker died while playing {player.name}{advice * is_from_script}"
            ) from error
        finally:
            if stop:
                stop.set()
            for future in running:
                future.cancel()


def _check_importable(player: Player) -> None:
    try:
        pickle.dumps(player)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise PlayerError(
            f"workers cannot import {player.name}: define it at the top of a module, or use jobs=1"
        ) from error


class _Processes(ProcessPoolExecutor):
    """Workers that leave Ctrl-C to the parent, which then need not wait for them."""

    def __init__(self, jobs: int) -> None:
        context = multiprocessing.get_context("spawn")
        super().__init__(jobs, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind:
            for process in list(self._processes.values()):
                process.terminate()
        self.shutdown()


def _play_batch(
    player: Player, seed: int, first: int, size: int, stop: Event | None = None
) -> Batch:
    seeds = _seeds(seed, first, size)
    began = time.thread_time()
    return Batch(first, player._rows(seeds, stop), time.thread_time() - began)


def _seeds(seed: int, first: int, size: int) -> Integers:
    seeds = np.empty(size, np.int64)
    _fill_seeds(seeds, seed, first)
    return seeds


@compiled
def _fill_seeds(seeds: Integers, seed: int, first: int) -> None:
    for index in range(len(seeds)):
        seeds[index] = game_seed(seed, first + index)
