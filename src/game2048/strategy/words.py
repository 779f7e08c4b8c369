"""The five rules in words, in the order in which they are taught. The browser reads this too.

A name in braces is one of a `Home`'s words, or a count. Boards have home at the bottom left.
"""

from typing import Any

# An `example` has a board's code, and for the right and the wrong move: the slide and perhaps the
# one imagined after it, what comes of it, and the cells that show it.
RULES: dict[str, dict[str, Any]] = {
    "home": {
        "title": "Stay home",
        "gist": "Keep your largest tile in the {corner} corner, and avoid {up}.",
        "detail": "Play a move, other than {up}, that leaves your largest tile in the {corner} "
        "corner. If none does, all four are open.",
        "example": {
            "board": "0000000012007442",
            "right": [["left"], "the 128 stays", [12]],
            "wrong": [["right"], "the 128 is out", [13]],
        },
    },
    "snake": {
        "title": "Feed the snake",
        "gist": "Fill your {edge} from the corner, largest first, and then wind back.",
        "detail": "Picture each move that stays home, alone or followed by {left}, {down} or "
        "{right} with no new tile. Play just the first slide towards the best snake, and look "
        "again.",
        "example": {
            "board": "0000010041007642",
            "right": [["right", "down"], "a 32 here", [14]],
            "wrong": [["down", "right"], "still a 16", [14]],
        },
    },
    "now": {
        "title": "Don't wait",
        "gist": "Grow the snake now if you can, not later.",
        "detail": "If two moves lead to the same best snake, play the one that is better "
        "at once, before a new tile can spoil it.",
        "example": {
            "board": "0000200000007533",
            "right": [["left"], "a 16 now", [14]],
            "wrong": [["down"], "a 16 only later", [14, 15]],
        },
    },
    "gap": {
        "title": "Mind the gap",
        "gist": "Never leave just one hole among your tiles: a new tile there can force {up}.",
        "detail": "Count the free cells from your {edge} out to the last line that has a tile. "
        "Never leave just one, even to feed the snake.",
        "example": {
            "board": "0000200021437653",
            "right": [["right"], "room to move", [4, 5, 6]],
            "wrong": [["down"], "a trap", [11]],
        },
    },
    "alive": {
        "title": "Stay alive",
        "gist": "With one cell left, see that a new tile there still leaves a merge.",
        "detail": "When a move would leave only one free cell, see whether a 2 or a 4 there would "
        "end the game, and take the least risk: nine new tiles in ten are 2s.",
        "example": {
            "board": "3411254343658754",
            "right": [["right"], "16s to merge", [2, 6]],
            "wrong": [["left"], "a 2 here ends it", [3]],
        },
    },
}
# The parts of each rule that a player can see, easiest first: how Review counts each.
STEPS = {
    "leave": "Your largest tile left its corner {times} when it could have stayed.",
    "return": "You could have brought your largest tile home {times}, and did not.",
    "lift": "You pressed {up} {times} when you did not have to.",
    "fill": "You left a hole in your {edge} {times} when you could have filled it.",
    "grow": "You passed up a larger tile for your {edge} {times}.",
    "wind": "Past your {edge}, you passed up a larger tile for the snake {times}.",
    "wait": "You put off growing the snake {times}.",
    "trap": "You left just one hole {times} when you did not have to.",
    "gamble": "You let one new tile decide the game {times} when there was a safer move.",
}
HABIT_PHRASES = {
    "adrift": "Your largest tile was in a corner on only {percent}% of your moves.",
    "pooled": "You broke the rule {pooled} times in your last {games} games.",
    "1": "once",
    "2": "twice",
}
