"""The recipe: five rules that win, from any corner, and how well a player keeps them.

Nothing here searches or loads Numba. See docs/strategy.md.
"""

from game2048.strategy.habits import Habit, Tally, habit_of, tally
from game2048.strategy.home import HOMES, Home, home_of, recent_home
from game2048.strategy.lapses import Lapse, lapse_beside, lapse_of
from game2048.strategy.recipe import PRIORITY, allowed, crossed_out
from game2048.strategy.words import RULES

__all__ = [
    "HOMES",
    "PRIORITY",
    "RULES",
    "Habit",
    "Home",
    "Lapse",
    "Tally",
    "allowed",
    "crossed_out",
    "habit_of",
    "home_of",
    "lapse_beside",
    "lapse_of",
    "recent_home",
    "tally",
]
