"""Games as text: our own record, and 2048verse replays. See docs/formats.md."""

from game2048.records import decoding, record, verse
from game2048.records.backup import games_in_backup
from game2048.records.record import dumps
from game2048.records.replay import MAX_BYTES, RecordError
from game2048.records.verse import dumps_verse
from game2048.rules.game import Game

__all__ = ["MAX_BYTES", "RecordError", "dumps", "dumps_verse", "games_in_backup", "loads"]


def loads(source: str | bytes) -> Game:
    """Read a record or a 2048verse replay, replaying every move. Raises `RecordError`."""
    if not isinstance(source, str | bytes | bytearray):
        raise TypeError("loads takes a file's content: try loads(path.read_bytes())")
    if len(source) > MAX_BYTES:
        raise RecordError("that is over 8 MB, more than any game needs")
    text = decoding.text_of(source)
    if not text:
        raise RecordError("that is empty")
    if text.startswith(("{", "[")):
        return record.from_fields(decoding.parse(text))
    if verse.BEGINNING.match(text):
        return verse.loads(text, source)
    raise RecordError("that is neither a game record nor a 2048verse replay")
