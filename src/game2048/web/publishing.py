"""Write the site into a folder that may hold other people's files."""

import hashlib
import json
import os
from contextlib import suppress
from pathlib import Path

from game2048.files import drafts_in, write_atomically
from game2048.web.site import site_files

_LEDGER = ".game2048-files.json"
_Digests = dict[str, str]


def build(folder: str | os.PathLike[str]) -> list[Path]:
    """Write the site and return its files. Only files from earlier builds are replaced or removed.

    The version before stays, because caches go on serving its pages for a while.
    """
    folder, files = Path(folder), site_files()
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    current, previous, unfinished = _read_ledger(folder)
    ours = {entry for build in (current, previous, *unfinished) for entry in build.items()}
    for name, digest in digests.items():
        found = _digest(folder / name)
        if found not in (None, digest) and (name, found) not in ours:
            raise ValueError(
                f"{folder / name} is not from game2048: move it, or build into another folder"
            )

    # Noted first, so that the next build knows these files even if this one is killed.
    folder.mkdir(parents=True, exist_ok=True)
    _write_ledger(folder, current=current, previous=previous, unfinished=[*unfinished, digests])
    # Pages last, so that no page ever points at a file that is still to come.
    for name in sorted(files, key=lambda name: ("/" not in name, name)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, files[name])
    _remove_drafts(folder, {_LEDGER, *files, *dict(ours)})
    kept = previous if current == digests else current
    for name in dict(ours).keys() - kept.keys() - files.keys():
        found = _digest(folder / name)
        if found is None or (name, found) in ours:
            _remove(folder, name)
    _write_ledger(folder, current=digests, previous=kept)
    return [folder / name for name in files]


def _digest(path: Path) -> str | None:
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.exists() else None


def _read_ledger(folder: Path) -> tuple[_Digests, _Digests, list[_Digests]]:
    try:
        ledger = json.loads((folder / _LEDGER).read_bytes())
        builds = [ledger["current"], ledger["previous"], *ledger.get("unfinished", [])]
        current, previous, *unfinished = (
            {name: str(digest) for name, digest in build.items()} for build in builds
        )
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
        return {}, {}, []
    return current, previous, unfinished


def _write_ledger(folder: Path, **builds: object) -> None:
    write_atomically(folder / _LEDGER, json.dumps(builds, indent=1).encode())


def _remove_drafts(folder: Path, names: set[str]) -> None:
    paths = {folder / name for name in names}
    for parent in {path.parent for path in paths}:
        for draft, path in drafts_in(parent).items():
            if path in paths and parent.resolve().is_relative_to(folder.resolve()):
                draft.unlink()


def _remove(folder: Path, name: str) -> None:
    if (folder / name).resolve().is_relative_to(folder.resolve()):
        (folder / name).unlink(missing_ok=True)
        with suppress(OSError):
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
