"""The command that measures the recipe and the usual tips."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from game2048.cli import shared
from game2048.cli.cluster import cluster, scheduler_option
from game2048.files import check_output, write_output


@click.command()
@click.argument("output", type=shared.FILE, default="study.json")
@shared.seed_option(0)
@click.option("--quick", is_flag=True, help="Play few games: a rough answer in seconds.")
@shared.overwrite_option
@shared.jobs_option
@scheduler_option
def study(
    output: Path, seed: int, quick: bool, overwrite: bool, jobs: int | None, scheduler: str | None
) -> None:
    """Measure the recipe and the usual tips, and write the results to OUTPUT.

    Progress is kept in OUTPUT.checkpoint. After a stop, run the same command again to resume.
    """
    check_output(output, overwrite)
    shared.announce_compiling()
    from game2048.lab.strategy.study import ARMS, GAMES, QUICK_GAMES, checkpoint_of
    from game2048.lab.strategy.study import study as run

    folder = output.with_name(output.name + ".checkpoint")
    games = QUICK_GAMES if quick else GAMES
    with cluster(scheduler) as executor, shared.progress_bar() as show:
        found = run(
            seed, games=games, jobs=jobs, executor=executor, checkpoints=folder, progress=show
        )
    command = f"game2048 study --seed {seed}" + " --quick" * quick
    text = json.dumps({"command": command} | found, indent=1) + "\n"
    write_output(output, text.encode(), overwrite)
    for arm in ARMS:
        checkpoint_of(folder, seed, arm).unlink(missing_ok=True)
    # The folder stays if it holds anything else.
    with suppress(OSError):
        folder.rmdir()
    shared.say("\n".join(_lines(found)))
    shared.note(f"Wrote {output}")


def _lines(found: dict[str, Any]) -> Iterator[str]:
    yield f"{'The recipe, a rule at a time':<30}wins in 100"
    for rung in found["ladder"]:
        yield "+ {:<28}{:>6.1f}  {:.1f} to {:.1f}".format(rung["rule"], *rung["wins"])
    yield f"\n{'Tips, tried on the recipe':<30}change in wins"
    for name, (trial, *_) in found["tips"].items():
        span = "{1:+.1f} to {2:+.1f}".format(*trial["effect"])
        yield f"{name:<30}{trial['effect'][0]:>+6.1f}  {span:<16}{trial['verdict']}"
