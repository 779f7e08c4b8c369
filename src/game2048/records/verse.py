"""2048verse replays, as 2048Verse/2048-replay-utils describes them. Twin: `verse.js`."""

import re
import string
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress

from game2048.records.record import content_id
from game2048.records.replay import Move, RecordError, check_length, replay
from game2048.rules.board import DIRECTIONS, Board, Direction
from game2048.rules.game import Game
from game2048.rules.size import BoardError, Size
from game2048.rules.spawn import Spawn

BEGINNING = re.compile(r"[0-9]+[xX][0-9]+-|replay")

_HEADER = re.compile(r"([0-9]{1,3}[xX][0-9]{1,3})-([^_]{0,100})_")
_ALPHABET = string.digits + string.ascii_letters + "".join(map(chr, range(0xC0, 0x100))) + "¤¾"
_DIRECTIONS = (Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT)
# A time is a band and a number of that band's steps. These are in milliseconds.
_BAND_STARTS = (0, 256, 1024, 4096, 16384, 65536, 266_734, 1_053_166)
_BAND_STEPS = (1, 3, 12, 48, 192, 768, 3072, 12288)
_TIME_UNKNOWN = 0x7FF

_OLD_HEADER = re.compile(r"replay(?:[:_]([0-9]x[0-9])?)?")
_OLD_ALPHABET = bytes([*range(32, 127), *range(128, 161)]).decode("cp850")


def dumps_verse(game: Game) -> str:
    """Write a game as a 2048verse replay. Raises `RecordError` for a set-up board.

    The site's own files are Latin-1, and some viewers read nothing else.
    """
    opening = [Spawn(cell, tile) for cell, tile in enumerate(game.start.tiles) if tile]
    if len(opening) != 2 or game.start.largest_tile > 4:
        raise RecordError("a game from a set-up board has no 2048verse form")
    head = _kept_head(game) or f"{game.size}-1_" + "".join(
        _encode((Direction.UP, spawn, None), game.size) for spawn in opening
    )
    return head + "".join(_encode((it.direction, it.spawn, it.ms), game.size) for it in game.turns)


def _kept_head(game: Game) -> str | None:
    """Return the header and opening that an imported replay came with, if they still fit."""
    head = game.extra.get("verse")
    if isinstance(head, str) and re.fullmatch(r".x.-[ -^`-~]*_\S{6}", head):
        with suppress(RecordError):
            return head if loads(head, head).start == game.start else None
    return None


def loads(text: str, source: str | bytes) -> Game:
    """Read a replay. `text` is `source` decoded as Unicode, which suits a pasted one."""
    # The site's own downloads are Latin-1, whose accents do not survive that reading.
    if not isinstance(source, str) and 2 * text.count("\ufffd") > len(re.sub("[\0-~]", "", text)):
        text = source.decode("cp1252", "replace").lstrip()
    # macOS may split accents from their letters. A heap of them would take minutes to sort.
    if not re.search("[\u0300-\U0010ffff]{9}", text):
        text = unicodedata.normalize("NFC", text)
    game = _load_old(text) if text.startswith("replay") else _load_new(text)
    game.id = content_id(game)
    return game


def _load_new(text: str) -> Game:
    if not (header := _HEADER.match(text)):
        raise RecordError("a 2048verse replay begins like 4x4-1_")
    size = _size(header[1])
    # Mail and editors wrap long lines.
    body = "".join(text[header.end() :].split())
    check_length(len(body) // 3 - 2, size)
    whole = body.removesuffix("\ufffd")
    _check_characters(whole, _ALPHABET, 3)
    if whole != body or len(body) % 3:
        raise RecordError(f"{_place(len(whole) // 3)}: the replay is cut short")
    entries = (_decode(body[at : at + 3], at // 3, size) for at in range(0, len(body), 3))
    game = _play(entries, size)
    game.extra["verse"] = f"{size}-{header[2]}_{body[:6]}"
    return game


def _load_old(text: str) -> Game:
    header = _OLD_HEADER.match(text)
    assert header
    size = _size(header[1] or "4x4")
    # A space is one of its characters.
    body = re.sub(r"[\t\r\n]", "", text[header.end() :]).replace("\xa0", " ")
    check_length(len(body) - 2, size)
    if body.endswith("\ufffd"):
        raise RecordError(f"{_place(len(body) - 1)}: the replay is cut short")
    _check_characters(body, _OLD_ALPHABET, 1)
    return _play((_decode_old(it, index, size) for index, it in enumerate(body)), size)


def _size(name: str) -> Size:
    try:
        return Size(name)
    except BoardError:
        sizes = "2x4, 3x3, 3x4, 4x4 and 5x5"
        raise RecordError(f"that is a {name} replay; the sizes here are {sizes}") from None


def _check_characters(body: str, alphabet: str, entry_length: int) -> None:
    if stranger := re.search(f"[^{re.escape(alphabet)}]", body):
        place = _place(stranger.start() // entry_length)
        raise RecordError(f"{place}: that character is not in the 2048verse alphabet")


def _play(entries: Iterator[Move], size: Size) -> Game:
    first, second = next(entries, None), next(entries, None)
    if not first or not second:
        raise RecordError("the replay lacks its two opening tiles")
    if first[1].cell == second[1].cell:
        raise RecordError("the two opening tiles are on the same cell")
    game = Game(board=Board.empty(size).place(*first[1]).place(*second[1]))
    game.seed = game.date = None
    replay(game, entries)
    return game


def _place(index: int) -> str:
    return f"move {index - 1}" if index > 1 else f"opening tile {index + 1}"


def _encode(move: Move, size: Size) -> str:
    direction, spawn, ms = move
    time = _TIME_UNKNOWN
    if ms is not None:
        band = bisect_right(_BAND_STARTS, ms) - 1
        steps = (ms - _BAND_STARTS[band]) // _BAND_STEPS[band]
        time = min(steps, 254 if band == 7 else 255) << 3 | band
    row, column = divmod(spawn.cell, size.columns)
    bits = time << 10 | row << 7 | column << 4 | spawn.tile & 4 | _DIRECTIONS.index(direction)
    return "".join(_ALPHABET[bits >> shift & 127] for shift in (14, 7, 0))


def _decode(entry: str, index: int, size: Size) -> Move:
    high, middle, low = map(_ALPHABET.index, entry)
    time = high << 4 | middle >> 3
    steps, band = divmod(time, 8)
    ms = None if time == _TIME_UNKNOWN else _BAND_STARTS[band] + steps * _BAND_STEPS[band]
    return _DIRECTIONS[low & 3], _spawn(middle & 7, low >> 4, low >> 2 & 3, index, size), ms


def _decode_old(entry: str, index: int, size: Size) -> Move:
    bits = _OLD_ALPHABET.index(entry)
    return DIRECTIONS[bits >> 5], _spawn(bits & 3, bits >> 2 & 3, bits >> 4 & 1, index, size), None


def _spawn(row: int, column: int, doublings: int, index: int, size: Size) -> Spawn:
    if doublings > 1 or row >= size.rows or column >= size.columns:
        raise RecordError(f"{_place(index)}: the new tile is not a 2 or a 4 on the board")
    return Spawn(row * size.columns + column, 2 << doublings)
