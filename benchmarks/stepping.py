"""Steps a second of the simulator and the environments, beside pgx and gymnasium-2048."""

import time
from collections.abc import Callable
from statistics import median

import gymnasium
import jax
import jax.numpy as jnp
import numpy as np
import pgx
from pgx.experimental import auto_reset

from game2048.lab import simulate

ID = "game2048.env:Game2048-v0"
BOARDS = 4096
ROUNDS = 5

Work = Callable[[], int]


def pgx_steps() -> Work:
    """Random legal moves with resets, all inside one compiled loop: pgx at its best."""
    env = pgx.make("2048")
    step = jax.vmap(auto_reset(env.step, env.init))

    def one(state: pgx.State, key: jax.Array) -> tuple[pgx.State, None]:
        keys = jax.random.split(key, BOARDS + 1)
        actions = jax.random.categorical(keys[0], jnp.log(state.legal_action_mask))
        return step(state, actions, keys[1:]), None

    keys = jax.random.split(jax.random.key(0), BOARDS)
    run = jax.jit(lambda state: jax.lax.scan(one, state, keys[:200])[0])
    start = jax.jit(jax.vmap(env.init))(keys)
    return lambda: jax.block_until_ready(run(start)) and 200 * BOARDS


def vector_steps() -> Work:
    """Random legal moves from the masks, with resets."""
    env, luck = gymnasium.make_vec(ID, BOARDS), np.random.default_rng(0)
    ways = [[way for way in range(4) if legal >> way & 1] or [0] for legal in range(16)]
    picks = np.array([legal * (12 // len(legal)) for legal in ways]).ravel()
    info = env.reset(seed=0)[1]

    def work() -> int:
        nonlocal info
        for _ in range(1000):
            # The product gathers a row's four mask bytes into four bits.
            legal = info["action_mask"].view(np.uint32).ravel() * 0x01020408 >> 24
            info = env.step(picks[12 * legal + luck.integers(12, size=BOARDS, dtype=np.uint32)])[4]
        return 1000 * BOARDS

    return work


def single_steps(name: str, steps: int) -> Work:
    env, actions = gymnasium.make(name), np.random.default_rng(0).integers(4, size=steps)

    def work() -> int:
        env.reset(seed=0)
        for action in actions:
            if any(env.step(action)[2:4]):
                env.reset()
        return steps

    return work


def random_games(games: int, jobs: int) -> Work:
    return lambda: simulate("random", games, jobs=jobs).moves


def main() -> None:
    works = {
        "pgx": pgx_steps(),
        "random, 1 core": random_games(200_000, 1),
        "random, 2 cores": random_games(400_000, 2),
        "random, 1 core, 4× games": random_games(800_000, 1),
        "vector environment": vector_steps(),
        "gymnasium-2048": single_steps("gymnasium_2048:gymnasium_2048/TwentyFortyEight-v0", 5000),
        "single environment": single_steps(ID, 100_000),
    }
    speeds: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(1 + ROUNDS):
        for name, work in works.items():
            began = time.perf_counter()
            speeds[name].append(work() / (time.perf_counter() - began))
    speed = {name: median(values[1:]) for name, values in speeds.items()}
    for ours, theirs in (
        ("random, 1 core", "pgx"),
        ("random, 2 cores", "pgx"),
        ("random, 2 cores", "random, 1 core"),
        ("random, 1 core, 4× games", "random, 1 core"),
        ("vector environment", "pgx"),
        ("single environment", "gymnasium-2048"),
    ):
        ratio = speed[ours] / speed[theirs]
        print(f"{ours:<26}{speed[ours]:>12,.0f} {ratio:>7.2f}× {theirs} ({speed[theirs]:,.0f})")


if __name__ == "__main__":
    main()
