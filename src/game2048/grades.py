"""Grade thresholds and the wording of reasons, as plain data that the browser reads too.

A move's loss is the share of the best move's value that it gives up, before any tile appears.
"""

BEST = 0.002
ABOUT_AS_GOOD = 0.03
MISTAKE = 0.10
BLUNDER = 0.25

KEY_MOMENTS = 5
# Flags this few moves apart come from one slip.
SAME_SLIP = 10

# Up to 256, corners hardly matter; below these, a tile is not worth a sentence.
CORNER_FROM = 512
CHAIN_FROM = 64
NOTABLE_FROM = 16

REASONS = {
    "any_ends": "Any new tile now ends the game.",
    "two_ends": "A new 2 now ends the game, and nine in ten new tiles are 2s.",
    "four_ends": "A new 4 now ends the game, and one in ten new tiles is a 4.",
    "corner": "This pulls your {tile} out of its corner.",
    "edge": "This pushes your {tile} off the edge, into the middle.",
    "merge": "This passes up merging two {tile}s, and moves them apart.",
    "chain": "This splits your {tile} from the {half} beside it.",
    "stranded": "This walls in a small tile, the {tile}, among much larger ones.",
    "pair": "This misses the chance to bring two {tile}s together.",
    "room": "This leaves less room: {empty} free, where {best} leaves {more}.",
    "to_corner": "This misses the chance to put your {tile} in a corner.",
    "to_edge": "This leaves your {tile} in the middle, when it could reach an edge.",
    "none": "Moving {best} was better.",
}
