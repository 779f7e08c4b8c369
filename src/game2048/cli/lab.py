"""Commands that play many games: simulate and compare."""

from __future__ import annotations

import json
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game2048.cli import shared
from game2048.cli.cluster import cluster, scheduler_option
from game2048.cli.shared import FILE, FOLDER
from game2048.rules.size import Size

if TYPE_CHECKING:
    from game2048.lab import Player

_Command = Callable[..., None]

# Their results take 2 GB.
_MOST_GAMES = 50_000_000
_RECORDS = 10

PLAYERS = """A player is solver (or solver-2, for depth 2), recipe, random, priority or cycle; a
model player (beginner, club, strong), perhaps with a tip, as in club+snake; or your own function,
as file.py:function or module:function."""


def _run_options(command: _Command) -> _Command:
    games = click.IntRange(1, _MOST_GAMES)
    options = (
        click.option("--games", type=games, default=100, show_default=True, metavar="N"),
        shared.seed_option(0),
        *(shared.size_option, shared.depth_option, shared.network_option),
        *(shared.jobs_option, scheduler_option),
    )
    for option in reversed(options):
        command = option(command)
    return command


def make_players(
    names: list[str], depth: int | None, network: Path | None, size: Size | None
) -> list[Player]:
    """`depth` and `network` go to each player named solver."""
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


def _command_line(words: list[str], **options: object) -> str:
    given = [f"--{name} {shlex.quote(str(it))}" for name, it in options.items() if it is not None]
    return " ".join(["game2048", shlex.join(words), *given])


@click.command(epilog=PLAYERS)
@click.argument("player")
@_run_options
@click.option("--checkpoint", type=FILE, help="Keep finished games here, and resume from them.")
@click.option("--csv", "table", type=FILE, help="Write a line for each game to this file.")
@click.option("--dataset", type=FILE, help="Write every move to this .npz file.")
@click.option("--records", type=FOLDER, help="Save the worst games in this folder.")
@click.option(
    "--worst",
    type=click.IntRange(1),
    metavar="N",
    help=f"How many games --records saves.  [default: {_RECORDS}]",
)
@shared.json_option
def simulate(
    player: str,
    games: int,
    seed: int,
    size: Size | None,
    depth: int | None,
    network: Path | None,
    jobs: int | None,
    scheduler: str | None,
    checkpoint: Path | None,
    table: Path | None,
    dataset: Path | None,
    records: Path | None,
    worst: int | None,
    as_json: bool,
) -> None:
    """Play many games and report how they went."""
    if worst and not records:
        raise click.UsageError("--worst needs --records, a folder for the games")
    _check_outputs(csv=table, dataset=dataset, checkpoint=checkpoint, records=records)
    (chosen,) = make_players([player], depth, network, size)
    from game2048 import lab

    with cluster(scheduler) as executor, shared.progress_bar() as show:
        show("Playing", 0, games)
        results = lab.simulate(
            chosen,
            games,
            seed,
            jobs=jobs,
            executor=executor,
            checkpoint=checkpoint,
            dataset=dataset,
            progress=lambda done: show("Playing", done, games),
        )
    if table:
        results.write_csv(table)
    if records:
        results.write_records(records, worst or _RECORDS)
    command = _command_line(
        ["simulate", player], games=games, seed=seed, size=size, depth=depth, network=network
    )
    click.echo(json.dumps({"command": command} | results.summary()) if as_json else results)


def _check_outputs(**outputs: Path | None) -> None:
    places = [path.resolve() for path in outputs.values() if path]
    for option, path in outputs.items():
        if path and (str(path) == "-" or places.count(path.resolve()) > 1):
            raise click.UsageError(f"--{option} needs a file of its own")
        if path and option == "records":
            path.mkdir(parents=True, exist_ok=True)
        if path:
            shared.check_writable(path)


@click.command(epilog=PLAYERS)
@click.argument("a")
@click.argument("b")
@_run_options
@click.option("--checkpoints", type=FOLDER, help="Keep finished games here, and resume from them.")
@shared.json_option
def compare(
    a: str,
    b: str,
    games: int,
    seed: int,
    size: Size | None,
    depth: int | None,
    network: Path | None,
    jobs: int | None,
    scheduler: str | None,
    checkpoints: Path | None,
    as_json: bool,
) -> None:
    """Play A and B on the same seeds, and say which is better."""
    first, second = make_players([a, b], depth, network, size)
    from game2048 import lab

    with cluster(scheduler) as executor, shared.progress_bar() as show:
        show("Playing", 0, 2 * games)
        found = lab.compare(
            first,
            second,
            games,
            seed,
            jobs=jobs,
            executor=executor,
            checkpoints=checkpoints,
            progress=lambda done: show("Playing", done, 2 * games),
        )
    command = _command_line(
        ["compare", a, b], games=games, seed=seed, size=size, depth=depth, network=network
    )
    click.echo(json.dumps({"command": command} | found.summary()) if as_json else found)
