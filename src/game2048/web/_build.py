"""Write the site into a folder that may hold other people's files."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from pathlib import Path

from game2048._files import write_atomically
from game2048.web._site import site_files

_LEDGER = ".game2048-files.json"


def build(folder: str | os.PathLike[str]) -> list[Path]:
    """Write the site and return its files. Only files from earlier builds are replaced or removed.

    The version before stays, because caches go on serving its pages for a while.
    """
    folder, files = Path(folder), site_files()
    current, previous = _read_ledger(folder)
    ours = current | previous
    for name, content in files.items():
        path = folder / name
        if name not in ours and path.exists() and path.read_bytes() != content:
            raise ValueError(f"{path} is not from game2048: move it, or build into another folder")

    kept = previous if current == set(files) else current
    folder.mkdir(parents=True, exist_ok=True)
    # Claimed first and written leaves first, so a build can be stopped, or read, at any point.
    _write_ledger(folder, current, ours | set(files))
    for name in sorted(files, key=lambda name: ("/" not in name, name)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, files[name])
    for name in ours - kept - set(files):
        _remove(folder, name)
    _write_ledger(folder, set(files), kept - set(files))
    return [folder / name for name in files]


def _read_ledger(folder: Path) -> tuple[set[str], set[str]]:
    try:
        ledger = json.loads((folder / _LEDGER).read_bytes())
        return set(map(str, ledger["current"])), set(map(str, ledger["previous"]))
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return set(), set()


def _write_ledger(folder: Path, current: set[str], previous: set[str]) -> None:
    ledger = {"current": sorted(current), "previous": sorted(previous)}
    write_atomically(folder / _LEDGER, json.dumps(ledger, indent=1).encode())


def _remove(folder: Path, name: str) -> None:
    if (folder / name).resolve().is_relative_to(folder.resolve()):
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
