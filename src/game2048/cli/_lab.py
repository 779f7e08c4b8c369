"""Commands that play many games."""

from __future__ import annotations

import json
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game2048.cli import _shared
from game2048.cli._shared import FILE

if TYPE_CHECKING:
    from game2048.lab import Results

scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Play on a Dask cluster (needs the cluster extra)."
)


@click.command()
@click.argument("player")
@click.option("--games", type=click.IntRange(1, 10**8), default=100, show_default=True, metavar="N")
@_shared.seed_option(0)
@_shared.depth_option
@_shared.network_option
@_shared.jobs_option
@scheduler_option
@click.option("--checkpoint", type=FILE, help="Keep finished games here, and resume from them.")
@click.option("--csv", "table", type=FILE, help="Write a line for each game to this file.")
@_shared.json_option
def simulate(
    player: str,
    games: int,
    seed: int,
    depth: int | None,
    network: Path | None,
    jobs: int | None,
    scheduler: str | None,
    checkpoint: Path | None,
    table: Path | None,
    as_json: bool,
) -> None:
    """Play many games and report how they went.

    PLAYER is solver, recipe, random, priority or cycle; a model player (beginner, club, strong),
    perhaps with a tip, as in club+snake; or your own Board -> Direction function, as
    module:function.
    """
    if network and player.lower() != "solver":
        raise click.UsageError("--network applies only to the player named solver")
    if table:
        if str(table) == "-" or (checkpoint and table.resolve() == checkpoint.resolve()):
            raise click.UsageError("--csv needs a file of its own")
        _shared.check_writable(table)
    _shared.announce_compiling()
    from game2048 import lab
    from game2048.engine import Solver

    chosen = lab.make_player(Solver(depth, network)) if network else lab.make_player(player, depth)
    with cluster(scheduler) as executor, _shared.progress_bar() as show:
        show("Playing", 0, games)
        results = lab.simulate(
            chosen,
            games,
            seed,
            jobs=jobs,
            executor=executor,
            checkpoint=checkpoint,
            progress=lambda done: show("Playing", done, games),
        )
    if table:
        results.write_csv(table)
    command = f"game2048 simulate {player} --games {games} --seed {seed}"
    command += f" --depth {depth}" * bool(depth) + f" --network {network}" * bool(network)
    click.echo(
        json.dumps({"command": command} | results.summary()) if as_json else _report(results)
    )


def _report(results: Results) -> str:
    interval = results.summary()["mean_score_interval"]
    span = "{:,.0f} to {:,.0f}".format(*interval) if interval else "too few games"
    pace = results.moves / max(results.core_seconds, 1e-9)
    lines = [
        f"{results.player}: {results.games:,} games, {results.moves:,} moves, "
        f"{results.seconds:,.1f} s ({pace:,.0f} moves a second on a core)",
        "",
        f"{'':24}95% interval",
        f"{'mean score':<13}{results.mean_score:>8,.0f}   {span}",
    ]
    always = max((tile for tile, share in results.reach.items() if share == 1), default=0)
    for tile in results.reach:
        share, low, high = results.reach_estimate(tile)
        if tile >= min(always, 2048):
            lines.append(f"{f'reached {tile}':<14}{share:>7.1%}   {low:.1%} to {high:.1%}")
    return "\n".join(lines)


@contextmanager
def cluster(address: str | None) -> Iterator[Executor | None]:
    if not address:
        yield None
        return
    try:
        from distributed import Client
    except ImportError:
        raise click.UsageError("--scheduler needs Dask: install the cluster extra") from None
    try:
        client = Client(address, timeout=10)
    except (OSError, ValueError, RuntimeError):
        raise click.UsageError(f"no Dask scheduler answers at {address}") from None
    with client:
        yield client.get_executor(pure=False)
