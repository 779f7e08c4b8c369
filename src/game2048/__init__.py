"""The 2048 puzzle: its rules, a solver, a strategy lab and a browser game."""

from game2048 import records
from game2048.rules.board import Board, Direction
from game2048.rules.game import Game, Milestone, Turn
from game2048.rules.size import BoardError, Size
from game2048.rules.spawn import Spawn

__version__ = "2.0.0"
__all__ = [
    "Board",
    "BoardError",
    "Direction",
    "Game",
    "Milestone",
    "Size",
    "Spawn",
    "Turn",
    "records",
]
