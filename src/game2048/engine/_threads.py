"""Threads for compiled code, which releases the interpreter's lock."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor


def core_count() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Threads(ThreadPoolExecutor):
    """A pool that an error or Ctrl-C does not wait for, since a thread may be busy compiling."""

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self.shutdown(wait=kind is None)
