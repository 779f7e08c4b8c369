"""Share out a player's work among threads, processes or the workers of any executor."""

import operator
import os
import pickle
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from queue import Empty, SimpleQueue
from threading import Event
from typing import TypeVar

from game2048.engine.threads import Threads, core_count
from game2048.lab.players.function import FunctionPlayer
from game2048.lab.players.player import Player, PlayerError

_Result = TypeVar("_Result")
Work = Callable[[Player, Event, range], _Result]
"""Does the tasks with those numbers. It may give up once the event is set."""

# Enough batches for a large cluster, and few enough to keep memory flat.
_MOST_IN_FLIGHT = 2048


class WorkerError(PlayerError):
    """The run lost its workers. Playing the same games again may well succeed."""


@dataclass(frozen=True)
class Workers:
    """Who does the work: `jobs` cores, `threads` in this process, or an executor."""

    jobs: int | None = None
    threads: int | None = None
    executor: Executor | None = None

    def __post_init__(self) -> None:
        if any(it is not None and operator.index(it) < 1 for it in (self.jobs, self.threads)):
            raise ValueError("jobs and threads must be at least 1")
        if self.threads and (self.jobs or self.executor):
            raise ValueError("threads run in this process, so leave out jobs and any cluster")

    def map(
        self, work: Work[_Result], player: Player, batches: Iterable[range]
    ) -> Generator[_Result, None, None]:
        """Yield the result of each batch as it is finished."""
        stop, function = Event(), player if isinstance(player, FunctionPlayer) else None
        here = partial(work, player, stop)
        jobs = self.jobs or (1 if function and not function.address else core_count())
        try:
            if isinstance(self.executor, ThreadPoolExecutor):
                yield from _as_finished(self.executor, here, batches)
            elif self.executor:
                yield from _elsewhere(self.executor, work, player, batches, shares_files=False)
            elif self.threads or not function:
                with Threads(self.threads or jobs) as threads:
                    yield from _as_finished(threads, here, batches)
            elif jobs == 1:
                yield from map(here, batches)
            else:
                with _processes(jobs) as pool:
                    yield from _elsewhere(pool, work, player, batches, shares_files=True)
        finally:
            stop.set()


@contextmanager
def _processes(jobs: int) -> Iterator[Executor]:
    """Yield workers that leave Ctrl-C to this process, which kills them and need not wait."""
    import loky

    ignore_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    # With the working folder on its path, a worker would take a user's random.py for Python's.
    pool = loky.ProcessPoolExecutor(jobs, initializer=ignore_ctrl_c, env={"PYTHONSAFEPATH": "1"})
    try:
        yield pool
        pool.shutdown()
    finally:
        pool.shutdown(kill_workers=True)


def _elsewhere(
    pool: Executor,
    work: Work[_Result],
    player: Player,
    batches: Iterable[range],
    shares_files: bool,
) -> Iterator[_Result]:
    there = partial(_work_on_copy, work, player._pickled(shares_files), os.urandom(16))
    try:
        # Our own pool is killed afterwards, and loky raises an error if its futures were cancelled.
        yield from _as_finished(pool, there, batches, cancels=not shares_files)
    except PlayerError:
        raise
    except CancelledError as error:
        raise WorkerError(
            f"the cluster stopped, or cancelled the games of {player.name}"
        ) from error
    except Exception as error:
        # Dask is optional, so its error is known by name.
        if isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker":
            raise WorkerError(f"a worker died while playing {player.name}") from error
        raise WorkerError(f"the workers could not play {player.name}: {error!r:.200}") from error


def _work_on_copy(work: Work[_Result], pickled: bytes, run: bytes, batch: range) -> _Result:
    return work(_unpickled(pickled, run), Event(), batch)


@lru_cache(maxsize=2)
def _unpickled(pickled: bytes, run: bytes) -> Player:
    """Load a player once for each run, since its files may change between runs."""
    player: Player = pickle.loads(pickled)
    return player


def _as_finished(
    pool: Executor, work: Callable[[range], _Result], batches: Iterable[range], cancels: bool = True
) -> Iterator[_Result]:
    futures = (pool.submit(work, batch) for batch in batches)
    done: SimpleQueue[Future[_Result]] = SimpleQueue()
    running: set[Future[_Result]] = set()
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
        for future in running if cancels else ():
            future.cancel()


def _next_of(done: SimpleQueue[Future[_Result]]) -> Future[_Result]:
    # On Windows, Ctrl-C cannot end a wait that has no limit.
    while True:
        with suppress(Empty):
            return done.get(timeout=0.2)
