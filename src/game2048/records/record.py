"""Our own record: one line of JSON. Twin: `record.js`."""

import json
from collections.abc import Callable
from datetime import UTC, date
from typing import Any

from game2048.records.decoding import instant, is_count, is_shallow, matches
from game2048.records.moves import count, decode, encode
from game2048.records.replay import RecordError, check_length, replay
from game2048.rules.board import Board
from game2048.rules.game import Game
from game2048.rules.size import Size

VERSION = 2

_FIELDS: dict[str, Callable[[Any], object]] = {
    "date": lambda value: value is None or instant(value),
    "seed": lambda value: value is None or is_count(value),
    "start": lambda value: matches(r"[0-9a-q]+", value),
    "hints": is_count,
    "undos": is_count,
    "practice": lambda value: isinstance(value, bool),
    "kept_going": lambda value: isinstance(value, bool),
    "following": lambda value: isinstance(value, bool),
    "moves": lambda value: isinstance(value, str),
    "undone": lambda value: isinstance(value, str),
    "id": lambda value: value is None or matches(r"[0-9a-f]{16}", value),
    "size": lambda value: value in tuple(Size),
    "day": lambda value: value is None or (matches(r".{10}", value) and instant(value)),
    "times": lambda value: isinstance(value, str),
    "undone_ms": is_count,
}
# The fields that version 2 added, with their values in a record that lacks them.
_DEFAULTS = {"id": None, "size": "4x4", "day": None, "times": "", "undone_ms": 0}
_AS_THEY_ARE = ("seed", "hints", "undos", "practice", "kept_going", "following", "undone_ms")
_PRIMES = (2654435761, 2246822519)


def dumps(game: Game) -> str:
    """Write a game as the text that the browser and the terminal store."""
    return json.dumps(_to_fields(game), separators=(",", ":"))


def _to_fields(game: Game) -> dict[str, Any]:
    fields = {
        "format": "game2048",
        "version": VERSION,
        "id": game.id,
        "date": game.date and game.date.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "day": game.day and game.day.isoformat(),
        "size": game.size,
        "start": game.start.code,
        **{name: getattr(game, name) for name in _AS_THEY_ARE},
        **encode(game),
    }
    return fields | {name: value for name, value in game.extra.items() if name not in fields}


def content_id(game: Game) -> str:
    """Return an ID for a game that came without one, so that opening it twice gives one game.

    It hashes the date and the start, which stay the same as a game goes on. With no date, it
    hashes the moves too.
    """
    fields = _to_fields(game)
    names = ["date", "seed", "start", "practice", *([] if game.date else ["moves"])]
    text = json.dumps([fields[name] for name in names], separators=(",", ":"))
    number = int.from_bytes(text.encode())
    return "".join(f"{number % prime:08x}" for prime in _PRIMES)


def from_fields(given: dict[str, Any]) -> Game:
    fields = _checked(given)
    size = Size(fields["size"])
    if len(fields["start"]) != size.cells:
        raise _invalid("start")
    try:
        game = Game(board=Board.parse(fields["start"], size))
    except ValueError as error:
        raise RecordError(f"the record's start is not valid: {error}") from None
    played = count(fields["moves"])
    check_length(played + count(fields["undone"]), size)
    moves = decode(fields["moves"], fields["times"])
    undone = decode(fields["undone"], first_number=played + 1)
    replay(game, moves)
    replay(game, undone)
    while game.move_count > played:
        game.undo()

    for name in _AS_THEY_ARE:
        setattr(game, name, fields[name])
    game.date = instant(fields["date"])
    game.day = fields["day"] and date.fromisoformat(fields["day"])
    game.id = fields["id"] or content_id(game)
    known = {"format", "version", *_FIELDS}
    game.extra = {name: value for name, value in given.items() if name not in known}
    return game


def _checked(given: dict[str, Any]) -> dict[str, Any]:
    """Return the fields, with defaults filled in, or raise `RecordError` to name a bad one."""
    if given.get("format") == "game2048-backup":
        raise RecordError("that is a backup of many games: export one game from the Games page")
    if given.get("format") != "game2048":
        raise RecordError('that is not a record of this game: its "format" is not "game2048"')
    version = given.get("version", 0)
    if not is_count(version) or version < 1:
        raise _invalid("version")
    if version > VERSION:
        raise RecordError(f"the record is version {version}, from a newer game2048")
    fields = given | _DEFAULTS if version == 1 else _DEFAULTS | given
    for name, is_valid in _FIELDS.items():
        if name not in fields or not is_valid(fields[name]):
            raise _invalid(name)
    if not is_shallow(fields):
        raise RecordError("the record is nested too deeply")
    return fields


def _invalid(name: str) -> RecordError:
    return RecordError(f'the record\'s "{name}" is missing or not valid')
