"""Saved games on disk: a record for each game, and the bests.

A game has one file, and the terminal that is playing it holds that file's lock. So terminals never
write over each other, and a file that cannot be read is simply left alone.
"""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path
from typing import Any

import filelock
import platformdirs

from game2048 import records
from game2048.files import write_atomically
from game2048.rules.game import Game
from game2048.session import Bests, Offer, earned, merged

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
        self._first_tries: dict[date, str] = {}

    def path_of(self, game: Game) -> Path:
        name = f"{datetime.now():%Y-%m-%d-%H%M%S}-{game.id[:6]}.json"
        return self._paths.setdefault(game.id, self._games / name)

    def paths(self) -> list[Path]:
        """Return every saved game's file, the one played last first."""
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
            game = _game_in(path)
        except (records.RecordError, OSError):
            self._release(path)
            self.problem = f"{path.name!r} cannot be read, and is left as it is."
            return None
        if self._paths.get(game.id, path) != path:
            # A copy of a file is a game of its own.
            game.id = game.fork().id
        # Without the lock, play goes on in a new file.
        if is_ours:
            self._paths[game.id] = path
        return game

    def load(self, game_id: str) -> Game | None:
        if game_id in self.unsaved:
            return self.unsaved[game_id]
        found = (path for path in self.paths() if _fields_in(path).get("id") == game_id)
        path = self._paths.get(game_id) or next(found, None)
        return self.open(path) if path else None

    def recall(self, name: str) -> Game | None:
        """Return the game of that size that was played last, leaving out daily games and copies."""
        for fields, path in self._records():
            is_aside = fields.get("day") or fields.get("copy_of")
            if fields.get("size", "4x4") == name and not is_aside:
                return self.open(path) if path else self.unsaved[fields["id"]]
        return None

    def first_try(self, day: date) -> str | None:
        """Return the ID of the try at that day's game that began first, in any terminal."""
        if day not in self._first_tries:
            tries = [
                (str(fields.get("date")), str(fields.get("id")))
                for fields, _ in self._records()
                if fields.get("day") == day.isoformat()
                and not fields.get("practice")
                and any(map(fields.get, ("moves", "undone", "hints")))
            ]
            if tries:
                self._first_tries[day] = min(tries)[1]
        return self._first_tries.get(day)

    def _records(self) -> Iterator[tuple[dict[str, Any], Path | None]]:
        """Yield each game's unchecked fields and its file, if it has one, the latest first."""
        for game in reversed(self.unsaved.values()):
            yield json.loads(records.dumps(game)), None
        for path in self.paths():
            yield _fields_in(path), path

    def select(self, game: Game, names: list[str]) -> None:
        """Save a game as the one in progress. The newest file is that, so `names` go unused."""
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

    def rebuild_bests(self) -> None:
        """Work the bests out from the games, if their own file is missing or damaged."""
        if _fields_in(self._best_file):
            return
        figures = []
        for path in self.paths():
            with suppress(records.RecordError, OSError):
                figures.append(earned(_game_in(path)))
        self.bests(merged(*figures))

    def bests(self, earned: Bests) -> Bests:
        """Take in new figures and those that other terminals have reached, and return them all."""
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


def _game_in(path: Path) -> Game:
    with path.open("rb") as file:
        return records.loads(file.read(records.MAX_BYTES + 1))


def _fields_in(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            fields = json.loads(file.read(records.MAX_BYTES))
    except (OSError, ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}
