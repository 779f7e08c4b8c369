"""The view command: one game in the browser's viewer."""

from __future__ import annotations

import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game2048 import Game, Size, records
from game2048.cli import shared
from game2048.cli.players import PLAYERS, looks_like_a_file, make_players
from game2048.cli.playing import serve_until_stopped

if TYPE_CHECKING:
    from game2048.web import Server

# The same port each time lets the browser keep the solver, apart from the player's own games.
_PORT = 20480


@click.command(epilog=PLAYERS)
@click.argument("what", metavar="FILE|PLAYER")
@click.option("--seed", type=shared.SEED, metavar="N", help="The game's seed.  [default: any]")
@shared.size_option
@shared.depth_option
@shared.network_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"[default: {_PORT}, or else any that is free]",
)
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
def view(
    what: str,
    seed: int | None,
    size: Size | None,
    depth: int | None,
    network: Path | None,
    port: int | None,
    no_open: bool,
) -> None:
    """Open a record, or a game by PLAYER, in the browser's viewer."""
    exists = os.path.isfile(what)  # noqa: PTH113 (Path raises on a long name)
    if what == "-" or looks_like_a_file(what) or (exists and not what.endswith(".py")):
        if seed is not None or size or depth or network:
            raise click.UsageError("--seed, --size, --depth and --network are for a player")
        with click.open_file(what, "rb") as file:
            game = records.loads(file.read(records.MAX_BYTES + 1))
        if not game.move_count:
            raise ValueError("that game has no moves to show")
    else:
        (player,) = make_players([what], depth, network, size)
        seed = secrets.randbelow(10**6) if seed is None else seed
        shared.note(f"Playing seed {seed}.")
        game = player.play(seed)
    with _server(game, port) as server:
        address = f"{server.url}review.html#served"
        click.echo(f"{game.score:,} points in {game.move_count:,} moves: {address}")
        serve_until_stopped(server, None if no_open else address)


def _server(game: Game, port: int | None) -> Server:
    from game2048.web import Server

    if port is None:
        with suppress(OSError):
            return Server(port=_PORT, game=game)
    return Server(port=port or 0, game=game)
