"""Import a user's modules from the folders that were named, and from nowhere else.

Two versions of an agent often have modules of the same names, and Python keeps one module for a
name. So one agent's folders are in force at a time, and a change of folders forgets the other's.
"""

from __future__ import annotations

import importlib
import importlib.util
import sys
import threading
from collections.abc import Iterable
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

Folders = tuple[Path, ...]


class File(NamedTuple):
    folder: Path
    name: str
    content: bytes

    def is_on_disk(self) -> bool:
        path = self.folder / self.name
        return path.is_file() and path.read_bytes() == self.content


def import_from(folders: Folders, name: str) -> ModuleType:
    """Import a module afresh if its files have been edited, or another has had its name."""
    with _lock:
        _finder.enter(folders)
        _finder.forget_if_edited()
        file = folders[0] / f"{name}.py"
        try:
            return _run(file) if file.is_file() else importlib.import_module(name)
        finally:
            _finder.files = imported_files(folders)


def put_in_force(folders: Folders) -> None:
    with _lock:
        _finder.enter(folders)


def home_of(name: str) -> Path | None:
    """The folder that a user's own module, or its package, was imported from."""
    top = name.partition(".")[0]
    file = None if _is_library(top) else _file(sys.modules.get(top))
    return file and file.parents[file.stem == "__init__"]


def imported_files(folders: Folders) -> tuple[File, ...]:
    """The source of every module that has been imported from the folders."""
    own, files = set(_own_names()), []
    for name, module in sys.modules.copy().items():
        file = _file(module) if name.partition(".")[0] in own else None
        if not (file and file.suffix == ".py" and file.is_file()):
            continue
        depth = name.count(".") + (file.stem == "__init__")
        if depth < len(file.parents) and (folder := file.parents[depth]) in folders:
            files.append(File(folder, file.relative_to(folder).as_posix(), file.read_bytes()))
    return tuple(sorted(files))


def _run(file: Path) -> ModuleType:
    # A file such as random.py must not take the place of the module that others import.
    is_free = file.stem.isidentifier() and not _is_library(file.stem)
    name = file.stem if is_free else f"own_{file.stem}".replace(".", "_")
    if _file(sys.modules.get(name)) != file.resolve():
        loader = _Uncached(name, str(file))
        spec = ModuleSpec(name, loader, origin=str(file))
        spec.has_location = True
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


class _Uncached(SourceFileLoader):
    """Python's bytecode cache misses an edit within a second that keeps the file's length."""

    def get_code(self, fullname: str) -> Any:
        return self.source_to_code(self.get_data(self.path), self.path)


class _Finder:
    """Puts the agent's folders first. `sys.path` would let them hide the standard library."""

    def __init__(self) -> None:
        self.folders: Folders = ()
        self.files: tuple[File, ...] = ()
        self._added: list[str] = []

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        spec = None if path or _is_library(name) else _find(name, self.folders)
        if not (spec and spec.origin):
            return None
        if spec.origin.endswith(".py"):
            spec.loader = _Uncached(name, spec.origin)
        return spec

    def enter(self, folders: Folders) -> None:
        if folders == self.folders:
            return
        self.forget_if_edited()
        importlib.invalidate_caches()
        _forget(name for name in _own_names() if self._would_change(name, folders))
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        # The end of the path serves folders without an __init__.py, and the agent's own workers.
        kept = [entry for entry in sys.path if entry not in self._added]
        self._added = [str(folder) for folder in folders if str(folder) not in kept]
        sys.path[:] = kept + self._added
        self.folders = folders

    def forget_if_edited(self) -> None:
        if not all(file.is_on_disk() for file in self.files):
            paths = {file.folder / file.name for file in self.files}
            _forget(name for name, it in sys.modules.copy().items() if _file(it) in paths)
            self.files = ()

    def _would_change(self, name: str, folders: Folders) -> bool:
        file = _file(sys.modules[name])
        if wanted := _find(name, folders):
            return not file or bool(wanted.origin and Path(wanted.origin).resolve() != file)
        return home_of(name) in self.folders


_finder, _lock = _Finder(), threading.RLock()


def _find(name: str, folders: Folders) -> ModuleSpec | None:
    return PathFinder.find_spec(name, [str(folder) for folder in folders])


def _file(module: ModuleType | None) -> Path | None:
    name = getattr(module, "__dict__", {}).get("__file__")
    return Path(name).resolve() if isinstance(name, str) else None


def _is_library(name: str) -> bool:
    if name in sys.stdlib_module_names or name in ("game2048", "__main__", "__mp_main__"):
        return True
    file = _file(sys.modules.get(name))
    return bool(file and {"site-packages", "dist-packages"} & set(file.parts))


def _own_names() -> list[str]:
    return [name for name in sys.modules.copy() if "." not in name and not _is_library(name)]


def _forget(names: Iterable[str]) -> None:
    prefixes = tuple(f"{name}." for name in names)
    for name in sys.modules.copy():
        if f"{name}.".startswith(prefixes):
            del sys.modules[name]
