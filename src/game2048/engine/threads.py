"""Threads for compiled code, which releases the interpreter's lock."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Threads(ThreadPoolExecutor):
    """A pool that an error or Ctrl-C does not wait for, since a thread may be busy compiling."""

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.shutdown(wait=kind is None, cancel_futures=kind is not None)


def spread(work: Callable[[slice], None], count: int, chunk: int, jobs: int | None = None) -> None:
    """Call `work` on slices that cover `count` items, on `jobs` cores or on all."""
    if jobs is not None and operator.index(jobs) < 1:
        raise ValueError("jobs must be at least 1")
    parts = [slice(first, first + chunk) for first in range(0, count, chunk)]
    if len(parts) < 2 or jobs == 1:
        for part in parts:
            work(part)
        return
    with Threads(jobs or core_count()) as pool:
        list(pool.map(work, parts))
