"""A folder of a run's worst games, which may hold other files too.

A record's ID is a hash of its file's name and the rest of its text. So a later run can tell an
earlier one's records, which it replaces, from any that the user wrote, edited or renamed.
"""

import hashlib
import re
from collections.abc import Iterable
from pathlib import Path

from game2048 import records
from game2048.files import check_output, write_atomically
from game2048.rules.game import Game

_BLANK_ID = b"0" * 16


def record_paths(folder: Path, count: int, overwrite: bool) -> list[Path]:
    """Return where the games will go, or raise `OSError` if a user's file is in the way."""
    folder.mkdir(parents=True, exist_ok=True)
    digits = max(2, len(str(count)))
    paths = [folder / f"worst-{place:0{digits}}.json" for place in range(1, count + 1)]
    for path in paths:
        check_output(path, overwrite or _is_from_a_run(path))
    return paths


def write_records(folder: Path, games: Iterable[Game], count: int, overwrite: bool) -> None:
    paths = record_paths(folder, count, overwrite)
    for path, game in zip(paths, games, strict=True):
        game.id = _BLANK_ID.decode()
        text = f"{records.dumps(game)}\n".encode()
        write_atomically(path, text.replace(_BLANK_ID, _id_for(path, text), 1))
    for path in filter(_is_from_a_run, set(folder.glob("worst-*.json")) - set(paths)):
        path.unlink()


def _id_for(path: Path, text: bytes) -> bytes:
    return hashlib.sha256(ascii(path.name).encode() + text).hexdigest()[:16].encode()


def _is_from_a_run(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or path.stat().st_size > records.MAX_BYTES:
        return False
    found = re.search(rb'"id": ?"(\w{16})"', text := path.read_bytes())
    return bool(found and found[1] == _id_for(path, text.replace(found[1], _BLANK_ID, 1)))
