"""Players, simulation, the exam and the strategy study. See docs/lab.md and docs/exam.md."""

from game2048.lab.exams.lines import read_answers, write_answers, write_positions
from game2048.lab.exams.marks import Marks, MarksComparison
from game2048.lab.exams.sitting import exam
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
    "Marks",
    "MarksComparison",
    "Player",
    "PlayerError",
    "RecipePlayer",
    "Results",
    "batched",
    "compare",
    "exam",
    "make_player",
    "read_answers",
    "simulate",
    "study",
    "write_answers",
    "write_positions",
]
