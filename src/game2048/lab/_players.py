"""Everything that can play a batch of games, behind one interface."""

from __future__ import annotations

import hashlib
import importlib
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import numpy as np
from numpy.typing import NDArray

from game2048.board import DIRECTIONS, Board, Direction
from game2048.engine import Solver, _selfplay
from game2048.game import Game
from game2048.lab._blind import PATTERNS, play_blind
from game2048.lab._model import Habits, play_model, pointer_to
from game2048.lab._tips import TIPS, Tip, no_preference

Policy = Callable[[Board], Direction | str]
Integers = NDArray[np.int64]

LEVELS = ("beginner", "club", "strong")
NAMES = ("solver", *PATTERNS, *LEVELS)
COLUMNS = ("score", "moves", "largest_tile", "slow_turns")

_NO_LOG = np.empty(0, np.uint8)
_LONGEST_GAME = 2**17


class PlayerError(ValueError):
    """The player is unknown, failed, or chose a move that it cannot make."""


class Player(ABC):
    batch_size: int
    """Games that take about a tenth of a second, or one when a game takes longer."""

    @property
    @abstractmethod
    def name(self) -> str:
        """Says what plays, fully enough to tell one run's checkpoint from another's."""

    @abstractmethod
    def _play(self, seeds: Integers, rows: Integers, log: NDArray[np.uint8], stop: Event) -> None:
        """Fill a row of `COLUMNS` for each seed, and `log` with the last game's directions."""

    def _rows(self, seeds: Integers, stop: Event | None = None) -> Integers:
        rows = np.zeros((len(seeds), len(COLUMNS)), np.int64)
        self._play(seeds, rows, _NO_LOG, stop or Event())
        return rows

    def play(self, seed: int) -> Game:
        """The game that this player plays from one of `Results.seeds`, move by move."""
        game = Game(seed)
        rows, log = np.zeros((1, len(COLUMNS)), np.int64), np.empty(_LONGEST_GAME, np.uint8)
        self._play(np.array([seed], np.int64), rows, log, Event())
        for direction in log[: rows[0, 1]]:
            game.move(DIRECTIONS[direction])
        return game


@dataclass(frozen=True)
class _Blind(Player):
    pattern: str
    batch_size = 10_000

    @property
    def name(self) -> str:
        return self.pattern

    def _play(self, seeds: Integers, rows: Integers, log: NDArray[np.uint8], stop: Event) -> None:
        play_blind(PATTERNS.index(self.pattern), seeds, rows, log)


class ModelPlayer(Player):
    """A `beginner`, `club` or `strong` player, perhaps following a tip.

    `further_at_random` is the share of turns, chosen at random, on which it looks further.
    """

    def __init__(
        self, level: str, tip: Tip | str | None = None, further_at_random: float = 0.0
    ) -> None:
        if level not in LEVELS:
            raise PlayerError(f"there is no level {level!r}: use {', '.join(LEVELS)}")
        if isinstance(tip, str) and tip not in TIPS:
            raise PlayerError(f"there is no tip {tip!r}: use {', '.join(TIPS)}")
        self.level = level
        self.tip = TIPS[tip] if isinstance(tip, str) else tip
        self.further_at_random = float(further_at_random)
        self.batch_size = (2000, 500, 20)[LEVELS.index(level)]

    @property
    def name(self) -> str:
        extra = f" (further on {self.further_at_random:.2%})" if self.further_at_random else ""
        return self.level + (f"+{self.tip.name}" if self.tip else "") + extra

    def _play(self, seeds: Integers, rows: Integers, log: NDArray[np.uint8], stop: Event) -> None:
        tip = self.tip or Tip("", no_preference)
        depth = LEVELS.index(self.level)
        habits = Habits(depth, tip.strict, tip.looks_further, self.further_at_random)
        play_model(pointer_to(tip.rule), habits, seeds, rows, log)


class _Searching(Player):
    def __init__(self, solver: Solver) -> None:
        self.solver = solver
        self.batch_size = 25 if solver.depth == 1 else 1

    @property
    def name(self) -> str:
        network = hashlib.sha256(self.solver.network.weights.data).hexdigest()[:8]
        return f"solver (depth {self.solver.depth or 'adaptive'}, weights {network})"

    def _play(self, seeds: Integers, rows: Integers, log: NDArray[np.uint8], stop: Event) -> None:
        for seed, row in zip(seeds.tolist(), rows, strict=True):
            for directions, points, largest in _selfplay.play(self.solver, seed):
                if stop.is_set():
                    return
                if len(log):
                    log[row[1] : row[1] + len(directions)] = list(directions)
                row[:3] = row[0] + points, row[1] + len(directions), largest


@dataclass(frozen=True)
class _Function(Player):
    policy: Policy | str
    """The function, or `module:function` so that workers can import it themselves."""
    batch_size = 5

    @property
    def name(self) -> str:
        if isinstance(self.policy, str):
            return self.policy
        return getattr(self.policy, "__qualname__", type(self.policy).__name__)

    def _play(self, seeds: Integers, rows: Integers, log: NDArray[np.uint8], stop: Event) -> None:
        policy = _imported(self.policy) if isinstance(self.policy, str) else self.policy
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
            raise PlayerError(f"{self.name} raised {error!r} on {board!r}") from error
        try:
            turn = game.move(choice)
        except ValueError:
            turn = None
        if turn is None:
            shown = choice if isinstance(choice, Direction) else f"{choice!r:.40}"
            legal = ", ".join(board.legal_moves)
            raise PlayerError(f"{self.name} played {shown} on {board!r}, which allows {legal}")
        return turn.direction


def _imported(address: str) -> Policy:
    module, _, function = address.partition(":")
    # An installed command, unlike `python`, does not look in the working folder.
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    try:
        policy: Policy = getattr(importlib.import_module(module.removesuffix(".py")), function)
    except Exception as error:
        raise PlayerError(f"cannot load {address}: {error}") from error
    if not callable(policy):
        raise PlayerError(f"{address} is not a function")
    return policy


def make_player(player: Player | Solver | Policy | str, depth: int | None = None) -> Player:
    """Turn a name (`club`, `club+snake`, `module:function`), solver or function into a player."""
    name = player.strip().lower() if isinstance(player, str) else ""
    if name == "solver":
        return _Searching(Solver(depth))
    if depth is not None:
        raise PlayerError("a depth applies only to the player named solver")
    if isinstance(player, Player):
        return player
    if isinstance(player, Solver):
        return _Searching(player)
    if callable(player):
        return _Function(player)
    if name in PATTERNS:
        return _Blind(name)
    level, _, tip = name.partition("+")
    if level in LEVELS:
        return ModelPlayer(level, tip or None)
    if ":" in name:
        _imported(player)
        return _Function(player)
    raise PlayerError(f"there is no player {player!r}: use {', '.join(NAMES)} or module:function")
