"""`--scheduler`: a Dask cluster as an executor."""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import Any

import click

from game2048.cli.shared import note

_SECONDS_BETWEEN_LOOKS = 5

scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Play on a Dask cluster (needs the cluster extra)."
)


@contextmanager
def cluster(address: str | None) -> Iterator[Executor | None]:
    if not address:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise click.UsageError("--scheduler needs Dask: install the cluster extra") from None
    # Dask logs each failure with its traceback, and the command then says it in one line.
    logging.disable()
    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError, RuntimeError):
        raise click.UsageError(f"no Dask scheduler answers at {address}") from None
    finished = threading.Event()
    threading.Thread(target=_watch_workers, args=(client, finished), daemon=True).start()
    with client:
        try:
            yield client.get_executor(pure=False)
        finally:
            finished.set()


def _watch_workers(client: Any, finished: threading.Event) -> None:
    """Tell the user when the last worker goes, since Dask would wait for one in silence."""
    had_workers = True
    # Losing the scheduler also fails the games, which report it.
    with suppress(Exception):
        while not finished.wait(_SECONDS_BETWEEN_LOOKS):
            has_workers = bool(client.nthreads())
            if had_workers and not has_workers:
                note("The cluster has no workers. The run goes on when one joins.")
            had_workers = has_workers
