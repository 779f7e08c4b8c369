"""Each episode's seed, drawn from its environment's generator."""

from __future__ import annotations

import numpy as np
from gymnasium.utils import seeding
from numpy.typing import NDArray

from game2048.spawn import MAX_SEED

# Drawing one at a time took a quarter of a vector step.
_DRAWN_AHEAD = 32


def game_seed(generator: np.random.Generator, chosen: int | None) -> int:
    if chosen is not None and chosen <= MAX_SEED:
        return chosen
    return int(generator.bit_generator.random_raw()) & MAX_SEED


class SeedSupply:
    """For many environments, the seeds that `game_seed` would give each in turn."""

    def __init__(self, count: int) -> None:
        self._generators: dict[int, np.random.Generator] = {}
        self._drawn = np.zeros((count, _DRAWN_AHEAD), np.int64)
        self._left = np.zeros(count, np.int64)

    @property
    def is_ready(self) -> bool:
        return len(self._generators) == len(self._left)

    def on_reset(self, index: int, chosen: int | None) -> int:
        if chosen is None and index in self._generators:
            return int(self.take(np.array([index]))[0])
        self._generators[index], self._left[index] = seeding.np_random(chosen)[0], 0
        return game_seed(self._generators[index], chosen)

    def take(self, indices: NDArray[np.intp]) -> NDArray[np.int64]:
        left = self._left[indices]
        for index in indices[left == 0].tolist():
            bits = self._generators[index].bit_generator.random_raw(_DRAWN_AHEAD)
            self._drawn[index] = bits & MAX_SEED
        self._left[indices] = left = (left - 1) % _DRAWN_AHEAD
        return self._drawn[indices, -1 - left]
