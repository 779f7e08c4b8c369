"""The command that measures the recipe and the usual tips."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from game2048.cli import shared
from game2048.cli.cluster import cluster, scheduler_option


@click.command()
@click.argument("output", type=shared.FILE, default="study.json")
@shared.seed_option(0)
@click.option("--quick", is_flag=True, help="Play few games: a rough answer in about a minute.")
@click.option(
    "--recipe-only", is_flag=True, help="Only what the strategy page shows: no model players."
)
@shared.jobs_option
@scheduler_option
def study(
    output: Path, seed: int, quick: bool, recipe_only: bool, jobs: int | None, scheduler: str | None
) -> None:
    """Measure the recipe and the usual tips, and write the results to OUTPUT.

    Progress is kept in OUTPUT.checkpoint. After a stop, run the same command again to resume.
    """
    shared.check_writable(output)
    shared.announce_compiling()
    from game2048 import lab
    from game2048.files import write_atomically
    from game2048.lab.strategy.model_study import FULL, QUICK
    from game2048.lab.strategy.recipe_study import GAMES, QUICK_GAMES

    flags = [flag for flag, is_on in (("--quick", quick), ("--recipe-only", recipe_only)) if is_on]
    command = " ".join([f"game2048 study --seed {seed}", *flags])
    found: dict[str, Any] = {"command": command, "seed": seed}
    folder = output.with_name(output.name + ".checkpoint")
    with cluster(scheduler) as executor, shared.progress_bar() as show:
        how: dict[str, Any] = {
            "jobs": jobs,
            "executor": executor,
            "checkpoints": folder,
            "progress": show,
        }
        if not recipe_only:
            # At their full size, the strong arms would take longer than all the rest together.
            games = QUICK if quick else FULL | {"strong": FULL["strong"] // 2}
            found |= lab.study(seed, games=games, **how)
        found["recipe"] = lab.recipe_study(seed, games=QUICK_GAMES if quick else GAMES, **how)
    write_atomically(output, (json.dumps(found, indent=1) + "\n").encode())
    shutil.rmtree(folder)
    if not recipe_only:
        click.echo("\n".join(_model_lines(found["tips"])) + "\n")
    click.echo("\n".join(_recipe_lines(found["recipe"])))
    shared.note(f"Wrote {output}")


def _model_lines(tips: list[dict[str, Any]]) -> Iterator[str]:
    yield f"{'Change in mean score':<38}{'beginner':>9}{'club':>9}{'strong':>9}"
    for tip in tips:
        levels = tip["levels"].values()
        changes = (level["score_effect"][0] / level["baseline_score"] for level in levels)
        row = "".join(f"{change:>+9.0%}" for change in changes)
        yield f"{tip['title']:<38}{row}  {tip['verdict']}"


def _recipe_lines(found: dict[str, Any]) -> Iterator[str]:
    yield f"{'The recipe, a rule at a time':<30}wins in 100"
    for rung in found["ladder"]:
        yield "+ {:<28}{:>6.1f}  {:.1f} to {:.1f}".format(rung["rule"], *rung["wins"])
    yield f"\n{'Tips, tried on the recipe':<30}change in wins"
    for name, (trial, *_) in found["tips"].items():
        span = "{1:+.1f} to {2:+.1f}".format(*trial["effect"])
        yield f"{name:<30}{trial['effect'][0]:>+6.1f}  {span:<16}{trial['verdict']}"
