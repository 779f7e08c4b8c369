"""Model players, tips, simulation and the strategy study. See docs/lab.md."""

from game2048.lab._comparison import Comparison, compare
from game2048.lab._function import batched
from game2048.lab._player import Player, PlayerError
from game2048.lab._players import make_player
from game2048.lab._recipe import RecipePlayer
from game2048.lab._recipe_study import recipe_study
from game2048.lab._results import Results
from game2048.lab._simulation import simulate
from game2048.lab._statistics import Estimate
from game2048.lab._study import study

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
    "recipe_study",
    "simulate",
    "study",
]
