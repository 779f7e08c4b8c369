"""Each episode's seed, drawn from its environment's generator."""

from collections.abc import Sequence

import numpy as np
from gymnasium.utils import seeding
from numpy.typing import NDArray

from game2048.rules.spawn import MAX_SEED

# Drawing one at a time took a quarter of a vector step.
_DRAWN_AHEAD = 32


def episode_seed(generator: np.random.Generator, chosen: int | None) -> int:
    if chosen is not None and chosen <= MAX_SEED:
        return chosen
    return int(generator.bit_generator.random_raw()) & MAX_SEED


class SeedSupply:
    """For many environments, the seeds that `episode_seed` would give each in turn."""

    def __init__(self, count: int) -> None:
        self._generators: dict[int, np.random.Generator] = {}
        self._drawn = np.zeros((count, _DRAWN_AHEAD), np.int64)
        self._left = np.zeros(count, np.int64)

    @property
    def is_ready(self) -> bool:
        return len(self._generators) == len(self._left)

    def on_reset(self, indices: list[int], chosen: Sequence[int | None]) -> dict[int, int]:
        """Return a seed for each of `indices`: the chosen one, or else its generator's next."""
        going_on = [at for at in indices if chosen[at] is None and at in self._generators]
        seeds = dict(zip(going_on, self.take(np.array(going_on, np.intp)).tolist(), strict=True))
        for index in indices:
            if index not in seeds:
                self._generators[index], self._left[index] = seeding.np_random(chosen[index])[0], 0
                seeds[index] = episode_seed(self._generators[index], chosen[index])
        return seeds

    def take(self, indices: NDArray[np.intp]) -> NDArray[np.int64]:
        left = self._left[indices]
        for index in indices[left == 0].tolist():
            bits = self._generators[index].bit_generator.random_raw(_DRAWN_AHEAD)
            self._drawn[index] = bits & MAX_SEED
        self._left[indices] = left = (left - 1) % _DRAWN_AHEAD
        return self._drawn[indices, -1 - left]
