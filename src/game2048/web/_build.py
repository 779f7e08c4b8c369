"""Write the site into a folder that may hold other people's files."""

from __future__ import annotations

import hashlib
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
    ours = previous | current
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    for name, digest in digests.items():
        if _digest(folder / name) not in (None, digest, ours.get(name)):
            raise ValueError(
                f"{folder / name} is not from game2048: move it, or build into another folder"
            )

    # Leaves first, so that no page ever points at a file that is still to come.
    for name in sorted(files, key=lambda name: ("/" not in name, name)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, files[name])
    kept = previous if current == digests else current
    for name in ours.keys() - kept.keys() - files.keys():
        if _digest(folder / name) == ours[name]:
            _remove(folder, name)
    ledger = {"current": digests, "previous": kept}
    write_atomically(folder / _LEDGER, json.dumps(ledger, indent=1).encode())
    return [folder / name for name in files]


def _digest(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else None


def _read_ledger(folder: Path) -> tuple[dict[str, str], dict[str, str]]:
    try:
        ledger = json.loads((folder / _LEDGER).read_bytes())
        return {**ledger["current"]}, {**ledger["previous"]}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}, {}


def _remove(folder: Path, name: str) -> None:
    if (folder / name).resolve().is_relative_to(folder.resolve()):
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
