"""Commands that play many games: simulate and compare."""

from __future__ import annotations

import json
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from game2048.cli import shared
from game2048.cli.players import (
    PLAYERS,
    Command,
    check_outputs,
    make_players,
    player_options,
    running,
)
from game2048.cli.shared import FILE, FOLDER

if TYPE_CHECKING:
    from game2048.lab import Comparison, Results

# The results of this many games take 2 GB.
_MOST_GAMES = 50_000_000
_RECORDS = 10


def _game_options(command: Command) -> Command:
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
