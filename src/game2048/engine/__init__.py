"""The compiled core: the solver, its networks and their training. See docs/solver.md."""

from game2048.engine._arrays import Afterstates, afterstates
from game2048.engine.analysis import Analysis, Limit, Step
from game2048.engine.network import Network, NetworkError
from game2048.engine.solver import Solver
from game2048.engine.training import Recipe, Trainer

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
