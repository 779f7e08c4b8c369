"""Measure the recipe, and the usual tips on it. The strategy page renders what this returns."""

import hashlib
import os
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from game2048.lab.results.statistics import Estimate, difference, rate
from game2048.lab.runs.simulation import simulate
from game2048.lab.strategy.player import RecipePlayer
from game2048.lab.strategy.trials import SLIPS, TRIALS, Trial
from game2048.rules.board import WINNING_TILE
from game2048.strategy import PRIORITY, RULES

# Games for each arm (a variant of the recipe). The number is fixed before any is played.
GAMES, QUICK_GAMES = 20_000, 500
# The total score of an arm's first games is kept, so that a short replay can tell if it is stale.
OPENING_GAMES = 40

# With enough games any two players differ, so a verdict takes at least this many wins in 100.
_LEAST_EFFECT = 2
_COMPARISONS = sum(map(len, TRIALS.values()))

_RUNGS = {
    rule: RecipePlayer(tuple(known for known in PRIORITY if known in list(RULES)[: step + 1]))
    for step, rule in enumerate(RULES)
}
_TRIED = [RecipePlayer(rules) for trials in TRIALS.values() for trial in trials for rules in trial]
ARMS = {player.name: player for player in (*_RUNGS.values(), *SLIPS, *_TRIED)}


def study(
    seed: int = 0,
    *,
    games: int = GAMES,
    jobs: int | None = None,
    executor: Executor | None = None,
    checkpoints: str | os.PathLike[str] | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> dict[str, Any]:
    """Play `games` games with each variant of the recipe, and return the findings, ready for JSON.

    Rates and effects are `[value, low, high]`, in 100 games. `checkpoints` is a folder that lets
    a stopped study resume. `progress` gets an arm's name, its finished games and its size.
    """
    if checkpoints:
        Path(checkpoints).mkdir(parents=True, exist_ok=True)
    arms = {}
    for name, player in ARMS.items():
        results = simulate(
            player,
            games,
            int(_key(seed, name), 16),
            jobs=jobs,
            executor=executor,
            checkpoint=checkpoints and checkpoint_of(checkpoints, seed, name),
            progress=progress and (lambda done: progress(name, done, games)),  # noqa: B023
        )
        arms[name] = {
            "wins": int((results.largest_tiles >= WINNING_TILE).sum()),
            "reached_4096": int((results.largest_tiles >= 4096).sum()),
            "opening_score": int(results.scores[:OPENING_GAMES].sum()),
        }
    return {"seed": seed} | findings(arms, games)


def checkpoint_of(folder: str | os.PathLike[str], seed: int, arm: str) -> Path:
    return Path(folder, f"{_key(seed, arm)}.jsonl")


def _key(seed: int, arm: str) -> str:
    """Give each arm games of its own, so that arms are independent and a new one moves no other."""
    return hashlib.sha256(f"{seed} {arm}".encode()).hexdigest()[:12]


def findings(arms: Mapping[str, Mapping[str, int]], games: int) -> dict[str, Any]:
    def wins(player: RecipePlayer, comparisons: int = 1) -> Estimate:
        return rate(arms[player.name]["wins"], games, comparisons)

    def effect(trial: Trial) -> Estimate:
        return difference(*(wins(RecipePlayer(rules), _COMPARISONS) for rules in trial))

    return {
        "games": games,
        "comparisons": _COMPARISONS,
        "least_effect": _LEAST_EFFECT,
        "ladder": [{"rule": rule, "wins": _in_100(wins(arm))} for rule, arm in _RUNGS.items()],
        "reaches_4096": _in_100(rate(arms["recipe"]["reached_4096"], games)),
        "slips": [
            {"share": arm.slips, "firm": arm.firm, "wins": _in_100(wins(arm))} for arm in SLIPS
        ],
        "tips": {
            name: [
                {"effect": _in_100(found), "verdict": verdict(found)}
                for found in map(effect, trials)
            ]
            for name, trials in TRIALS.items()
        },
        "arms": arms,
    }


def verdict(effect: Estimate) -> str:
    if effect.low <= 0 <= effect.high or 100 * abs(effect.value) < _LEAST_EFFECT:
        return "makes no difference"
    return "holds" if effect.value > 0 else "myth"


def _in_100(estimate: Estimate) -> list[float]:
    return [round(100 * part, 2) for part in estimate]
