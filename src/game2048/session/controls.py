"""The key map, as plain data. The browser, the terminal and the rules page all read it."""

from typing import NamedTuple


class Control(NamedTuple):
    label: str
    letter: str
    """Goes by the character typed."""
    place: str = ""
    """Goes by where this letter is on a QWERTY keyboard, and wins any clash."""
    arrow: str = ""


CONTROLS = {
    "up": Control("Up", "k", "w", "↑"),
    "right": Control("Right", "l", "d", "→"),
    "down": Control("Down", "j", "s", "↓"),
    "left": Control("Left", "h", "a", "←"),
    "new": Control("New game", "r"),
    "undo": Control("Undo", "u"),
    "hint": Control("Hint", "t"),
    "autoplay": Control("Autoplay", "p"),
}
