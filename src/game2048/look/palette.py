"""Colours for the browser, the terminal and rendered frames."""

_INK, _WHITE = "#16202b", "#ffffff"

THEMES = {
    "light": {
        "page": "#f3f6f9",
        "card": _WHITE,
        "ink": _INK,
        "soft": "#526072",
        "line": "#cfd7e0",
        "frame": "#dfe5ec",
        "accent": "#0b6f6d",
        "on-accent": _WHITE,
        "bad": "#b42a4c",
    },
    "dark": {
        "page": "#11171e",
        "card": "#1d2530",
        "ink": "#e8edf3",
        "soft": "#9eabbb",
        "line": "#333f4d",
        "frame": "#1a212a",
        "accent": "#5fd3c8",
        "on-accent": "#0c1a1c",
        "bad": "#ff8fa6",
    },
}

# Tiles by rank, as (face, text).
LIGHT = (
    ("#cfd7e0", _INK),
    ("#ffffff", _INK),
    ("#d6f2e4", _INK),
    ("#96e0c0", _INK),
    ("#4cc4c0", _INK),
    ("#7dbbf5", _INK),
    ("#2b6cd0", _WHITE),
    ("#5a48c4", _WHITE),
    ("#9744b5", _WHITE),
    ("#c5376f", _WHITE),
    ("#f98f62", _INK),
    ("#ffcd3c", _INK),
    ("#1d7a48", _WHITE),
    ("#0d5a6e", _WHITE),
    ("#25337f", _WHITE),
    ("#661f58", _WHITE),
    ("#a32a18", _WHITE),
    ("#08090c", "#ffcd3c"),
    # Only 5×5 goes further. Its tiles repeat the first hues, as light on a dark face.
    ("#07301f", "#96e0c0"),
    ("#04323a", "#4cc4c0"),
    ("#0b2447", "#7dbbf5"),
    ("#241458", "#c3b8ff"),
    ("#3a0d47", "#e6aef7"),
    ("#480a23", "#ffa3c4"),
    ("#451a05", "#f98f62"),
    ("#3a3000", "#ffe680"),
    ("#2b2b2b", _WHITE),
)
# The commonest tiles would glare on a dark page.
_DIMMED = (("#252e39", _WHITE), ("#4a5767", _WHITE), ("#3f7568", _WHITE))
# 512 is redder here, or to someone with protanopia it would look like the dimmed 2.
DARK = (*_DIMMED, *LIGHT[3:9], ("#cf2f55", _WHITE), *LIGHT[10:])
