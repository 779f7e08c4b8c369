"""The built-in players, and choosing a player by name."""

from __future__ import annotations

import hashlib
import re
from dataclasses import dataclass
from threading import Event

import numpy as np
from numpy.typing import NDArray

from game2048.engine import Solver, selfplay
from game2048.lab.players.blind import PATTERNS, play_blind
from game2048.lab.players.function import Policy, function_player
from game2048.lab.players.model import play_model, pointer_to
from game2048.lab.players.player import Integers, Player, PlayerError
from game2048.lab.players.tips import STRICT, TIPS, no_preference
from game2048.lab.strategy.player import RecipePlayer
from game2048.rules.size import Size
from game2048.search_plan import ADAPTIVE, SMALL_BOARDS

LEVELS = ("beginner", "club", "strong")
NAMES = ("solver", "recipe", *PATTERNS, *LEVELS)


@dataclass(frozen=True)
class _Blind(Player):
    pattern: str
    size: Size
    batch_size = 10_000

    @property
    def name(self) -> str:
        return self.pattern

    def _play(self, seeds: Integers, rows: Integers, log: NDArray[np.uint8], stop: Event) -> None:
        play_blind(self.pattern, (self.size.rows, self.size.columns), seeds, rows, log)


class ModelPlayer(Player):
    """A `beginner`, `club` or `strong` player, perhaps following a tip."""

    def __init__(self, level: str, tip: str | None = None) -> None:
        if tip and tip not in TIPS:
            raise PlayerError(f"there is no tip {tip!r}: use {', '.join(TIPS)}")
        self.level, self.tip = level, tip
        self.batch_size = (2000, 500, 20)[LEVELS.index(level)]

    @property
    def name(self) -> str:
        return f"{self.level}+{self.tip}" if self.tip else self.level

    def _play(self, seeds: Integers, rows: Integers, log: NDArray[np.uint8], stop: Event) -> None:
        rule = TIPS[self.tip] if self.tip else no_preference
        play_model(pointer_to(rule), rule in STRICT, LEVELS.index(self.level), seeds, rows, log)


class _Searching(Player):
    _keeps_moves = True

    def __init__(self, solver: Solver, size: Size) -> None:
        solver._searches(size)
        self.solver, self.size = solver, size
        self.batch_size = 25 if solver.depth == 1 else 1

    @property
    def name(self) -> str:
        network = self.solver._fingerprint(self.size)
        # Games of a retuned search must not be resumed into the same run.
        fields = ADAPTIVE | SMALL_BOARDS.get(self.size.value, {})
        plan = hashlib.sha256(repr(fields).encode()).hexdigest()[:4]
        return f"solver (depth {self.solver.depth or f'adaptive {plan}'}, weights {network})"

    def _play(self, seeds: Integers, rows: Integers, log: NDArray[np.uint8], stop: Event) -> None:
        for seed, row in zip(seeds.tolist(), rows, strict=True):
            for directions, points, largest in selfplay.play(self.solver, seed, self.size):
                if stop.is_set():
                    return
                if len(log):
                    log[row[1] : row[1] + len(directions)] = list(directions)
                row[:3] = row[0] + points, row[1] + len(directions), largest


def make_player(
    player: Player | Solver | Policy | str, depth: int | None = None, size: Size | str | None = None
) -> Player:
    """Turn a name (`club`, `club+snake`, `module:function`), solver or function into a player."""
    made = _player(player, depth, Size("4x4" if size is None else size))
    if size is not None and made.size != Size(size):
        raise PlayerError(f"{made.name} plays only on {made.size}, not on {size}")
    return made


def _player(player: Player | Solver | Policy | str, depth: int | None, size: Size) -> Player:
    name = player.strip().lower() if isinstance(player, str) else ""
    if depth is None and (match := re.fullmatch(r"solver-([0-9]{1,9})", name)):
        name, depth = "solver", int(match[1])
    if name == "solver":
        return _Searching(Solver(depth), size)
    if depth is not None:
        raise PlayerError("a depth applies only to the player named solver")
    if isinstance(player, Player):
        return player
    if isinstance(player, Solver):
        return _Searching(player, size)
    if callable(player):
        return function_player(player, size)
    if name == "recipe":
        return RecipePlayer()
    if name in PATTERNS:
        return _Blind(name, size)
    level, _, tip = name.partition("+")
    if level in LEVELS:
        return ModelPlayer(level, tip or None)
    if ":" in name:
        return function_player(player, size)
    if name.endswith(".py"):
        raise PlayerError(f"name the function too, as in {player}:play")
    raise PlayerError(f"there is no player {player!r}: use {', '.join(NAMES)} or file.py:function")
