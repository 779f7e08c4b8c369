"""A user's function as an address and its files, so that any worker can load that very one."""

from __future__ import annotations

import atexit
import operator
import shutil
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from game2048.lab.players.importing import (
    File,
    Folders,
    home_of,
    import_from,
    imported_files,
    put_in_force,
)
from game2048.lab.players.player import PlayerError

# A worker's threads would each load a copy.
_loading = threading.RLock()


@dataclass(frozen=True)
class Source:
    """Where a function is, and the user's own files that importing it took."""

    folders: Folders
    module: str
    function: str
    files: tuple[File, ...] = field(repr=False)

    @classmethod
    def at(cls, address: str) -> Source:
        """Import `module:function` or `path/to/file.py:function`."""
        place, _, function = address.strip().rpartition(":")
        path, here = Path(place.removesuffix(".py")).expanduser(), Path.cwd().resolve()
        folders = tuple(dict.fromkeys([path.parent.resolve(), here]))
        is_path = place != path.name
        if is_path and not (Path(f"{path}.py").is_file() or path.is_dir()):
            raise PlayerError(f"cannot load {address}: there is no file {path}.py")
        _import(folders, path.name, function, address)
        return cls(folders, path.name, function, imported_files(folders))

    @classmethod
    def of(cls, function: Callable[..., Any]) -> Source | None:
        """For a function at the top of one of the user's own modules."""
        module, name = getattr(function, "__module__", ""), getattr(function, "__name__", "")
        if getattr(sys.modules.get(module), name, None) is function and (home := home_of(module)):
            return cls((home,), module, name, imported_files((home,)))
        return None

    def load(self) -> Callable[..., Any]:
        with _loading:
            folders, function = _loaded(self)
        # The function may import more when it is called.
        put_in_force(folders)
        return function


@cache
def _loaded(source: Source) -> tuple[Folders, Callable[..., Any]]:
    """Prefer the originals, since they may read data that lies beside them."""
    folders = source.folders
    if not all(file.is_on_disk() for file in source.files):
        folders = (Path(tempfile.mkdtemp(prefix="game2048-")).resolve(),)
        atexit.register(shutil.rmtree, folders[0], ignore_errors=True)
        for file in source.files:
            (folders[0] / file.name).parent.mkdir(parents=True, exist_ok=True)
            (folders[0] / file.name).write_bytes(file.content)
    address = f"{source.module}:{source.function} on a worker"
    return folders, _import(folders, source.module, source.function, address)


def _import(folders: Folders, module: str, function: str, address: str) -> Callable[..., Any]:
    try:
        found: Callable[..., Any] = operator.attrgetter(function)(import_from(folders, module))
    except (Exception, SystemExit) as error:
        raise PlayerError(f"cannot load {address}: {type(error).__name__}: {error}") from error
    if not callable(found):
        raise PlayerError(f"{address} is not a function")
    return found
