"""The `game2048` command. Each subcommand imports its work only when it runs."""

import atexit
import codecs
import gc
import io
import os
import sys
import threading
from collections.abc import Sequence
from typing import NoReturn

import click

from game2048 import __version__
from game2048.cli import advice, exam, lab, playing, practice, solver, strategy, viewing
from game2048.cli.shared import note

_INTERRUPTED = 130
_LOOKALIKES = dict(zip("←↑→↓−─━│█", "<^>v---|#", strict=True))


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="game2048")
@click.pass_context
def _commands(context: click.Context) -> None:
    """The 2048 puzzle and its solver. With no command, serves the game and opens it."""
    if not context.invoked_subcommand:
        context.invoke(playing.serve)


for _command in (
    *(playing.serve, playing.build, playing.play),
    *(advice.hint, advice.review, solver.train, solver.tabulate),
    *(lab.simulate, lab.compare, exam.exam, viewing.view),
    *(strategy.study, practice.puzzles),
):
    _commands.add_command(_command)


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command. Bad input ends it with one line and status 2."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if arguments and arguments[0].partition("=")[0] in ("--port", "--host", "--no-open"):
        arguments.insert(0, "serve")
    # Otherwise Python ends by searching all of Numba's objects for garbage.
    atexit.register(gc.freeze)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO())
    # Redirected output on Windows is cp1252, which has no arrows.
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("lookalike", _lookalike)
        sys.stdout.reconfigure(errors="lookalike")
    try:
        _commands(arguments, "game2048", standalone_mode=False)
    except click.ClickException as error:
        _fail(error.format_message())
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except ValueError as error:
        _fail(str(error))
    except click.Abort:
        _stop_now()


def _lookalike(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _LOOKALIKES.get(error.object[error.start], "?"), error.start + 1


def _stop_now() -> NoReturn:
    # An orderly exit waits for every thread, and one may be compiling. All files survive a kill.
    if sum(not thread.daemon for thread in threading.enumerate()) > 1:
        sys.stdout.flush()
        os._exit(_INTERRUPTED)
    sys.exit(_INTERRUPTED)


def _fail(message: str) -> NoReturn:
    note(f"game2048: {message}")
    sys.exit(2)
