"""Games as text: our own record, and 2048verse replays. See docs/formats.md."""

from game2048.game import Game
from game2048.records import _json, _record, _verse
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
        raise RecordError("that is over 8 MB, more than any game needs")
    text = _json.text_of(source)
    if not text:
        raise RecordError("that is empty")
    if text.startswith(("{", "[")):
        return _record.from_fields(_json.parse(text))
    if _verse.BEGINNING.match(text):
        return _verse.loads(text, source)
    raise RecordError("that is neither a game record nor a 2048verse replay")
