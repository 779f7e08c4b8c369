"""The backup that the browser's Games page exports. Twin: `backup.js`."""

from __future__ import annotations

from collections.abc import Iterator

from game2048.game import Game
from game2048.records import _json, _record
from game2048.records._replay import RecordError

_VERSION = 2
_MAX_BYTES = 256 * 2**20


def games_in_backup(source: str | bytes) -> Iterator[Game]:
    """Yield a backup's games one at a time, replaying each. Raises `RecordError`."""
    if len(source) > _MAX_BYTES:
        raise RecordError("that is over 256 MB, more than any backup needs")
    text = _json.text_of(source)
    fields = _json.parse(text) if text.startswith("{") else {}
    version, games = fields.get("version"), fields.get("games")
    if fields.get("format") != "game2048-backup" or not _json.is_count(version):
        raise RecordError("that is not a game2048 backup")
    if fields["version"] > _VERSION:
        raise RecordError(f"the backup is version {version}, from a newer game2048")
    if not isinstance(games, list):
        raise RecordError('the backup\'s "games" is missing or not valid')
    for number, record in enumerate(games, 1):
        try:
            game = _record.from_fields(record if isinstance(record, dict) else {})
        except RecordError as error:
            raise RecordError(f"game {number}: {error}") from None
        yield game
