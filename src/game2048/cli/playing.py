"""Commands for playing: serve, build and play."""

import sys
import threading
from pathlib import Path
from socketserver import BaseServer
from typing import Any

import click

from game2048.cli.shared import SEED, note, say
from game2048.rules.size import Size


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=2048, show_default=True, metavar="N")
@click.option("--host", default="127.0.0.1", help="Use 0.0.0.0 to let a phone on your network in.")
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
def serve(port: int, host: str, no_open: bool) -> None:
    """Serve the game and open it in a browser."""
    from game2048.web import Server

    with Server(host, port) as server:
        say(f"2048 is at {server.url}")
        if server.network_url:
            say(f"On your network: {server.network_url}")
        serve_until_stopped(server, None if no_open else server.url)


def serve_until_stopped(server: BaseServer, address_to_open: str | None) -> None:
    import webbrowser

    note("Press Ctrl-C to stop.")
    if address_to_open:
        threading.Thread(target=webbrowser.open, args=[address_to_open], daemon=True).start()
    try:
        server.serve_forever()
    except KeyboardInterrupt:
        note("")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def build(folder: Path) -> None:
    """Write the site into DIR, for any static host."""
    from game2048 import web

    say(f"Wrote {len(web.build(folder))} files to {folder}")


@click.command()
@click.option("--seed", type=SEED, metavar="N", help="Start a practice game from this seed.")
@click.option("--size", type=Size, metavar="RxC", help="2x4, 3x3, 3x4, 4x4 or 5x5.")
@click.option("--daily", is_flag=True, help="Play today's game.")
@click.option("--clock", is_flag=True, help="Show the time, with splits against your best.")
@click.option("--always-hint", is_flag=True, help="Show the hint on every move.")
@click.option("--warn", is_flag=True, help="Offer to take back a blunder.")
def play(**options: Any) -> None:
    """Play in the terminal."""
    if options["daily"] and (options["seed"] is not None or options["size"] not in (None, "4x4")):
        raise click.UsageError("--daily is 4x4 and has its own seed: leave out --seed and --size")
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise click.UsageError("play needs a terminal for both input and output")
    from game2048.terminal import app

    for line in app.play(app.Options(**options)).splitlines():
        note(line)
