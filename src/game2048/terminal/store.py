"""Saved games on disk: a record for each game, and the bests.

A game has one file, and the terminal that is playing it holds that file's lock. So terminals never
write over each other, and a file that cannot be read is simply left alone.
"""

from __future__ import annotations

import json
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

import filelock
import platformdirs

from game2048 import records
from game2048.files import write_atomically
from game2048.rules.game import Game
from game2048.session import Bests, Offer, merged

_BESTS_VERSION = 2


def data_folder() -> Path:
    return Path(os.environ.get("GAME2048_DATA") or platformdirs.user_data_dir("game2048", False))


class Store:
    def __init__(self, folder: Path) -> None:
        self.offer: Offer | None = None
        self.unsaved: dict[str, Game] = {}
        """By ID, the games that the folder would not take."""
        self.problem = ""
        """What went wrong last, for the player to read."""
        self._games, self._best_file = folder / "games", folder / "best.json"
        self._paths: dict[str, Path] = {}
        self._locks: dict[Path, filelock.BaseFileLock] = {}
        self._bests: Bests = {}

    def path_of(self, game: Game) -> Path:
        name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{game.id[:6]}.json"
        return self._paths.setdefault(game.id, self._games / name)

    def paths(self) -> list[Path]:
        """Every saved game, the one played last first."""
        try:
            return sorted(self._games.glob("*.json"), key=lambda path: -path.stat().st_mtime_ns)
        except OSError:
            return []

    def open(self, path: Path) -> Game | None:
        is_ours = True
        try:
            self._lock(path)
        except filelock.Timeout:
            self.problem = "That game is open in another terminal."
            return None
        except OSError:
            is_ours = False
        try:
            with path.open("rb") as file:
                game = records.loads(file.read(records.MAX_BYTES + 1))
        except (records.RecordError, OSError):
            self._release(path)
            self.problem = f"{path.name} cannot be read, and is left as it is."
            return None
        if self._paths.get(game.id, path) != path:
            # A copy of a file is a game of its own.
            game.id = game.fork().id
        # Without the lock, play goes on in a new file.
        if is_ours:
            self._paths[game.id] = path
        return game

    def load(self, game_id: str) -> Game | None:
        return self.unsaved.get(game_id) or self.open(self._paths[game_id])

    def recall(self, name: str) -> Game | None:
        def is_named(fields: dict[str, Any]) -> bool:
            if name == "daily":
                return fields.get("day") == f"{datetime.now():%F}" and not fields.get("practice")
            return bool(fields.get("size", "4x4") == name)

        for game in reversed(self.unsaved.values()):
            if is_named(json.loads(records.dumps(game))):
                return game
        path = next((path for path in self.paths() if is_named(_fields_in(path))), None)
        return self.open(path) if path else None

    def select(self, game: Game, names: list[str]) -> None:
        """Being saved last is what makes it the game in progress, and its size's."""
        for path in self._locks.keys() - {self.path_of(game)}:
            self._release(path)
        self.save(game)

    def save(self, game: Game) -> None:
        path = self.path_of(game)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._lock(path)
            write_atomically(path, records.dumps(game).encode() + b"\n")
        except OSError:
            self.unsaved[game.id] = game
        else:
            self.unsaved.pop(game.id, None)

    def discard(self, game: Game) -> None:
        path = self._paths.pop(game.id)
        self.unsaved.pop(game.id, None)
        with suppress(OSError):
            self._lock(path)
            path.unlink()
            self._release(path)
            _lock_file(path).unlink()

    def close(self) -> None:
        for path in [*self._locks]:
            self._release(path)

    def bests(self, earned: Bests) -> Bests:
        """Take in new figures, and those that other terminals have reached."""
        stored = merged(self._stored_bests())
        self._bests = merged(stored, self._bests, earned)
        if self._bests != stored:
            with suppress(OSError):
                self._best_file.parent.mkdir(parents=True, exist_ok=True)
                with filelock.FileLock(self._best_file.with_name(".best.lock"), timeout=1):
                    self._write_bests()
        return self._bests

    def _stored_bests(self) -> dict[str, Any]:
        return {name: it for name, it in _fields_in(self._best_file).items() if name != "version"}

    def _write_bests(self) -> None:
        stored = _fields_in(self._best_file)
        if not stored and self._best_file.exists():
            self._best_file.replace(self._best_file.with_name("best-unreadable.json"))
        version = stored.pop("version", 1)
        # A newer version's file is not ours to rewrite.
        if version in (1, _BESTS_VERSION):
            fields = {"version": _BESTS_VERSION} | stored | merged(stored, self._bests)
            write_atomically(self._best_file, json.dumps(fields).encode())

    def _lock(self, path: Path) -> None:
        if path not in self._locks:
            lock = filelock.FileLock(_lock_file(path), timeout=0, thread_local=False)
            lock.acquire()
            self._locks[path] = lock

    def _release(self, path: Path) -> None:
        if lock := self._locks.pop(path, None):
            lock.release()


def _lock_file(path: Path) -> Path:
    return path.with_name(f".{path.stem}.lock")


def _fields_in(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            fields = json.loads(file.read(records.MAX_BYTES))
    except (OSError, ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}
