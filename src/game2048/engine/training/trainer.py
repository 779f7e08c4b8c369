"""Train a network by self-play on all cores, in rounds that survive a kill."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import KW_ONLY, asdict, dataclass
from pathlib import Path

import numpy as np
import safetensors.numpy

from game2048.engine import shipped
from game2048.engine.boards.frame import frame_of
from game2048.engine.endgame.block import NO_TABLE
from game2048.engine.network.network import Network, NetworkError
from game2048.engine.network.tuples import LAYOUTS, PLAIN, RANKED, UNIT, WEIGHT_COUNT, WIDE
from game2048.engine.threads import Threads, core_count
from game2048.engine.training.learning import STARTS_A_STAGE, Course, Episode, learn
from game2048.engine.training.starts import endgame_starts
from game2048.files import write_atomically
from game2048.rules.size import Size
from game2048.rules.spawn import draw

_CHECKPOINT_VERSIONS = ("1", "2", "3")
_ROUND_MOVES = 100_000_000
# Ctrl-C waits for compiled code, so a call is a fraction of a second.
_BATCH_MOVES = 200_000
_FINAL_RATE = 0.05
# Old errors fade each round, so that settled weights can follow a player that has improved.
_MEMORY = 0.5
_TINY = 1e-6


@dataclass(frozen=True)
class Recipe:
    """What to train: for how many moves, and how far ahead risk counts."""

    moves: int
    horizon: int = 120
    _: KW_ONLY
    seed: int = 0
    size: str = "4x4"
    endgame: bool = False
    """Practise only late positions, with the block table as a teacher."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", Size(self.size).value)
        if self.size == "5x5":
            raise ValueError("no network covers 5x5")
        if self.endgame and self.size != "4x4":
            raise ValueError("only 4x4 has an endgame network")


def _course(recipe: Recipe) -> Course:
    size = Size(recipe.size)
    whole_games = Course(
        frame_of(size.rows, size.columns),
        layout=PLAIN,
        discount=1 - 1 / recipe.horizon,
        starts=np.empty(0, np.int64),
        stage=0,
        longest=2**15,
        careless_moves=2000 if size == "4x4" else size.winning_tile // 2,
        careless_share=0.1,
        table=NO_TABLE,
        seeks_block=False,
    )
    if size == "3x4":
        starts = np.zeros(20 * STARTS_A_STAGE, np.int64)
        return whole_games._replace(layout=WIDE, starts=starts, stage=256, longest=300)
    if not recipe.endgame:
        return whole_games
    return whole_games._replace(
        layout=RANKED,
        starts=endgame_starts(recipe.seed),
        longest=400,
        careless_moves=400,
        careless_share=0.001,
        table=shipped.block_table(),
        seeks_block=True,
    )


class Trainer:
    """A training run. Threads share the weights without locks, so only one job is repeatable."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.moves = 0
        self._course = _course(recipe)
        self._arrays = {
            "weights": np.zeros(WEIGHT_COUNT, np.float32),
            "coherence": np.full(2 * WEIGHT_COUNT, _TINY, np.float32),
            "use": np.zeros(WEIGHT_COUNT, np.float32),
        }

    @property
    def is_done(self) -> bool:
        return self.moves >= self.recipe.moves

    def run_round(
        self, jobs: int | None = None, progress: Callable[[int], None] | None = None
    ) -> None:
        """Train up to the next checkpoint. `progress` gets the moves played so far."""
        jobs = jobs or core_count()
        goal = min(self.moves + _ROUND_MOVES, self.recipe.moves)
        starts = [0] * jobs
        with Threads(jobs) as pool:
            while self.moves < goal:
                batch = min(_BATCH_MOVES, -((self.moves - goal) // jobs))
                results = list(pool.map(self._learn, range(jobs), starts, [batch] * jobs))
                starts = [start for _, start in results]
                self.moves += sum(played for played, _ in results)
                if progress:
                    progress(self.moves)
        coherence = self._arrays["coherence"]
        self._arrays["use"] += coherence[1::2] - np.float32(_TINY)
        coherence *= _MEMORY
        coherence += _TINY * (1 - _MEMORY)

    def _learn(self, job: int, start: int, moves: int) -> tuple[int, int]:
        remaining, longest = 1 - self.moves / self.recipe.moves, self._course.longest
        return learn(
            self._arrays["weights"],
            self._arrays["coherence"],
            self._course,
            Episode(np.empty(longest, np.int64), np.empty(longest, np.bool_)),
            start,
            draw(self.recipe.seed, job) << 20 ^ self.moves,
            moves,
            min(1.0, _FINAL_RATE + 2 * remaining),
        )

    def network(self, max_bytes: int | None = None, command: str = "") -> Network:
        """The weights so far, rounded as finely as a file of `max_bytes` allows."""
        network = self._rounded(0, command)
        if max_bytes is None or len(network.to_bytes(effort=6)) <= max_bytes:
            return network
        too_fine, coarse_enough = 0.0, 24.0
        network = self._rounded(2**coarse_enough, command)
        for _ in range(10):
            middle = (too_fine + coarse_enough) / 2
            candidate = self._rounded(2**middle, command)
            if len(candidate.to_bytes(effort=6)) <= max_bytes:
                network, coarse_enough = candidate, middle
            else:
                too_fine = middle
        return network

    def _rounded(self, coarseness: float, command: str) -> Network:
        # Steps of 1 / √use spread the rounding error evenly; rarely used weights become zero.
        ideal = coarseness / np.sqrt(np.maximum(self._arrays["use"], _TINY))
        step = 2 ** np.floor(np.log2(np.maximum(ideal, 1)))
        weights = np.rint(self._arrays["weights"] * UNIT / step) * step
        whole = weights.clip(-(2**15), 2**15 - 1).astype(np.int16)
        course = self._course
        return Network(whole, course.discount, command, self.recipe.size, LAYOUTS[course.layout])

    def save(self, path: Path) -> None:
        recipe = json.dumps(asdict(self.recipe))
        about = {"version": _CHECKPOINT_VERSIONS[-1], "recipe": recipe, "moves": str(self.moves)}
        about["layout"] = LAYOUTS[self._course.layout]
        write_atomically(path, safetensors.numpy.save(self._arrays, about))

    def resume(self, path: Path) -> None:
        """Carry on from a checkpoint of the same recipe."""
        try:
            with safetensors.safe_open(path, "numpy") as file:
                about = file.metadata()
                if about.get("version", "1") not in _CHECKPOINT_VERSIONS:
                    raise NetworkError(f"{path} is from a newer version of game2048")
                options, moves = json.loads(about["recipe"]), int(about["moves"])
                # Older runs could train with random moves. They carry on without.
                recipe = Recipe(**{name: options[name] for name in options.keys() - {"slip"}})
                layout = LAYOUTS.index(about.get("layout", "plain"))
                if recipe == self.recipe:
                    for name, array in self._arrays.items():
                        array[:] = file.get_tensor(name)
        except NetworkError:
            raise
        except (safetensors.SafetensorError, AttributeError, KeyError, TypeError, ValueError):
            raise NetworkError(f"{path} is damaged or not a checkpoint") from None
        if recipe != self.recipe:
            raise NetworkError(f"{path} is from another run, {recipe}: repeat those options")
        self.moves, self._course = moves, self._course._replace(layout=layout)
