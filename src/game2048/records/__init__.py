"""Games as text: our own record, and 2048verse replays. See docs/formats.md."""

import re

from game2048._text import decode
from game2048.game import Game
from game2048.records import _record, _verse
from game2048.records._backup import games_in_backup
from game2048.records._record import dumps
from game2048.records._replay import MAX_BYTES, MAX_MOVES, RecordError
from game2048.records._verse import dumps_verse

__all__ = [
    "MAX_BYTES",
    "MAX_MOVES",
    "RecordError",
    "dumps",
    "dumps_verse",
    "games_in_backup",
    "loads",
]


def loads(source: str | bytes) -> Game:
    """Read a record or a 2048verse replay, replaying every move. Raises `RecordError`."""
    if not isinstance(source, str | bytes | bytearray):
        raise TypeError("loads takes a file's content: try loads(path.read_bytes())")
    if len(source) > MAX_BYTES:
        raise RecordError("that is over 2 MB, more than any game needs")
    text = decode(source).strip()
    if text.startswith("{"):
        return _record.from_fields(_record.parse(text))
    if re.match(r"[0-9]+[xX][0-9]+-|replay", text):
        return _verse.loads(text)
    raise RecordError("that is neither a game record nor a 2048verse replay")
