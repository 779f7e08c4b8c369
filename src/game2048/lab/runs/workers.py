"""Play batches of games on threads, processes or any executor."""

from __future__ import annotations

import multiprocessing
import pickle
import signal
import sys
import time
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
)
from contextlib import nullcontext, suppress
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue
from threading import Event
from typing import NamedTuple

import numpy as np

from game2048.engine.boards.packed import game_seed
from game2048.engine.jit import compiled
from game2048.engine.threads import Threads, core_count
from game2048.lab.players.function import FunctionPlayer
from game2048.lab.players.player import Integers, Player, PlayerError
from game2048.lab.runs.checkpoint import Played

# Enough batches for a large cluster, and few enough to keep memory flat.
_MOST_IN_FLIGHT = 2048
# Windows can wait for only so many handles at once.
_MOST_WINDOWS_PROCESSES = 61


class WorkerError(PlayerError):
    """The run lost its workers. Playing the same games again may well succeed."""


class Task(NamedTuple):
    first: int
    games: int
    with_moves: bool


def play_batches(
    player: Player, seed: int, tasks: Iterable[Task], jobs: int | None, executor: Executor | None
) -> Generator[Played, None, None]:
    """Yield each task's batch as it is finished."""
    is_python = isinstance(player, FunctionPlayer)
    is_from_script = isinstance(player, FunctionPlayer) and callable(player.policy)
    jobs = jobs or (1 if is_from_script else core_count())
    if not executor and not is_python:
        with Threads(jobs) as threads:
            yield from _play_on(threads, player, seed, tasks, Event())
    elif not executor and jobs == 1:
        yield from map(partial(_play_batch, player, seed), tasks)
    else:
        if not executor:
            _check_importable(player)
        try:
            with nullcontext(executor) if executor else _Processes(jobs) as pool:
                yield from _play_on(pool, player, seed, tasks)
        except PlayerError:
            raise
        except Exception as error:
            cause = _explain(error, player)
            if is_from_script and not executor:
                cause += '; a script needs `if __name__ == "__main__":` around its call'
            raise WorkerError(cause) from error


def _play_on(
    pool: Executor, player: Player, seed: int, tasks: Iterable[Task], stop: Event | None = None
) -> Iterator[Played]:
    futures = (pool.submit(_play_batch, player, seed, task, stop) for task in tasks)
    done: SimpleQueue[Future[Played]] = SimpleQueue()
    running: set[Future[Played]] = set()
    try:
        while True:
            for future in islice(futures, _MOST_IN_FLIGHT - len(running)):
                running.add(future)
                future.add_done_callback(done.put)
            if not running:
                return
            running.remove(future := _next_of(done))
            yield future.result()
    finally:
        if stop:
            stop.set()
        for future in running:
            future.cancel()


def _next_of(done: SimpleQueue[Future[Played]]) -> Future[Played]:
    # On Windows, Ctrl-C cannot end a wait that has no limit.
    while True:
        with suppress(Empty):
            return done.get(timeout=0.2)


def _explain(error: Exception, player: Player) -> str:
    # Dask is optional, so its error is known by name.
    if isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":
        return f"a worker died while playing {player.name}"
    if isinstance(error, CancelledError):
        return f"the cluster stopped, or cancelled the games of {player.name}"
    return f"the workers could not play {player.name}: {error!r:.200}"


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
        if sys.platform == "win32":
            jobs = min(jobs, _MOST_WINDOWS_PROCESSES)
        context = multiprocessing.get_context("spawn")
        super().__init__(jobs, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind:
            for process in list(self._processes.values()):
                process.terminate()
        self.shutdown()


def _play_batch(player: Player, seed: int, task: Task, stop: Event | None = None) -> Played:
    seeds = game_seeds(seed, task.first, task.games)
    began = time.thread_time()
    if task.with_moves:
        rows, moves = player._rows_and_moves(seeds, stop)
    else:
        rows, moves = player._rows(seeds, stop), None
    return Played(task.first, rows, time.thread_time() - began, moves)


def game_seeds(seed: int, first: int, games: int) -> Integers:
    seeds = np.empty(games, np.int64)
    _fill_seeds(seeds, seed, first)
    return seeds


@compiled
def _fill_seeds(seeds: Integers, seed: int, first: int) -> None:
    for index in range(len(seeds)):
        seeds[index] = game_seed(seed, first + index)
