"""Commands that play many games: simulate and compare."""

from __future__ import annotations

import json
import shlex
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game2048.cli import shared
from game2048.cli.cluster import cluster, scheduler_option
from game2048.cli.shared import FILE, FOLDER
from game2048.files import check_output
from game2048.rules.size import Size

if TYPE_CHECKING:
    from game2048.lab import Comparison, Player, Results

_Command = Callable[..., None]

# Their results take 2 GB.
_MOST_GAMES = 50_000_000
_RECORDS = 10

PLAYERS = """A player is solver (or solver-2, for depth 2), recipe, random, priority or cycle; a
model player (beginner, club, strong), perhaps with a tip, as in club+snake; or your own function,
as file.py:function or module:function."""


def looks_like_a_file(argument: str) -> bool:
    """Tell a file's name from a player's, which is a plain word, has a colon or ends in .py."""
    name = Path(argument).name
    return ":" not in name and not name.endswith(".py") and (name != argument or "." in name)


def player_options(command: _Command) -> _Command:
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


def _game_options(command: _Command) -> _Command:
    games = click.IntRange(1, _MOST_GAMES)
    for option in (
        click.option("--max-moves", type=click.IntRange(1), metavar="N", help="Stop a game here."),
        click.option(
            "--illegal",
            type=click.Choice(["error", "end", "random"]),
            default="error",
            show_default=True,
            help="An illegal answer stops the run, ends its game, or becomes a random move.",
        ),
        *(shared.size_option, shared.seed_option(0)),
        click.option("--games", type=games, default=100, show_default=True, metavar="N"),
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


def _report(found: Results | Comparison, as_json: bool, *words: str) -> None:
    """Print the results. As JSON they include a command that would give them again."""
    given = click.get_current_context().params
    for name in ("games", "seed", "size", "depth", "network", "illegal", "max_moves"):
        if given[name] not in (None, "error"):
            words += (f"--{name.replace('_', '-')}", str(given[name]))
    command = {"command": shlex.join(["game2048", *words])}
    shared.say(json.dumps(command | found.summary()) if as_json else found)


@click.command(epilog=PLAYERS)
@click.argument("player")
@_game_options
@player_options
@click.option("--checkpoint", type=FILE, help="Keep finished games here, and resume from them.")
@click.option("--csv", type=FILE, help="Write a line for each game to this file.")
@click.option("--dataset", type=FILE, help="Write every move to this .npz file.")
@click.option("--records", type=FOLDER, help="Save the worst games in this folder.")
@click.option(
    "--worst",
    type=click.IntRange(1),
    metavar="N",
    help=f"How many games --records saves.  [default: {_RECORDS}]",
)
@shared.overwrite_option
@shared.json_option
def simulate(
    player: str,
    depth: int | None,
    network: Path | None,
    scheduler: str | None,
    csv: Path | None,
    records: Path | None,
    worst: int | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play many games and report how they went."""
    if worst and not records:
        raise click.UsageError("--worst needs --records, a folder for the games")
    overwrite, worst = options["overwrite"], min(worst or _RECORDS, options["games"])
    files = {name: options[name] for name in ("dataset", "checkpoint")}
    if records:
        records.mkdir(parents=True, exist_ok=True)  # The other files may go into it.
    check_outputs(overwrite, csv=csv, records=records, **files)
    (chosen,) = make_players([player], depth, network, options["size"])
    from game2048 import lab
    from game2048.lab.results.records import record_paths

    if records:
        record_paths(records, worst, overwrite)
    with running(options["games"], scheduler) as how:
        results = lab.simulate(chosen, **how, **options)
    _report(results, as_json, "simulate", player)
    if csv:
        results.write_csv(csv, overwrite=overwrite)
    if records:
        results.write_records(records, worst, overwrite=overwrite)


@click.command(epilog=PLAYERS)
@click.argument("a")
@click.argument("b")
@_game_options
@player_options
@click.option("--checkpoints", type=FOLDER, help="Keep finished games here, and resume from them.")
@shared.json_option
def compare(
    a: str,
    b: str,
    depth: int | None,
    network: Path | None,
    scheduler: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Play A and B on the same seeds, and say which is better."""
    first, second = make_players([a, b], depth, network, options["size"])
    from game2048 import lab

    with running(2 * options["games"], scheduler) as how:
        found = lab.compare(first, second, **how, **options)
    _report(found, as_json, "compare", a, b)
