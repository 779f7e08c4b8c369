"""Options and feedback that several commands have in common."""

import importlib
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import click

from game2048.rules.size import Size
from game2048.rules.spawn import MAX_SEED

SEED = click.IntRange(0, MAX_SEED)
FILE = click.Path(dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 1024), metavar="N", help="Cores to use.  [default: all]"
)
depth_option = click.option(
    "--depth",
    type=int,
    metavar="N",
    help="Moves for the solver to look ahead.  [default: follows the danger]",
)
size_option = click.option(
    "--size", type=Size, metavar="ROWSxCOLUMNS", help=f"{', '.join(Size)}.  [default: 4x4]"
)
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace files that exist.")
network_option = click.option("--network", type=FILE, help="A network from `game2048 train`.")


class Number(click.FloatRange):
    """A range that also refuses nan, which no comparison puts out of range."""

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        number: float = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value} is not a number.", param, ctx)
        return number


def seed_option(default: int) -> Callable[[Any], Any]:
    return click.option("--seed", type=SEED, default=default, show_default=True, metavar="N")


def say(result: object) -> None:
    """Print a result, of any number of lines, to standard output."""
    click.echo("\n".join(map(_printable, str(result).split("\n"))))


def note(message: str) -> None:
    """Print one line to standard error."""
    click.echo(_printable(message), err=True)


def _printable(line: str) -> str:
    """Spell out control codes, which a name from the user could send to the terminal."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in line)


@cache
def announce_compiling() -> None:
    """Say once that Numba is compiling, if it comes to that."""
    events = importlib.import_module("numba.core.event")

    class Listener(events.Listener):  # type: ignore[misc, name-defined]
        has_spoken = False

        def on_start(self, event: Any) -> None:
            # Small helpers compile on every run; what gets cached is what takes time.
            if not self.has_spoken and not event.data["dispatcher"].targetoptions.get(
                "forceinline"
            ):
                self.has_spoken = True
                note("Compiling for this machine. It can take half a minute, the first time only.")

        def on_end(self, event: Any) -> None:
            pass

    events.register("numba:compile", Listener())


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    """Yield `show(label, done, total)`: a bar in a terminal, a line a minute in a log."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns,
        console=console,
        transient=True,
        disable=not console.is_terminal,
        speed_estimate_period=1800,
    ) as bar:
        task, shown, logged = bar.add_task("", total=None), "", time.monotonic()

        def show(label: str, done: int, total: int) -> None:
            nonlocal shown, logged
            if label != shown:
                bar.reset(task, completed=done, total=total, description=escape(_printable(label)))
                shown = label
            bar.update(task, completed=done)
            if not console.is_terminal and time.monotonic() - logged > 60:
                logged = time.monotonic()
                note(f"{label}: {done:,} of {total:,}")

        yield show
