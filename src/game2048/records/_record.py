"""Our own record: one line of JSON. Twin: `record.js`."""

from __future__ import annotations

import json
import re
import string
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from game2048.board import DIRECTIONS, Board, Direction
from game2048.game import Game, Turn
from game2048.records._replay import RecordError, check_length, replay
from game2048.spawn import MAX_SEED, Spawn

VERSION = 1

# A character is 16 × direction + the spawn's cell. A star before it makes the spawn a 4.
_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
_FOUR = "*"
_DATE_FORMAT = "%Y-%m-%dT%H:%M:%SZ"
_COUNTS = ("hints", "undos")
_FLAGS = ("practice", "kept_going", "following")


def dumps(game: Game) -> str:
    """Write a game as the text that the browser and the terminal store."""
    fields = {
        "format": "game2048",
        "version": VERSION,
        "date": game.date and game.date.astimezone(UTC).strftime(_DATE_FORMAT),
        "seed": game.seed,
        "start": game.start.code,
        **{name: getattr(game, name) for name in _COUNTS + _FLAGS},
        "moves": _encode(game.turns),
        "undone": _encode(game.undone),
    }
    return json.dumps(fields, separators=(",", ":"))


def from_fields(fields: dict[str, Any]) -> Game:
    def field(name: str, is_valid: Callable[[Any], object]) -> Any:
        if name not in fields or not is_valid(fields[name]):
            raise RecordError(f'the record\'s "{name}" is missing or not valid')
        return fields[name]

    if fields.get("format") == "game2048-backup":
        raise RecordError("that is a backup of many games: export one game from the Games page")
    field("format", lambda value: value == "game2048")
    if (version := field("version", lambda value: is_count(value) and value > 0)) > VERSION:
        raise RecordError(f"the record is version {version}, from a newer game2048")
    date = field("date", lambda value: value is None or _date(value))
    seed = field("seed", lambda value: value is None or is_count(value))
    start = field("start", lambda value: _matches(r"[0-9a-h]{16}", value))
    state = {name: field(name, is_count) for name in _COUNTS}
    state |= {name: field(name, lambda value: isinstance(value, bool)) for name in _FLAGS}
    moves = field("moves", lambda value: isinstance(value, str))
    undone = field("undone", lambda value: isinstance(value, str))
    check_length(len((moves + undone).replace(_FOUR, "")))

    try:
        game = Game(board=Board.parse(start))
    except ValueError as error:
        raise RecordError(f"the record's start is not valid: {error}") from None
    replay(game, _decode(moves, 1))
    played = game.move_count
    replay(game, _decode(undone, played + 1))
    while game.move_count > played:
        game.undo()
    game.seed, game.date = seed, _date(date)
    for name, value in state.items():
        setattr(game, name, value)
    return game


def parse(text: str) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = json.loads(text)
    except (ValueError, RecursionError):
        raise RecordError("the record is not valid JSON: it may be cut short") from None
    return fields


def is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= MAX_SEED


def _matches(pattern: str, value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(pattern, value, re.ASCII))


def _date(value: Any) -> datetime | None:
    if not _matches(r"[1-9]\d{3}-\d\d-\d\dT\d\d:\d\d:[0-5]\dZ", value):
        return None
    try:
        return datetime.strptime(value, _DATE_FORMAT).replace(tzinfo=UTC)
    except ValueError:
        return None


def _encode(turns: Iterable[Turn]) -> str:
    return "".join(
        _FOUR * (turn.spawn.tile == 4)
        + _ALPHABET[16 * DIRECTIONS.index(turn.direction) + turn.spawn.cell]
        for turn in turns
    )


def _decode(text: str, first_number: int) -> Iterator[tuple[Direction, Spawn]]:
    for number, match in enumerate(re.finditer(r"(\*?)(.)", text, re.DOTALL), first_number):
        if (value := _ALPHABET.find(match[2])) < 0:
            raise RecordError(f"move {number}: that character is not a move")
        yield DIRECTIONS[value // 16], Spawn(value % 16, 4 if match[1] else 2)
