"""The backup that the browser's Games page exports. Twin: `backup.js`."""

from collections.abc import Iterator

from game2048.records import decoding
from game2048.records.record import from_fields
from game2048.records.replay import RecordError
from game2048.rules.game import Game

_VERSION = 2
_MAX_BYTES = 256 * 2**20


def games_in_backup(source: str | bytes) -> Iterator[Game]:
    """Yield a backup's games one at a time, replaying each. Raises `RecordError`."""
    if len(source) > _MAX_BYTES:
        raise RecordError("that is over 256 MB, more than any backup needs")
    text = decoding.text_of(source)
    fields = decoding.parse(text) if text.startswith("{") else {}
    version, games = fields.get("version"), fields.get("games")
    if fields.get("format") != "game2048-backup" or not decoding.is_count(version):
        raise RecordError("that is not a game2048 backup")
    if fields["version"] > _VERSION:
        raise RecordError(f"the backup is version {version}, from a newer game2048")
    if not isinstance(games, list):
        raise RecordError('the backup\'s "games" is missing or not valid')
    for number, record in enumerate(games, 1):
        try:
            game = from_fields(record if isinstance(record, dict) else {})
        except RecordError as error:
            raise RecordError(f"game {number}: {error}") from None
        yield game
