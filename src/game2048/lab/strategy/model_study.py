"""Measure every tip on the model players, which weigh it against a taste of their own."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from pathlib import Path
from typing import Any

from game2048.data.shipped import DATA
from game2048.lab.players.built_in import LEVELS, ModelPlayer, make_player, tip_for
from game2048.lab.players.player import Player
from game2048.lab.players.tips import TIPS, Tip
from game2048.lab.results.results import Results
from game2048.lab.results.statistics import Verdict, difference, level_verdict, overall_verdict
from game2048.lab.runs.simulation import simulate
from game2048.rules.board import WINNING_TILE, Board

# Games an arm. They are fixed here, before any is played.
FULL = {"beginner": 100_000, "club": 50_000, "strong": 10_000, "solver": 200}
QUICK = {"beginner": 2_000, "club": 1_000, "strong": 60, "solver": 6}

_MEASURES = 2
_Play = Callable[[Player, int], Results]


def study(
    seed: int = 0,
    *,
    games: Mapping[str, int] = FULL,
    tips: Iterable[Tip | str] | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    checkpoints: str | os.PathLike[str] | None = None,
    progress: Callable[[str, int, int], None] | None = None,
) -> dict[str, Any]:
    """Play each level with and without each tip, and return the findings, ready for JSON.

    `games` has an arm's size for each level and for `solver`. `tips` names those to measure.
    `checkpoints` is a folder that lets a stopped study resume. `progress` gets the name of the
    arm being played, its finished games and its size.
    """
    chosen = [tip_for(tip) for tip in (TIPS if tips is None else tips)]
    comparisons = len(chosen) * len(LEVELS) * _MEASURES
    play = arm_runner(seed, jobs, executor, checkpoints, progress)
    baselines = {level: play(ModelPlayer(level), games[level]) for level in LEVELS}
    return {
        "seed": seed,
        "comparisons": comparisons,
        "tips": [_measure(tip, baselines, play, comparisons) for tip in chosen],
        "ladder": _ladder(baselines, play, games),
    }


def arm_runner(
    seed: int,
    jobs: int | None,
    executor: Executor | None,
    checkpoints: str | os.PathLike[str] | None,
    progress: Callable[[str, int, int], None] | None,
) -> _Play:
    if checkpoints:
        Path(checkpoints).mkdir(parents=True, exist_ok=True)

    def play(player: Player, count: int) -> Results:
        # Each arm has its own games, so arms are independent and a new tip changes no other.
        key = hashlib.sha256(f"{seed} {player.name}".encode()).hexdigest()[:12]
        return simulate(
            player,
            count,
            int(key, 16),
            jobs=jobs,
            executor=executor,
            checkpoint=checkpoints and Path(checkpoints, f"{key}.jsonl"),
            progress=progress and (lambda done: progress(player.name, done, count)),
        )

    return play


def _measure(
    tip: Tip, baselines: dict[str, Results], play: _Play, comparisons: int
) -> dict[str, Any]:
    levels = {}
    for level, baseline in baselines.items():
        following = play(ModelPlayer(level, tip), baseline.games)
        if tip.looks_further:
            effort = round(following.slow_turns.sum() / following.moves, 4)
            baseline = play(ModelPlayer(level, further_at_random=effort), baseline.games)
        levels[level] = _compare(following, baseline, comparisons)
    verdict = overall_verdict(level["verdict"] for level in levels.values())
    # Too little evidence contradicts nothing.
    contradicts = verdict not in (tip.usual_advice, Verdict.UNCLEAR)
    return {
        "name": tip.name,
        "title": tip.title,
        "claim": tip.claim,
        "method": " ".join(tip.method.split()),
        "board": tip.board and Board.parse(tip.board).code,
        "marked": list(tip.marked),
        "usual_advice": tip.usual_advice,
        "verdict": verdict,
        "contradicts_advice": contradicts,
        "levels": levels,
    }


def _compare(following: Results, baseline: Results, comparisons: int) -> dict[str, Any]:
    arms = following, baseline
    score = difference(*(arm.score_estimate(comparisons) for arm in arms))
    wins = difference(*(arm.reach_estimate(WINNING_TILE, comparisons) for arm in arms))
    return {
        "games": baseline.games,
        "baseline_score": round(baseline.mean_score, 1),
        "baseline_wins": baseline.reach[WINNING_TILE],
        "score_effect": [round(value, 1) for value in score],
        "win_effect": [round(value, 6) for value in wins],
        "verdict": level_verdict(score, wins),
    }


def _ladder(
    baselines: dict[str, Results], play: _Play, games: Mapping[str, int]
) -> list[dict[str, Any]]:
    runs = {name: play(make_player(name), games["beginner"]) for name in ("random", "cycle")}
    runs |= {level: baselines[level] for level in ("club", "strong")}
    for depth in (1, 2):
        runs[f"solver-{depth}"] = play(make_player("solver", depth), games["solver"])
    summaries = {name: run.summary() for name, run in runs.items()}
    # The default solver takes an hour, so its rung is its own stored run.
    summaries["solver"] = json.loads((DATA / "solver-run.json").read_text())
    kept = ("games", "mean_score", "mean_score_interval", "reach", "reach_intervals")
    return [{"name": name} | {key: run[key] for key in kept} for name, run in summaries.items()]
