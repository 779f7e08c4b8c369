"""Commands that use or make a network: hint, review and train."""

from __future__ import annotations

import gc
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from game2048 import Board, records
from game2048.cli import _shared
from game2048.cli._shared import FILE, note

_CHECK_GAMES = 200


@contextmanager
def _uncollected() -> Iterator[None]:
    """Walking Numba's objects for garbage, now and at exit, takes far longer than a hint."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


# A board may begin with a dash, for an empty cell.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="BOARD", nargs=-1, required=True)
@_shared.depth_option
@_shared.network_option
@_shared.json_option
def hint(words: tuple[str, ...], depth: int | None, network: Path | None, as_json: bool) -> None:
    """Show the best move on BOARD.

    BOARD is four rows, as in "2 4 0 0 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2", or JSON, or a
    16-character code. A lone - reads it from standard input.
    """
    if unknown := [word for word in words if word.startswith("--") and word[2:3].isalpha()]:
        raise click.NoSuchOption(unknown[0])
    board = Board.parse(sys.stdin.buffer.read(2**16) if words == ("-",) else " ".join(words))
    if not board.largest_tile:
        raise ValueError("the board has no tiles")
    with _uncollected():
        _shared.announce_compiling()
        from game2048.engine import Solver

        values = Solver(depth, network).analyse(board)
    best = next(iter(values), None)
    if as_json:
        click.echo(json.dumps({"board": board.code, "best": best, "values": values}))
        return
    click.echo(best or "No move: the game is over.")
    for direction, value in values.items():
        click.echo(f"  {direction:<5} {value:9.4%} safe")


@click.command()
@click.argument("file", type=click.File("rb"))
@_shared.json_option
def review(file: BinaryIO, as_json: bool) -> None:
    """Show the few moves that cost a game.

    FILE is a record from the browser or the terminal game, or a 2048verse replay.
    """
    game = records.loads(file.read(records.MAX_BYTES + 1))
    _shared.announce_compiling()
    from game2048.cli._review_text import review_text
    from game2048.review import review as run

    with _shared.progress_bar() as show:
        result = run(game, progress=lambda done: show("Reviewing", done, game.move_count))
    click.echo(json.dumps(result.summary()) if as_json else review_text(result))


@click.command()
@click.argument("output", type=FILE, default="network.safetensors.gz")
@click.option(
    "--moves",
    type=click.FloatRange(0.001, 1e6),
    default=500,
    show_default=True,
    metavar="MILLIONS",
    help="How much to play.",
)
@click.option(
    "--horizon",
    type=click.IntRange(2, 10**6),
    default=120,
    show_default=True,
    metavar="MOVES",
    help="About how far ahead a death counts.",
)
@click.option(
    "--slip",
    type=click.FloatRange(0, 1),
    default=0.0,
    metavar="SHARE",
    help="How often the player tries a random direction. Use it to train a judge.",
)
@click.option(
    "--max-size",
    type=click.FloatRange(0.1, 100),
    metavar="MB",
    help="Round the weights until the file is this small.",
)
@_shared.seed_option(0)
@_shared.jobs_option
def train(
    output: Path,
    moves: float,
    horizon: int,
    slip: float,
    max_size: float | None,
    seed: int,
    jobs: int | None,
) -> None:
    """Train a network and write it to OUTPUT.

    Progress is kept in OUTPUT.checkpoint. After a stop, run the same command again to resume.
    """
    _shared.check_writable(output)
    _shared.announce_compiling()
    from game2048._files import write_atomically
    from game2048.engine import Recipe, Solver, Trainer
    from game2048.lab import simulate

    trainer = Trainer(Recipe(round(moves * 1e6), horizon, slip, seed))
    checkpoint = output.with_name(output.name + ".checkpoint")
    if checkpoint.exists():
        trainer.resume(checkpoint)
        note(f"Resuming after {trainer.moves:,} moves.")
    with _shared.progress_bar() as show:
        while not trainer.is_done:
            trainer.run_round(jobs, lambda done: show("Training", done, trainer.recipe.moves))
            trainer.save(checkpoint)
            check = simulate(Solver(1, trainer.network()), _CHECK_GAMES, seed, jobs=jobs)
            mean, _, high = check.score_estimate()
            score = f"{mean:,.0f} ± {high - mean:,.0f} in {check.games} games at depth 1"
            note(f"{trainer.moves / 1e6:,.0f} million moves: {score}")
    command = f"game2048 train --moves {moves:g} --horizon {horizon} --slip {slip:g} --seed {seed}"
    command += f" --max-size {max_size:g}" if max_size else ""
    data = trainer.network(round(max_size * 1e6) if max_size else None, command).to_bytes()
    write_atomically(output, data)
    click.echo(f"Wrote {output} ({len(data) / 1e6:.2f} MB). You can delete {checkpoint}.")
