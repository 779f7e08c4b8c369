"""Learn 2048 with NumPy alone, by TD learning on afterstates (Szubert and Jaśkowski, 2014)."""

import sys

import gymnasium
import numpy as np

from game2048.engine import afterstates
from game2048.lab import batched, compare, simulate
from game2048.review import review

# A board's value is a sum of weights, one for each group of four cells and the tiles in it.
SHAPES = [(0, 1, 2, 3), (4, 5, 6, 7), (0, 1, 4, 5), (1, 2, 5, 6), (5, 6, 9, 10)]
GRID = np.arange(16).reshape(4, 4)
VIEWS = [np.rot90(grid, turns).ravel() for grid in (GRID, GRID.T) for turns in range(4)]
GROUPS = np.array([view[list(shape)] for view in VIEWS for shape in SHAPES])
DIGITS = (np.eye(16)[GROUPS].transpose(2, 0, 1) @ 18 ** np.arange(4)).astype(np.float32)
OFFSETS = np.tile(np.arange(len(SHAPES)) * 18**4, len(VIEWS))
weights = np.zeros(len(SHAPES) * 18**4, np.float32)


def look_ahead(boards):
    """Each direction's points plus the value of its afterstate, and where its weights are."""
    slid, points, legal = afterstates(boards)
    where = (slid.reshape(-1, 16) @ DIGITS).astype(np.intp).reshape(len(boards), 4, -1) + OFFSETS
    return np.where(legal, points + weights[where].sum(axis=2), -np.inf), where


@batched
def learner(boards, legal):
    return look_ahead(boards)[0]


def train(steps, seed, count=256, rate=0.1):
    envs, each = gymnasium.make_vec("game2048.env:Game2048-v0", count), np.arange(count)
    boards, _ = envs.reset(seed=seed)
    last, is_live = np.zeros((count, len(GROUPS)), np.intp), np.zeros(count, bool)
    for _ in range(steps):
        values, where = look_ahead(boards)
        actions = values.argmax(axis=1)
        # The last afterstate was worth the best move from here, or nothing if there is none.
        best = values[each, actions]
        error = np.where(np.isfinite(best), best, 0) - weights[last].sum(axis=1)
        weights[last[is_live]] += rate / len(GROUPS) * error[is_live, None]
        last, is_live = where[each, actions], np.isfinite(best)
        boards, *_ = envs.step(actions)


if __name__ == "__main__":
    goal, wins, rounds = float(sys.argv[1]) if sys.argv[1:] else 0.5, -1.0, 0
    while wins < goal:
        train(steps=4000, seed=(rounds := rounds + 1) * 1000)
        wins = simulate(learner, games=500, seed=rounds).reach_estimate(2048).low
        print(f"Round {rounds}: wins at least {wins:.0%} of its games")
    print(found := compare(learner, "recipe", games=500))
    worst = review(next(found.a.worst()))
    print(f"\nIts worst game scored {worst.score:,}. {worst.lesson}")
