"""Commands that give advice: hint and review."""

import gc
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import click

from game2048 import Board, Game, records
from game2048.cli import shared

# More than the reader accepts, so that it refuses a longer text and none is cut short.
_MOST_BYTES = 2**16


@contextmanager
def _uncollected() -> Iterator[None]:
    """Pause garbage collection, since walking Numba's objects takes far longer than a hint."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


# A board may begin with a dash, for an empty cell.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="BOARD", nargs=-1, required=True)
@click.option("--size", metavar="ROWSxCOLUMNS", help="The board's size.  [default: 4x4]")
@shared.depth_option
@shared.network_option
@shared.json_option
def hint(
    words: tuple[str, ...], size: str | None, depth: int | None, network: Path | None, as_json: bool
) -> None:
    """Show the move to play on BOARD, and why.

    BOARD is rows of tiles, as in "2 4 0 0 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2" or as a program prints
    them, or a code, a link or a file. A lone - reads it from standard input.
    """
    if unknown := [word for word in words if word.startswith("--") and word[2:3].isalpha()]:
        raise click.NoSuchOption(unknown[0])
    board = Board.parse(_board_text(" ".join(words)), size)
    if not board.largest_tile:
        raise ValueError("the board has no tiles")
    with _uncollected():
        shared.announce_compiling()
        from game2048 import advice
        from game2048.cli.advice_text import hint_text
        from game2048.engine import Solver

        analysis = Solver(depth, network).search(board)
    found = advice.hint(board, analysis)
    answer = {
        "board": board.code,
        "best": found.move,
        "values": analysis.values,
        "reason": str(found.reason),
        "rule": found.reason.values.get("rule"),
        "goal": analysis.goal,
        "horizon": analysis.horizon,
        "exact": analysis.exact,
    }
    click.echo(json.dumps(answer) if as_json else hint_text(board, analysis, found))


def _board_text(argument: str) -> str | bytes:
    if argument == "-":
        return sys.stdin.buffer.read(_MOST_BYTES)
    is_file_name = re.fullmatch(r"[^\s#]+\.[a-z]{2,4}", argument)
    if is_file_name or os.path.exists(argument):  # noqa: PTH110 (Path.exists raises on a long text)
        with Path(argument).open("rb") as file:
            return file.read(_MOST_BYTES)
    return argument


@click.command()
@click.argument("file", type=click.File("rb"))
@click.argument("earlier", type=click.File("rb"), nargs=-1)
@click.option(
    "--stages", is_flag=True, help="Give accuracy and luck by stage for a short game too."
)
@shared.json_option
def review(file: BinaryIO, earlier: tuple[BinaryIO, ...], stages: bool, as_json: bool) -> None:
    """Name the habit to work on, and show the few moves that matter.

    FILE is a record from the browser or the terminal game, or a 2048verse replay. EARLIER games,
    newest first, help to find a habit that shows only now and then.
    """
    game, *before = map(_game_in, (file, *earlier))
    shared.announce_compiling()
    from game2048.cli.advice_text import review_text
    from game2048.review import review as run

    with shared.progress_bar() as show:
        result = run(
            game, progress=lambda done: show("Reviewing", done, game.move_count), earlier=before
        )
    stages = stages or game.board.largest_tile > game.size.winning_tile
    click.echo(json.dumps(result.summary()) if as_json else review_text(result, stages))


def _game_in(file: BinaryIO) -> Game:
    try:
        return records.loads(file.read(records.MAX_BYTES + 1))
    except records.RecordError as error:
        raise ValueError(f"{file.name}: {error}") from None
