"""How hard the solver thinks, as plain data that the engine and the browser both read."""

MAX_DEPTH = 6
# The fewest leave room for a second move on any board.
FEWEST_NODES, MOST_NODES = 1000, 2_000_000

# The default: deep where the danger is, within a budget of nodes, so answers are repeatable.
ADAPTIVE = {
    "depth": 16,
    "threshold": 0.002,
    "effort": 900_000,
    "budget": 200_000,
    "trust": 128,
    "adrift": -128,
    "solves": True,
}
# Every board is dangerous there, and few lines branch.
SMALL_BOARDS = {
    size: {"effort": effort, "trust": 0, "adrift": 0}
    for size, effort in (("2x4", 60_000), ("3x3", 60_000), ("3x4", 400_000))
}
# A chosen depth searches every line. The budget is a guard for memory only.
FIXED = {
    "threshold": 0.0,
    "effort": 0,
    "budget": MOST_NODES,
    "trust": 0,
    "adrift": 0,
    "solves": False,
}
