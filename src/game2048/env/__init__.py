"""Gymnasium environments: `gymnasium.make("game2048.env:Game2048-v0")`. See docs/environment.md."""

import operator
import warnings
from numbers import Real
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("game2048.env needs Gymnasium: install the gym extra") from error
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from game2048.engine.boards.batch import NO_LIMIT, Batch
from game2048.env.episodes import Episodes
from game2048.env.picture import picture
from game2048.env.screen import Screen
from game2048.env.seeds import SeedSupply, episode_seed
from game2048.rules.board import Board, Direction
from game2048.rules.game import Game
from game2048.rules.size import BoardError, Size

__all__ = ["Game2048Env", "Game2048VectorEnv", "to_board"]

Observation = NDArray[np.uint8]
Info = dict[str, Any]

_RENDER_MODES = ["human", "ansi", "rgb_array"]


def to_board(observation: NDArray[np.integer], size: Size | str = "4x4") -> Board:
    """Return the `Board` for an observation, as `Solver` wants it."""
    # Wrappers flatten observations and turn them into floats.
    ranks, size = np.ravel(observation).tolist(), Size(size)
    if len(ranks) != size.cells or not set(ranks) <= set(range(size.max_rank + 1)):
        raise BoardError(f"an observation of size={size} is exponents from 0 to {size.max_rank}")
    return Board(tuple(map(int, ranks)))


class Game2048Env(gymnasium.Env[Observation, np.integer | int | Direction]):
    """One game. It is truncated after `max_no_ops` actions in a row that move nothing."""

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 8}  # noqa: RUF012

    def __init__(
        self, render_mode: str | None = None, max_no_ops: int = 100, size: Size | str = "4x4"
    ) -> None:
        self.size = Size(size)
        self.render_mode = _checked_mode(render_mode)
        self.observation_space = _observation_space(self.size)
        self.action_space = spaces.Discrete(4)
        self._batch = Batch(1, self.size, _limit("max_no_ops", max_no_ops))
        self._episodes, self._screen = Episodes(self._batch), Screen()
        self._is_ready = False

    @property
    def game(self) -> Game:
        """The episode so far. It is a copy, so moves made on it do not reach the environment."""
        _check_ready(self._is_ready)
        return self._episodes.game(0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=(seed := _plain(seed)))
        board = _start_board(options, self.size)
        self._episodes.start(0, episode_seed(self.np_random, seed), board)
        self._is_ready = True
        return self._observe()

    def step(
        self, action: np.integer | int | Direction
    ) -> tuple[Observation, float, bool, bool, Info]:
        _check_ready(self._is_ready)
        number = _number(action)
        reward, terminated, truncated = self._batch.step_one(number)
        self._episodes.note(number.to_bytes())
        observation, info = self._observe()
        return observation, float(reward), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which actions move something, under the name that MaskablePPO looks for."""
        return np.array(self._batch.masks[0], np.bool_)

    def render(self) -> Any:
        return _render(self, 0)

    def _observe(self) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        board, mask, score, is_no_op = self._batch.observe_one()
        return board, {"action_mask": mask, "score": score, "no_op": is_no_op}


class Game2048VectorEnv(VectorEnv[Observation, NDArray[np.integer], NDArray[Any]]):
    """Many games, stepped in compiled code. A game that ends resets on the next step."""

    metadata = Game2048Env.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        max_no_ops: int = 100,
        max_episode_steps: int | None = None,
        size: Size | str = "4x4",
    ) -> None:
        self.size = Size(size)
        self.num_envs = _limit("num_envs", num_envs)
        self.render_mode = _checked_mode(render_mode)
        self.single_observation_space = _observation_space(self.size)
        self.single_action_space = spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        # Gymnasium's -1 means no limit.
        steps = NO_LIMIT if max_episode_steps in (None, 0, -1) else max_episode_steps
        limits = _limit("max_no_ops", max_no_ops), _limit("max_episode_steps", steps)
        self._batch = Batch(self.num_envs, self.size, *limits)
        self._episodes, self._screen = Episodes(self._batch), Screen()
        self._seeds = SeedSupply(self.num_envs)

    def game_of(self, index: int) -> Game:
        """Return one environment's episode. A finished one is there until the next step."""
        _check_ready(self._seeds.is_ready)
        return self._episodes.game(index)

    def reset(
        self, *, seed: int | list[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        count, options = self.num_envs, dict(options or {})
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = list(range(int(seed), int(seed) + count))
        seeds = [None] * count if seed is None else [_plain(own) for own in seed]
        chosen = np.array(options.pop("reset_mask", np.ones(count)), np.bool_)
        if len(seeds) != count or chosen.shape != (count,):
            raise ValueError(f"a list of seeds, or a reset_mask, needs {count} entries")
        board = _start_board(options, self.size)
        for index, own in self._seeds.on_reset(np.flatnonzero(chosen).tolist(), seeds).items():
            self._episodes.start(index, own, board)
        return self._observe(chosen)

    def step(
        self, actions: NDArray[np.integer]
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        _check_ready(self._seeds.is_ready)
        actions = np.asarray(actions)
        if (
            actions.shape != (self.num_envs,)
            or actions.dtype.kind not in "iu"
            or int(np.bitwise_or.reduce(actions)) >> 2
        ):
            raise ValueError(f"actions must be {self.num_envs} whole numbers from 0 to 3")
        ended = (self._batch.ended != 0).nonzero()[0]
        self._batch.seeds[ended] = self._seeds.take(ended)
        rewards, terminated, truncated = self._batch.step(numbers := actions.astype(np.uint8))
        self._episodes.note(numbers.tobytes())
        observations, info = self._observe(np.ones(self.num_envs, np.bool_))
        return observations, rewards.astype(np.float64), terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        return np.array(self._batch.masks, np.bool_)

    def render(self) -> tuple[Any, ...] | None:
        """Return a frame for each environment. The human mode shows only the first."""
        if self.render_mode in (None, "human"):
            _render(self, 0)
            return None
        return tuple(_render(self, index) for index in range(self.num_envs))

    def _observe(self, present: NDArray[np.bool_]) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        batch = self._batch
        info: Info = {
            "action_mask": batch.masks.copy(),
            "score": batch.scores.copy(),
            "no_op": batch.no_ops > 0,
        }
        return batch.boards.copy(), info | {f"_{name}": present.copy() for name in info}


def _observation_space(size: Size) -> spaces.Space[Any]:
    return spaces.Box(0, size.max_rank, (size.rows, size.columns), np.uint8)


def _check_ready(is_ready: bool) -> None:
    if not is_ready:
        raise gymnasium.error.ResetNeeded("call reset() first")


def _plain(seed: Any) -> Any:
    """Turn a NumPy integer, as in `Results.seeds`, into the `int` that Gymnasium requires."""
    return int(seed) if isinstance(seed, np.integer) else seed


def _number(action: SupportsIndex | Direction) -> int:
    try:
        number = action.number if isinstance(action, Direction) else operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < 4:
        raise ValueError(f"an action is 0 (up), 1 (right), 2 (down) or 3 (left), not {action!r}")
    return number


def _limit(name: str, value: Any) -> int:
    if not (isinstance(value, Real) and float(value) >= 1):
        raise ValueError(f"{name} must be a number, at least 1, not {value!r}")
    return int(min(float(value), NO_LIMIT))


def _checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in _RENDER_MODES:
        raise ValueError(f"render_mode is human, ansi, rgb_array or None, not {mode!r}")
    return mode


def _start_board(options: dict[str, Any] | None, size: Size) -> Board | None:
    # Only a warning, as a wrapper may have options of its own.
    if unknown := [name for name in options or {} if name != "board"]:
        warnings.warn(f"reset() ignores the options {unknown}: it knows 'board'", stacklevel=3)
    given = (options or {}).get("board")
    if given is None:
        return None
    if isinstance(given, np.ndarray) and given.dtype == np.uint8:
        raise BoardError("a start board holds tiles: for an observation, use to_board(observation)")
    if isinstance(given, str | bytes):
        given = Board.parse(given, size)
    if isinstance(given, Board) and given.size != size:
        raise BoardError(f"the start board is {given.size}, and the environment {size}")
    board = Board.from_rows(given.rows if isinstance(given, Board) else given, size)
    if board.is_over:
        raise ValueError("the start board needs a tile, and a move to make")
    return board


def _render(env: Game2048Env | Game2048VectorEnv, index: int) -> Any:
    board, score = to_board(env._batch.boards[index], env.size), env._batch.scores.item(index)
    if env.render_mode == "human":
        env._screen.show(board, score, env.metadata["render_fps"])
    if env.render_mode == "ansi":
        return f"Score {score}\n{board}\n"
    return picture(board) if env.render_mode == "rgb_array" else None


gymnasium.register(
    "Game2048-v0",
    entry_point=f"{__name__}:Game2048Env",
    vector_entry_point=f"{__name__}:Game2048VectorEnv",
    # The environment makes these checks itself, and each wrapper would slow every step.
    order_enforce=False,
    disable_env_checker=True,
)
