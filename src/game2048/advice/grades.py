"""Every threshold of Hint's reasons and of Review, as plain data that the browser reads too.

A move's *loss* is the rise in the square root of the risk, beside the best move. Its *cost* is the
rise in the fourth root, which weighs a slip on a healthy board more. See docs/review.md.
"""

# Directions within this cost of the best hardly differ.
ABOUT_AS_GOOD = 0.015
# A risk below this is "almost none", and no move with it is worse than another.
NO_RISK = 0.0001
# The cost from which a move that is no mistake can still be a key moment.
SLIP = 0.03
MISTAKE = 0.015
BLUNDER = 0.1
# Solved values that differ by no more than this are equal, but for rounding.
EQUAL = 0.00001
# Below this risk the new tile hardly matters, and its luck is not worked out.
LUCK_RISK = 0.002
# With a lower value than this, every direction loses.
HOPELESS = 0.05
# In a puzzle, every move but the best costs at least this.
CLEAR_LEAD = 0.03

REVIEWED_SIZES = ("4x4", "2x4", "3x3", "3x4")
KEY_MOMENTS = 5
# A player whose lapses beat the recipe's move more often than this has another style that works.
SOUND = 0.65
# How many boards show a habit, and the last moves of a game, which are too late to show one.
EXAMPLES = 3
ENDING = 20
# A solved move ranks among them by its cost, and this many times the chance that it gave away.
SOLVED_WEIGHT = 4
# Key moments are more moves apart than this.
SAME_SLIP = 10

# A board is healthy at the median risk of the game's last moves, held within these bounds.
RECENT_MOVES = 200
HEALTHY_RISK = (0.04, 0.3)
# How far before and after the last healthy board the turning point is looked for.
TURNING_REACH = 15
# Estimated risk wavers, so a slip made at this multiple of the healthy risk can be the one.
TURNING_MARGIN = 1.25

# How many new tiles ahead a jam is worked out, and how many moves of a line are shown.
JAM_WITHIN = 4
LINE_MOVES = 5
# The winning tile over the least tile for which a corner or an edge matters: 512 and 128 on 4×4.
CORNER_SHARE = 4
EDGE_SHARE = 16
# What a feature of the board weighs as a cause: a base, and more for each rank of its tile.
WEIGHTS = {
    "corner": (1.2, 0.0),
    "edge": (0.0, 0.07),
    "chain": (0.0, 0.07),
    "pair": (0.0, 0.09),
    "merge": (0.0, 0.1),
}
JAM_WEIGHT = 2.0
# A jam less likely than this weighs less, since a player would hardly fear it.
FEARED_JAM = 0.1
# A broken rule of the recipe: one that takes a second slide to see, and one that does not.
LAPSE_WEIGHTS = (0.1, 0.7)
ROOM_WEIGHT = 0.7
# The most free cells of a board that is called crowded.
CROWDED = 4
# A cause that weighs less than this is not worth a sentence.
LEAST_WEIGHT = 0.06
