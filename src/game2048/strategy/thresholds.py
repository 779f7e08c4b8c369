"""The thresholds by which homes, lapses and habits are recognised. The browser reads them too."""

# Until there is a tile of this rank, play shows neither a home nor a habit.
FIRST_RANK = 4
# What a tile counts for in each cell of a home's edge, from the corner on.
EDGE_WEIGHTS = (8, 4, 3, 2)
# Most players build along a row, so a column has to hold this much more to be taken for the edge.
ROW_BIAS = 1.1
# Hint follows a player who changes corner within this many moves.
RECENT_BOARDS = 60

# Past the home edge, a tile below this rank is not worth a word about the snake.
SNAKE_RANK = 3
# A smaller tile that leaves its corner is soon replaced there.
GRAVE_TILE = 32

# The shares of its chances at which a broken rule is a serious habit, and a mild one. Any serious
# habit is named before a mild one.
WEAK_SHARES = {
    "home": (0.04, 0.04),
    "snake": (0.25, 0.04),
    "now": (0.25, 0.04),
    "gap": (0.25, 0.04),
    "alive": (0.25, 0.0),
}
# One lapse is no habit, unless it can end the game.
FEWEST_LAPSES = {"home": 2, "snake": 2, "now": 2, "gap": 2, "alive": 1}
# With the largest tile in a corner on less than this share of the moves, nothing else comes first.
ADRIFT = 0.4
# With it there on less than this share, the player has no corner of their own.
HOMELESS = 0.25
# How many games, with the one reviewed, are pooled when it shows no habit by itself.
POOLED_GAMES = 4
