"""How functions get compiled and where the machine code is kept."""

from __future__ import annotations

import hashlib
import pickle
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

_F = TypeVar("_F", bound=Callable[..., Any])

# Compiled code never allocates, so it can do without reference counts.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inline(function: _F) -> _F:
    """Compile a helper into the functions that call it."""
    return cast(_F, numba.njit(forceinline=True, **_OPTIONS)(function))


def compiled(function: _F) -> _F:
    """Compile an entry point, and cache it when some folder is writable."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    if folder := _cache_folder():
        users_choice, numba.config.CACHE_DIR = numba.config.CACHE_DIR, folder
        try:
            dispatcher._cache = _Cache(function)
        except RuntimeError:
            pass  # The disk has no room for one more folder.
        finally:
            numba.config.CACHE_DIR = users_choice
    return cast(_F, dispatcher)


class _Cache(FunctionCache):  # type: ignore[misc]
    """A cache only saves time, so a full disk or a damaged file must cost nothing else."""

    def load_overload(self, signature: object, context: object) -> object:
        # Numba's own method first imports all that compiling needs, which takes half a second.
        rtsys.initialize(context)
        try:
            return self._load_overload(signature, context)
        except (OSError, EOFError, pickle.UnpicklingError):
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, code: object) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            super().save_overload(signature, code)


@cache
def _cache_folder() -> str:
    # Numba misses edits to inlined code in other files, so the sources name the folder.
    package = Path(__file__).parents[1]
    sources = [(package / "rules" / name).read_bytes() for name in ("board.py", "spawn.py")]
    modules = (path.read_bytes() for path in sorted(package.rglob("*.py")))
    sources += [source for source in modules if b"engine.jit import" in source]
    name = hashlib.sha256(b"".join(sources)).hexdigest()[:16]
    folder = Path(numba.config.CACHE_DIR or platformdirs.user_cache_dir("game2048"), name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return ""
    return str(folder)
