"""2048verse replays, as 2048Verse/2048-replay-utils describes them. Twin: `verse.js`."""

from __future__ import annotations

import re
import string
import unicodedata
from collections.abc import Iterator

from game2048.board import Board, Direction
from game2048.game import Game
from game2048.records._replay import RecordError, check_length, replay
from game2048.spawn import Spawn

_ALPHABET = string.digits + string.ascii_letters + "".join(map(chr, range(0xC0, 0x100))) + "¤¾"
_DIRECTIONS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
_TIME_UNKNOWN = 0x7FF << 10


def dumps_verse(game: Game) -> str:
    """Write a game as a 2048verse replay. Raises `RecordError` for a set-up board."""
    opening = [Spawn(cell, tile) for cell, tile in enumerate(game.start.tiles) if tile]
    if len(opening) != 2 or game.start.largest_tile > 4:
        raise RecordError("a game from a set-up board has no 2048verse form")
    entries = [(Direction.UP, spawn) for spawn in opening]
    entries += [(turn.direction, turn.spawn) for turn in game.turns]
    return "4x4-1_" + "".join(_encode(*entry) for entry in entries)


def loads(text: str) -> Game:
    if text.startswith("replay"):
        raise RecordError('that is the older 2048verse format ("replay…"), which is not supported')
    header = re.match(r"([0-9]{1,3})[xX]([0-9]{1,3})-[0-9]{1,3}_", text)
    if not header:
        raise RecordError("a 2048verse replay begins like 4x4-1_")
    if header.groups() != ("4", "4"):
        raise RecordError(f"that is a {header[1]}x{header[2]} replay; only 4x4 is supported")
    # Mail and editors wrap long lines, and macOS may split accents from their letters.
    body = unicodedata.normalize("NFC", re.sub(r"[ \t\r\n]", "", text[header.end() :]))
    check_length(len(body) // 3 - 2)
    if len(body) < 6:
        raise RecordError("the replay lacks its two opening tiles")
    entries = _decode(body)
    (_, first), (_, second) = next(entries), next(entries)
    if first.cell == second.cell:
        raise RecordError("the two opening tiles are on the same cell")
    game = Game(board=Board().place(*first).place(*second))
    game.seed = game.date = None
    replay(game, entries)
    return game


def _encode(direction: Direction, spawn: Spawn) -> str:
    row, column = divmod(spawn.cell, 4)
    bits = _TIME_UNKNOWN | row << 7 | column << 4 | spawn.tile // 4 << 2
    bits |= _DIRECTIONS.index(direction)
    return "".join(_ALPHABET[bits >> shift & 127] for shift in (14, 7, 0))


def _decode(body: str) -> Iterator[tuple[Direction, Spawn]]:
    for index, start in enumerate(range(0, len(body), 3)):
        place = f"move {index - 1}" if index > 1 else f"opening tile {index + 1}"
        digits = [_ALPHABET.find(character) for character in body[start : start + 3]]
        if len(digits) < 3:
            raise RecordError(f"{place}: the replay is cut short")
        if -1 in digits:
            raise RecordError(f"{place}: that character is not in the 2048verse alphabet")
        bits = digits[1] << 7 | digits[2]
        size, column, row = bits >> 2 & 3, bits >> 4 & 7, bits >> 7 & 7
        if size > 1 or column > 3 or row > 3:
            raise RecordError(f"{place}: the new tile is not a 2 or a 4 on the board")
        yield _DIRECTIONS[bits & 3], Spawn(4 * row + column, 2 << size)
