"""A user's own `Board -> Direction` function, as a player."""

from __future__ import annotations

import hashlib
import importlib
import inspect
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event

import numpy as np
from numpy.typing import NDArray

from game2048.board import DIRECTIONS, Board, Direction
from game2048.game import Game
from game2048.lab._player import Integers, Player, PlayerError

Policy = Callable[[Board], Direction | str]


@dataclass(frozen=True)
class FunctionPlayer(Player):
    policy: Policy | str
    """The function, or `module:function` so that workers can import it themselves."""
    batch_size = 5

    @property
    def name(self) -> str:
        if isinstance(self.policy, str):
            return self.policy
        return getattr(self.policy, "__qualname__", type(self.policy).__name__)

    def _loaded(self) -> Policy:
        return imported(self.policy) if isinstance(self.policy, str) else self.policy

    def _fingerprint(self) -> str:
        policy = self._loaded()
        # The repr holds a partial's arguments, but also addresses, which differ between runs.
        text = re.sub(r" at 0x\w+", "", repr(policy))
        with suppress(OSError, TypeError):
            text += inspect.getsource(policy.func if isinstance(policy, partial) else policy)
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]

    def _play(self, seeds: Integers, rows: Integers, log: NDArray[np.uint8], stop: Event) -> None:
        policy = self._loaded()
        for seed, row in zip(seeds.tolist(), rows, strict=True):
            game = Game(seed)
            while not game.is_over:
                direction = self._move(game, policy)
                if len(log):
                    log[game.move_count - 1] = DIRECTIONS.index(direction)
            row[:3] = game.score, game.move_count, game.board.largest_tile

    def _move(self, game: Game, policy: Policy) -> Direction:
        board = game.board
        try:
            choice = policy(board)
        except Exception as error:
            raise PlayerError(
                f"{self.name} raised {error!r} on {board!r}{_whereabouts(error)}"
            ) from error
        try:
            turn = game.move(choice)
        except ValueError:
            turn = None
        if turn is None:
            shown = choice if isinstance(choice, Direction) else f"{choice!r:.40}"
            legal = ", ".join(board.legal_moves)
            raise PlayerError(f"{self.name} played {shown} on {board!r}, which allows {legal}")
        return turn.direction


def _whereabouts(error: Exception) -> str:
    """The deepest line of the user's function's own file, as the command prints no traceback."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f", at {Path(own[-1].filename).name}, line {own[-1].lineno}" if own else ""


def imported(address: str) -> Policy:
    """Load `module:function` or `path/to/file.py:function`."""
    place, _, function = address.rpartition(":")
    file = Path(place.removesuffix(".py"))
    # An installed command, unlike `python`, does not look in the working folder.
    for folder in (str(file.parent.resolve()), str(Path.cwd())):
        if folder not in sys.path:
            sys.path.append(folder)
    try:
        policy: Policy = getattr(importlib.import_module(file.name), function)
    except Exception as error:
        raise PlayerError(f"cannot load {address}: {error}") from error
    if not callable(policy):
        raise PlayerError(f"{address} is not a function")
    return policy
