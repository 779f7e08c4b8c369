"""What the commands that take a player share: its options, making it, and running it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game2048.cli import shared
from game2048.cli.cluster import cluster, scheduler_option
from game2048.files import check_output
from game2048.rules.size import Size

if TYPE_CHECKING:
    from game2048.lab import Player

Command = Callable[..., None]

PLAYERS = """A player is solver (or solver-2, for depth 2), recipe, random, priority or cycle; a
model player (beginner, club, strong), perhaps with a tip, as in club+snake; or your own function,
as file.py:function or module:function."""


def looks_like_a_file(argument: str) -> bool:
    """Tell a file's name from a player's, which is a plain word, has a colon or ends in .py."""
    name = Path(argument).name
    return ":" not in name and not name.endswith(".py") and (name != argument or "." in name)


def player_options(command: Command) -> Command:
    """Add the options that say how a player thinks and who does its work."""
    threads = click.IntRange(1, 1024)
    for option in (
        click.option(
            "--same-player",
            is_flag=True,
            help="Resume without checking a function: you vouch that it plays as before.",
        ),
        scheduler_option,
        click.option("--threads", type=threads, metavar="N", help="Call a slow player N at once."),
        *(shared.jobs_option, shared.network_option, shared.depth_option),
    ):
        command = option(command)
    return command


def make_players(
    names: list[str], depth: int | None, network: Path | None, size: Size | None
) -> list[Player]:
    """Make the players. `depth` and `network` go to each player named solver."""
    is_solver = [name.strip().lower() == "solver" for name in names]
    if (depth or network) and not any(is_solver):
        option = "--depth" if depth else "--network"
        raise click.UsageError(f"{option} applies only to the player named solver")
    shared.announce_compiling()
    from game2048.engine import Solver
    from game2048.lab import make_player

    return [
        make_player(Solver(depth, network) if searches else name, size=size)
        for name, searches in zip(names, is_solver, strict=True)
    ]


@contextmanager
def running(total: int, scheduler: str | None) -> Iterator[dict[str, Any]]:
    """Show a progress bar, and yield the lab's `executor` and `progress` arguments."""
    with cluster(scheduler) as executor, shared.progress_bar() as show:
        show("Playing", 0, total)
        yield {"executor": executor, "progress": lambda done: show("Playing", done, total)}


def check_outputs(overwrite: bool, **outputs: Path | None) -> None:
    """Raise an error now, and not after the games, unless each option has a file to write."""
    places = [path.resolve() for path in outputs.values() if path]
    for option, path in outputs.items():
        if path and (str(path) == "-" or places.count(path.resolve()) > 1):
            raise click.UsageError(f"--{option} needs a file of its own")
        if path and option != "records":
            check_output(path, overwrite or option == "checkpoint")
