"""The command that marks a player's moves in fixed positions."""

import json
from pathlib import Path
from typing import Any

import click

from game2048.cli import shared
from game2048.cli.players import (
    PLAYERS,
    check_outputs,
    looks_like_a_file,
    make_players,
    player_options,
    running,
)
from game2048.cli.shared import FILE
from game2048.strategy import HOMES


@click.command(epilog=f"{PLAYERS} It may also be a file of answers, as in answers.jsonl.")
@click.argument("players", nargs=-1, metavar="PLAYER [OTHER]")
@click.option(
    "--home",
    type=click.Choice([home.name for home in HOMES]),
    metavar="EDGE-END",
    default="bottom-left",
    show_default=True,
    help="Turn the boards so that their large tiles lie here.",
)
@click.option(
    "--worst",
    type=click.IntRange(0),
    default=3,
    show_default=True,
    metavar="N",
    help="How many boards to show.",
)
@click.option("--positions", type=FILE, help="Write the positions here, as JSON Lines.")
@click.option("--answers", type=FILE, help="Write the player's marked answers to this .jsonl file.")
@click.option("--checkpoint", type=FILE, help="Keep answers here as they come, and resume from it.")
@player_options
@shared.overwrite_option
@shared.json_option
def exam(
    players: tuple[str, ...],
    worst: int,
    positions: Path | None,
    answers: Path | None,
    depth: int | None,
    network: Path | None,
    scheduler: str | None,
    overwrite: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Mark PLAYER's move in 500 fixed positions, or compare it with OTHER's."""
    if len(players) > 2 or not (players or positions):
        raise click.UsageError("name a player, or two to compare, or use --positions FILE")
    if len(players) != 1 and (answers or options["checkpoint"]):
        raise click.UsageError(
            "--answers and --checkpoint are for one player: compare two files of answers afterwards"
        )
    check_outputs(overwrite, positions=positions, answers=answers, checkpoint=options["checkpoint"])
    is_file = [looks_like_a_file(name) for name in players]
    names = [name for name, is_read in zip(players, is_file, strict=True) if not is_read]
    made = iter(make_players(names, depth, network, None))
    from game2048 import lab
    from game2048.lab.exams import report
    from game2048.lab.exams.paper import paper_for

    # Files are read first, so that a fault in one is found before a slow player has begun.
    marks = {at: lab.read_answers(name) for at, name in enumerate(players) if is_file[at]}
    if positions:
        lab.write_positions(positions, home=options["home"], overwrite=overwrite)
        shared.note(f"Wrote {positions}")
    for at in sorted(set(range(len(players))) - set(marks)):
        with running(len(paper_for(options["home"])), scheduler) as how:
            marks[at] = lab.exam(next(made), **how, **options)
    if len(marks) == 2:
        found = marks[0].versus(marks[1]).summary(worst)
        shared.say(json.dumps(found) if as_json else report.of_two(found))
    elif marks:
        found = marks[0].summary(worst)
        shared.say(json.dumps(found) if as_json else report.of_one(found))
    if answers:
        lab.write_answers(answers, marks[0], overwrite=overwrite)
