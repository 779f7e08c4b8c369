"""Arrange the stored study for the strategy page. Nothing is measured or judged here."""

from __future__ import annotations

import json
import math
from statistics import fmean
from typing import Any

from game2048._networks import DATA

_PLAYERS = {
    "random": "Beginner (random keys)",
    "cycle": "Cycling the keys",
    "club": "Club player",
    "strong": "Strong player",
    "solver-1": "Solver, 1 move ahead",
    "solver-2": "Solver, 2 moves ahead",
    "solver": "Solver, as in Hint",
}
_SCALES = (0.1, 0.25, 0.5, 1.0, 1.5, 2.0)
_MOST_ADVICE = 5


def load() -> dict[str, Any]:
    study: dict[str, Any] = json.loads((DATA / "study.json").read_bytes())
    for tip in study["tips"]:
        for level in tip["levels"].values():
            level["change"] = [part / level["baseline_score"] for part in level["score_effect"]]
        widest = max(abs(part) for level in tip["levels"].values() for part in level["change"])
        tip["scale"] = next((scale for scale in _SCALES if scale >= widest), math.ceil(widest))
        # Nearly anything beats the beginner's random keys, so it has no say in the ranking.
        tip["mean_change"] = fmean(tip["levels"][name]["change"][0] for name in ("club", "strong"))
        for verdict in ("helps", "hurts"):
            tip[verdict] = [n for n, level in tip["levels"].items() if level["verdict"] == verdict]
    for rung in study["ladder"]:
        rung["title"] = _PLAYERS[rung["name"]]
    study["tips"].sort(key=lambda tip: -tip["mean_change"])
    worthwhile = [tip for tip in study["tips"] if tip["helps"] and tip["mean_change"] > 0]
    study["advice"] = worthwhile[:_MOST_ADVICE]
    study["by_name"] = {tip["name"]: tip for tip in study["tips"]}
    return study
