"""How hard the solver thinks, as plain data that the engine and the browser both read."""

MAX_DEPTH = 6

# The default: deep where the danger is, within a budget of nodes, so answers are repeatable.
ADAPTIVE = {"depth": 16, "threshold": 0.0003, "budget": 300_000, "ceiling": 14}
# A chosen depth searches every line. The budget is a guard for memory only.
FIXED = {"threshold": 0.0, "budget": 2_000_000, "ceiling": 14}
