"""Does the exam rank players as whole games do, and with how many decisions?

    python benchmarks/exam.py FOLDER

The games take about 2 core-minutes. FOLDER keeps each player's, so a second run is quick.
"""

import json
import math
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr

from game2048 import lab
from game2048.engine import afterstates
from game2048.lab import RecipePlayer

# Standard errors that a gap must span to show at the 5% level in four runs of five.
POWER = 1.96 + 0.84


@lab.batched
def greedy(boards: NDArray[np.uint8], legal: NDArray[np.bool_]) -> NDArray[np.integer]:
    return afterstates(boards).points


PLAYERS = {
    "random": ("random", 20_000),
    "priority": ("priority", 20_000),
    "greedy": (greedy, 5_000),
    "beginner+corner": ("beginner+corner", 5_000),
    "beginner+most-empty": ("beginner+most-empty", 5_000),
    "club": ("club", 5_000),
    "club+snake": ("club+snake", 5_000),
    "club+spam": ("club+spam", 5_000),
    "strong": ("strong", 1_000),
    "strong+snake": ("strong+snake", 500),
    "recipe": ("recipe", 2_000),
    "recipe, home only": (RecipePlayer(("home",)), 5_000),
    "recipe, 10% slips": (RecipePlayer(slips=0.1), 2_000),
    "solver-1": ("solver-1", 500),
    "solver-2": ("solver-2", 100),
    "solver": ("solver", 150),
}
# Players that do not build at the bottom left sit the exam turned their way.
HOMES = {"priority": "left-top", "greedy": "top-right"}
# These take hours, so they are taken from `game2048 simulate solver --games 150 --seed 2041`, with
# the solver that marked the exam. Its moves are estimated, at 28 points each.
SOLVER_GAMES = {"mean": 635_720, "variance": 196_300**2, "moves": 22_700}


def whole_games(name: str, folder: Path) -> dict[str, float]:
    """Return the mean and variance of a player's score, and its moves a game."""
    if name == "solver":
        return SOLVER_GAMES
    path, (player, games) = folder / f"{name}.json", PLAYERS[name]
    if not path.exists():
        run = lab.simulate(player, games, 2025, jobs=1, checkpoint=path.with_suffix(".jsonl"))
        figures = {"mean": run.mean_score, "variance": run.scores.var(ddof=1)}
        path.write_text(json.dumps(figures | {"moves": run.moves / games}))
    return json.loads(path.read_text())


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    games = {name: whole_games(name, folder) for name in PLAYERS}
    names = sorted(games, key=lambda name: games[name]["mean"])
    unturned = {name: lab.exam(PLAYERS[name][0], jobs=1) for name in names}
    marks = unturned | {name: lab.exam(PLAYERS[name][0], home=HOMES[name]) for name in HOMES}
    print("| Player | Games | Mean score | Regret |\n|---|--:|--:|--:|")
    for name in names:
        count, (regret, _, high) = PLAYERS[name][1], marks[name].regret_estimate()
        score, margin = games[name]["mean"], 1.96 * math.sqrt(games[name]["variance"] / count)
        figures = f"{score:,.0f} ± {margin:,.0f} | {regret:.3f} ± {high - regret:.3f}"
        print(f"| {name} | {count:,} | {figures} |")
    print()
    for label, found in (("each at its home", marks), ("all at the bottom left", unturned)):
        ranks = spearmanr([games[it]["mean"] for it in names], [-found[it].regret for it in names])
        print(f"Spearman's correlation, {label}: {ranks.statistic:.3f}")
    for name in HOMES:
        print(f"{name} at the bottom left: {unturned[name].regret:.3f}")
    for pair in (("club", "club+snake"), ("club", "strong")):
        scores = [lab.simulate(name, 1000, 2025, jobs=1).scores for name in pair]
        print(f"Scores of {' and '.join(pair)} on one seed: r = {np.corrcoef(scores)[0, 1]:.3f}")
    print()

    print("| Neighbours | Decisions each, in games | In the exam |\n|---|--:|--:|")
    for worse, better in pairwise(names):
        a, b, gaps = games[worse], games[better], marks[worse].regrets - marks[better].regrets
        count = POWER**2 * (a["variance"] + b["variance"]) / (a["mean"] - b["mean"]) ** 2
        moves = math.ceil(count) * (a["moves"] + b["moves"]) / 2
        positions = f"{(POWER * gaps.std(ddof=1) / gaps.mean()) ** 2:,.0f}"
        verdict = positions if gaps.mean() > 0 else "wrong order"
        print(f"| {worse} → {better} | {moves:,.0f} | {verdict} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
