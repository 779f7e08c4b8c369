"""Model players, tips, simulation and the strategy study. See docs/lab.md."""

from game2048.lab._players import ModelPlayer, Player, PlayerError, make_player
from game2048.lab._results import Results
from game2048.lab._simulation import simulate
from game2048.lab._statistics import Estimate, Verdict
from game2048.lab._study import study

__all__ = [
    "Estimate",
    "ModelPlayer",
    "Player",
    "PlayerError",
    "Results",
    "Verdict",
    "make_player",
    "simulate",
    "study",
]
