"""Import a user's function from its address, and pack one for workers that lack its files."""

from __future__ import annotations

import importlib
import importlib.util
import operator
import os
import sys
import threading
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from game2048.lab.players.player import PlayerError

_lock = threading.RLock()


class Project:
    """The modules in a user's folders, which are in `sys.modules` only within a `with` block.

    Two versions of an agent often have modules of the same names, and Python keeps one for a name.
    """

    def __init__(self, *folders: str) -> None:
        self.folders = folders
        self.modules: dict[str, ModuleType] = {}
        self._names = {path.name.partition(".")[0] for it in folders for path in Path(it).glob("*")}
        self._entries = 0

    def __reduce__(self) -> tuple[type[Project], tuple[str, ...]]:
        return Project, self.folders

    def __enter__(self) -> None:
        with _lock:
            self._entries += 1
            if self._entries == 1 and self.folders:
                self._hidden = self._swap(self.modules)
                # Python's bytecode cache misses an edit within a second that keeps the length.
                self._wrote_none, sys.dont_write_bytecode = sys.dont_write_bytecode, True
                sys.meta_path.insert(0, self)
                sys.path += self.folders  # For folders without an __init__.py.

    def __exit__(self, *_: object) -> None:
        with _lock:
            self._entries -= 1
            if self._entries == 0 and self.folders:
                self.modules = self._swap(self._hidden)
                sys.dont_write_bytecode = self._wrote_none
                sys.meta_path.remove(self)
                for folder in set(self.folders) & set(sys.path):
                    del sys.path[-1 - sys.path[::-1].index(folder)]

    def _swap(self, modules: dict[str, ModuleType]) -> dict[str, ModuleType]:
        """Put `modules` in place of those that the folders could hold, and return those."""
        names = [name for name in sys.modules.copy() if self._holds(name.partition(".")[0])]
        taken = {name: sys.modules.pop(name) for name in names}
        sys.modules.update(modules)
        return taken

    def _holds(self, name: str) -> bool:
        return name in self._names and not _is_library(name)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        """Find the user's modules first. The front of `sys.path` would hide Python's own too."""
        spec = PathFinder.find_spec(name, self.folders) if self._holds(name) else None
        return spec if spec and spec.origin else None

    def sources(self) -> dict[str, bytes]:
        """Return the text of each module imported so far, by its path within the folders."""
        files = [Path(_place(module)) for module in self.modules.values()]
        return {
            file.relative_to(folder).as_posix(): file.read_bytes()
            for folder in self.folders[:1]
            for file in files
            if file.suffix == ".py" and file.is_relative_to(folder) and file.is_file()
        }


def load(address: str, here: str) -> tuple[Callable[..., Any], Project]:
    """Import `module:function` or `path/to/file.py:function` afresh, as seen from a folder."""
    place, _, name = address.strip().rpartition(":")
    path = Path(here, Path(place.removesuffix(".py")).expanduser())
    file = Path(f"{path}.py")
    if place != path.name and not (file.is_file() or path.is_dir()):
        raise PlayerError(f"cannot load {address}: there is no file {os.path.relpath(file)}")
    project = Project(*dict.fromkeys([str(path.parent.resolve()), here]))
    importlib.invalidate_caches()
    try:
        with project:
            function = operator.attrgetter(name)(_import(path.name, file))
    except (Exception, SystemExit) as error:
        raise PlayerError(f"cannot load {address}: {type(error).__name__}: {error}") from error
    if not callable(function):
        raise PlayerError(f"{address} is not a function")
    return function, project


def _import(name: str, file: Path) -> ModuleType:
    if not file.is_file() or (name.isidentifier() and not _is_library(name)):
        return importlib.import_module(name)
    # A file such as random.py must not take the place of the module that others import.
    spec = importlib.util.spec_from_file_location(f"own_{name}".replace(".", "_"), file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def pickle_by_value(thing: object) -> bytes:
    """Pickle with the code and data of the user's own modules, so that no file need go along."""
    with _lock:
        own = [
            module
            for name, module in sys.modules.copy().items()
            if _place(module) and module.__name__ == name and not _is_library(name)
            if name not in cloudpickle.list_registry_pickle_by_value()
        ]
        for module in own:
            cloudpickle.register_pickle_by_value(module)
        try:
            return bytes(cloudpickle.dumps(thing))
        finally:
            for module in own:
                cloudpickle.unregister_pickle_by_value(module)


def _place(module: ModuleType | None) -> str:
    """Return a module's file, or else its package's folder, or else nothing."""
    fields = vars(module) if isinstance(module, ModuleType) else {}
    return str(fields.get("__file__") or next(iter(fields.get("__path__", ())), ""))


def _is_library(name: str) -> bool:
    top = name.partition(".")[0]
    if top in sys.stdlib_module_names or top in ("game2048", "__main__", "__mp_main__"):
        return True
    return bool({"site-packages", "dist-packages"} & set(Path(_place(sys.modules.get(top))).parts))
