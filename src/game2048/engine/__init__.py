"""The compiled core: the solver, its networks and their training. See docs/solver.md."""

from game2048.engine.analysis import Analysis, Limit, Step
from game2048.engine.boards.arrays import Afterstates, afterstates
from game2048.engine.network.network import Network, NetworkError
from game2048.engine.solver import Solver
from game2048.engine.training.trainer import Recipe, Trainer

__all__ = [
    "Afterstates",
    "Analysis",
    "Limit",
    "Network",
    "NetworkError",
    "Recipe",
    "Solver",
    "Step",
    "Trainer",
    "afterstates",
]
