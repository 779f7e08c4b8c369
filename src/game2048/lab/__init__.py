"""Model players, tips, simulation and the strategy study. See docs/lab.md."""

from game2048.lab.players.built_in import make_player
from game2048.lab.players.function import batched
from game2048.lab.players.player import Player, PlayerError
from game2048.lab.results.comparison import Comparison, compare
from game2048.lab.results.results import Results
from game2048.lab.results.statistics import Estimate
from game2048.lab.runs.simulation import simulate
from game2048.lab.strategy.player import RecipePlayer
from game2048.lab.strategy.study import study

__all__ = [
    "Comparison",
    "Estimate",
    "Player",
    "PlayerError",
    "RecipePlayer",
    "Results",
    "batched",
    "compare",
    "make_player",
    "simulate",
    "study",
]
