"""Commands that play many games: simulate and study."""

from __future__ import annotations

import json
import shutil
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

_scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Play on a Dask cluster (needs the cluster extra)."
)


@click.command()
@click.argument("player")
@click.option("--games", type=click.IntRange(1, 10**8), default=100, show_default=True, metavar="N")
@_shared.seed_option(0)
@_shared.depth_option
@_shared.network_option
@_shared.jobs_option
@_scheduler_option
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
    with _cluster(scheduler) as executor, _shared.progress_bar() as show:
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


@click.command()
@click.argument("output", type=FILE, default="study.json")
@_shared.seed_option(0)
@click.option("--quick", is_flag=True, help="Play few games: a rough answer in under a minute.")
@_shared.jobs_option
@_scheduler_option
def study(output: Path, seed: int, quick: bool, jobs: int | None, scheduler: str | None) -> None:
    """Measure the strategy tips, and write the results to OUTPUT.

    Progress is kept in OUTPUT.checkpoint. After a stop, run the same command again to resume.
    """
    _shared.check_writable(output)
    _shared.announce_compiling()
    from game2048 import lab
    from game2048._files import write_atomically
    from game2048.lab._study import FULL, QUICK

    folder = output.with_name(output.name + ".checkpoint")
    with _cluster(scheduler) as executor, _shared.progress_bar() as show:
        found = lab.study(
            seed,
            games=QUICK if quick else FULL,
            jobs=jobs,
            executor=executor,
            checkpoints=folder,
            progress=show,
        )
    found = {"command": f"game2048 study --seed {seed}" + " --quick" * quick} | found
    write_atomically(output, (json.dumps(found, indent=1) + "\n").encode())
    shutil.rmtree(folder)
    click.echo(f"{'Change in mean score':<38}{'beginner':>9}{'club':>9}{'strong':>9}")
    for tip in found["tips"]:
        levels = tip["levels"].values()
        changes = (level["score_effect"][0] / level["baseline_score"] for level in levels)
        row = "".join(f"{change:>+9.0%}" for change in changes)
        click.echo(f"{tip['title']:<38}{row}  {tip['verdict']}")
    _shared.note(f"Wrote {output}")


@contextmanager
def _cluster(address: str | None) -> Iterator[Executor | None]:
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
