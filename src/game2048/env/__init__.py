"""Gymnasium environments: `gymnasium.make("game2048.env:Game2048-v0")`. See docs/environment.md."""

from __future__ import annotations

import warnings
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("game2048.env needs Gymnasium: install the gym extra") from error
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from game2048.board import MAX_RANK, Board
from game2048.engine._batch import NO_LIMIT, Batch
from game2048.env._picture import picture
from game2048.env._seeds import SeedSupply, episode_seed
from game2048.size import BoardError

__all__ = ["Game2048Env", "Game2048VectorEnv", "to_board"]

Observation = NDArray[np.uint8]
Info = dict[str, Any]

_RENDER_MODES = ["ansi", "rgb_array"]


def to_board(observation: NDArray[np.integer]) -> Board:
    """The `Board` for a 4×4 observation, as `Solver` wants it."""
    # Wrappers flatten observations and turn them into floats.
    ranks = np.ravel(observation).tolist()
    if len(ranks) != 16 or not set(ranks) <= set(range(MAX_RANK + 1)):
        raise BoardError(f"an observation is 4×4 exponents from 0 to {MAX_RANK}")
    return Board(tuple(map(int, ranks)))


class Game2048Env(gymnasium.Env[Observation, np.integer | int]):
    """One game. It is truncated after `max_no_ops` actions in a row that move nothing."""

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 8}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, max_no_ops: int = 100) -> None:
        self.render_mode = _checked_mode(render_mode)
        self.observation_space = _observation_space()
        self.action_space = spaces.Discrete(4)
        self._batch = Batch(1, (4, 4), _limit("max_no_ops", max_no_ops))
        self._is_ready = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._batch.start(0, episode_seed(self.np_random, seed), _start_board(options))
        self._is_ready = True
        return self._observe()

    def step(self, action: np.integer | int) -> tuple[Observation, float, bool, bool, Info]:
        if not self._is_ready:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        if not (type(action) is int and 0 <= action < 4) and action not in self.action_space:
            raise ValueError(
                f"an action is 0 (up), 1 (right), 2 (down) or 3 (left), not {action!r}"
            )
        reward, terminated, truncated = self._batch.step_one(int(action))
        observation, info = self._observe()
        return observation, float(reward), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions move something, under the name that MaskablePPO looks for."""
        return np.array(self._batch.masks[0], np.bool_)

    def render(self) -> Any:
        return _render(self._batch, 0, self.render_mode)

    def _observe(self) -> tuple[Observation, Info]:
        batch = self._batch
        info = {
            "action_mask": batch.masks[0].copy(),
            "score": batch.scores.item(0),
            "no_op": batch.no_ops.item(0) > 0,
        }
        return batch.boards[0].copy(), info


class Game2048VectorEnv(VectorEnv[Observation, NDArray[np.integer], NDArray[Any]]):
    """Many games, stepped by one compiled call. A game that ends resets on the next step."""

    metadata = Game2048Env.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_no_ops: int = 100,
        max_episode_steps: int | None = None,
    ) -> None:
        self.num_envs = num_envs
        self.render_mode = _checked_mode(render_mode)
        self.single_observation_space = _observation_space()
        self.single_action_space = spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        # Gymnasium's -1 means no limit.
        steps = NO_LIMIT if max_episode_steps in (None, 0, -1) else max_episode_steps
        limits = _limit("max_no_ops", max_no_ops), _limit("max_episode_steps", steps)
        self._batch = Batch(_limit("num_envs", num_envs), (4, 4), *limits)
        self._seeds = SeedSupply(num_envs)

    def reset(
        self, *, seed: int | list[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        count, options = self.num_envs, dict(options or {})
        if isinstance(seed, int):
            super().reset(seed=seed)
            seed = list(range(seed, seed + count))
        seeds = [None] * count if seed is None else seed
        chosen = np.array(options.pop("reset_mask", np.ones(count)), np.bool_)
        if len(seeds) != count or chosen.shape != (count,):
            raise ValueError(f"a list of seeds, or a reset_mask, needs {count} entries")
        board = _start_board(options)
        for index, own in self._seeds.on_reset(np.flatnonzero(chosen).tolist(), seeds).items():
            self._batch.start(index, own, board)
        return self._batch.boards.copy(), self._info(chosen)

    def step(
        self, actions: NDArray[np.integer]
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        if not self._seeds.is_ready:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        actions = np.asarray(actions)
        if (
            actions.shape != (self.num_envs,)
            or actions.dtype.kind not in "iu"
            or np.bitwise_or.reduce(actions) >> 2
        ):
            raise ValueError(f"actions must be {self.num_envs} whole numbers from 0 to 3")
        ended = np.flatnonzero(self._batch.ended != 0)
        self._batch.seeds[ended] = self._seeds.take(ended)
        rewards, terminated, truncated = self._batch.step(actions.astype(np.uint8))
        info = self._info(np.ones(self.num_envs, np.bool_))
        return self._batch.boards.copy(), rewards.astype(np.float64), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        return np.array(self._batch.masks, np.bool_)

    def render(self) -> tuple[Any, ...] | None:
        frames = (_render(self._batch, index, self.render_mode) for index in range(self.num_envs))
        return tuple(frames) if self.render_mode else None

    def _info(self, present: NDArray[np.bool_]) -> Info:
        batch = self._batch
        info: Info = {
            "action_mask": batch.masks.copy(),
            "score": batch.scores.copy(),
            "no_op": batch.no_ops > 0,
        }
        return info | {f"_{name}": present.copy() for name in info}


def _observation_space() -> spaces.Space[Any]:
    return spaces.Box(0, MAX_RANK, (4, 4), np.uint8)


def _limit(name: str, value: Any) -> int:
    if not (isinstance(value, Real) and float(value) >= 1):
        raise ValueError(f"{name} must be a number, at least 1, not {value!r}")
    return int(min(float(value), NO_LIMIT))


def _checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in _RENDER_MODES:
        raise ValueError(f"render_mode is ansi, rgb_array or None, not {mode!r}")
    return mode


def _start_board(options: dict[str, Any] | None) -> Board | None:
    # Only a warning, as a wrapper may have options of its own.
    if unknown := [name for name in options or {} if name != "board"]:
        warnings.warn(f"reset() ignores the options {unknown}: it knows 'board'", stacklevel=3)
    given = (options or {}).get("board")
    if given is None:
        return None
    if isinstance(given, np.ndarray) and given.dtype == np.uint8:
        raise BoardError("a start board holds tiles: for an observation, use to_board(observation)")
    if isinstance(given, str | bytes):
        given = Board.parse(given)
    board = Board.from_rows(given.rows if isinstance(given, Board) else given)
    if board.is_over:
        raise ValueError("the start board needs a tile, and a move to make")
    return board


def _render(batch: Batch, index: int, mode: str | None) -> Any:
    board = to_board(batch.boards[index])
    if mode == "ansi":
        return f"Score {batch.scores[index]}\n{board}\n"
    return picture(board) if mode else None


gymnasium.register(
    "Game2048-v0",
    entry_point=f"{__name__}:Game2048Env",
    vector_entry_point=f"{__name__}:Game2048VectorEnv",
)
