"""Steps a second of the simulator and the environments, beside pgx and gymnasium-2048.

It uses the cores that it is given, and so do the peers: for one core, run it under `taskset -c 0`.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median

import gymnasium
import jax
import jax.numpy as jnp
import numpy as np
import pgx
from pgx.experimental import auto_reset

from game2048.engine import afterstates
from game2048.engine.threads import core_count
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
    run = jax.jit(lambda state: jax.lax.scan(one, state, keys[:100])[0])
    start = jax.jit(jax.vmap(env.init))(keys)
    return lambda: jax.block_until_ready(run(start)) and 100 * BOARDS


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


def random_games(games: int) -> Work:
    return lambda: simulate("random", games).moves


def random_games_command(games: int) -> Work:
    """The whole command, with Python's start and the loading of Numba."""
    line = [sys.executable, "-m", "game2048", "simulate", "random", f"--games={games}", "--json"]
    return lambda: json.loads(subprocess.check_output(line))["moves"]


def afterstate_boards() -> Work:
    """Boards of any tiles up to 131072, which use more of the row table than a game's do."""
    boards = np.random.default_rng(0).integers(18, size=(10**6, 4, 4), dtype=np.uint8)
    return lambda: sum(len(afterstates(boards).boards) for _ in range(4))


def main() -> None:
    works = {
        "pgx": pgx_steps(),
        "simulator": random_games(400_000),
        "simulate command": random_games_command(2_000_000),
        "vector environment": vector_steps(),
        "afterstates": afterstate_boards(),
        "gymnasium-2048": single_steps("gymnasium_2048:gymnasium_2048/TwentyFortyEight-v0", 2000),
        "single environment": single_steps(ID, 30_000),
    }
    speeds: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(1 + ROUNDS):
        for name, work in works.items():
            began = time.perf_counter()
            speeds[name].append(work() / (time.perf_counter() - began))
    print(f"Medians of {ROUNDS} rounds, on {core_count()} core(s), with the ratio's range")
    for ours, theirs in (
        ("simulator", "pgx"),
        ("simulate command", "pgx"),
        ("vector environment", "pgx"),
        ("afterstates", "pgx"),
        ("single environment", "gymnasium-2048"),
    ):
        # The first round compiles.
        own, peer = speeds[ours][1:], speeds[theirs][1:]
        ratios = np.divide(own, peer)
        print(
            f"{ours:<20}{median(own):>13,.0f} {median(ratios):>6.1f}× "
            f"({ratios.min():.1f} to {ratios.max():.1f}) {theirs} at {median(peer):,.0f}"
        )


if __name__ == "__main__":
    main()
