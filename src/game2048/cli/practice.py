"""The command that makes the Practice page's starter set."""

import json
from collections import Counter
from functools import partial
from pathlib import Path

import click

from game2048.cli import shared
from game2048.files import check_output, write_output


@click.command()
@click.argument("output", type=shared.FILE, default="puzzles.json")
@shared.seed_option(0)
@click.option(
    "--each",
    type=click.IntRange(1, 100),
    default=10,
    show_default=True,
    metavar="N",
    help="The most puzzles on each rule of the recipe, and beyond it.",
)
@shared.overwrite_option
def puzzles(output: Path, seed: int, each: int, overwrite: bool) -> None:
    """Make graded puzzles from model players' games, and write them to OUTPUT."""
    check_output(output, overwrite)
    shared.announce_compiling()
    from game2048.practice.starters import starter_set

    with shared.progress_bar() as show:
        found = starter_set(seed, each, partial(show, "Finding puzzles"))
    command = json.dumps(f"game2048 puzzles --seed {seed} --each {each}")
    lines = ",\n".join(json.dumps(puzzle, separators=(",", ":")) for puzzle in found)
    write_output(
        output, f'{{"command": {command}, "puzzles": [\n{lines}\n]}}\n'.encode(), overwrite
    )
    for field in ("level", "theme"):
        counts = Counter(puzzle[field] for puzzle in found)
        shared.say(", ".join(f"{count} {name}" for name, count in counts.items()))
    shared.note(f"Wrote {output}")
