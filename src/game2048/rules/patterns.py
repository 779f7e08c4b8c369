"""How people write boards, as data that `notation.py` and `notation.js` both follow.

Each pattern means the same in Python and JavaScript: ASCII classes, either case, and `^` and `$`
at every line.
"""

MAX_LENGTH = 8000
_long_tiles = [2**rank for rank in range(10, 27)]
_last_digits = "|".join(str(tile)[-3:] for tile in _long_tiles if tile < 10**6)

# People shorten 65536 to 64k, 65k or 66k.
SHORT_TILES = {
    f"{count}{letter}": tile
    for letter, power in (("k", 1), ("m", 2))
    for tile in _long_tiles
    if tile > 1000**power
    for count in (tile // 1024**power, tile // 1000**power, round(tile / 1000**power))
}
# An empty cell, or a number, which may be marked as new or written as 2.0 or 2.048e+03.
CELL = (
    r"^(?:[-._·•–—xo]*|none|null|nil|nan|undefined|empty"
    r"|[*+>!^@~•→]? *(\d{1,15}(?:\.\d*)?(?:e\+?\d\d?)?[km]?)[*!]?)$"
)
# Row and column numbers. Each has a 1, which is no tile.
COUNTING = [
    " ".join(digits[:count][::way])
    for digits in ("01234", "12345")
    for count in range(2, 6)
    for way in (1, -1)
]
RULE = r"^[ \t]*(?:(?=.*[-=_+:*#~]{2})[-=_+:*#~| \t]+|\|?(?:-\|)+-? *)$"
BLANK_HEADER = r"^[| ]+\n[| :]*-"
UNDERSCORED_ROW = r"^(?=.*\d).*\|[^\s|]?_(?:_|[^\s|]?\d)|\d_+\|"
UNBOXED_ROW = r"^ *[^|\s].*\|.*\|"
BOX = r"^ *\|(.*)\|.*"
LINK = r"(?:[#&]board=|2048verse\.com/p/)(\w+)"
STATED_SIZE = r'\bsize="?(\dx\d)'
# A packed board may lack its leading zeros, but not among words: that may be an address.
PACKED = r"(?:(?:^|[:=])\s*0x|\b0x(?=[0-9a-f]{16}))([0-9a-f]+)[ul]*\b"

# What cannot be seen: a terminal's colours, and odd spaces.
INVISIBLE = (
    (r"\x1b\[[0-9;]*m|[\ufeff\u200b\ufe0f]", ""),
    (r"[\v\f\u1680\u2028\u2029\ufffd]", " "),
)
REFUSALS = (
    (r"[\x00-\x08\x0e-\x1f\x7f-\x9f]", "that has control characters in it, so it is not a board"),
    (
        r'^ *(?:\dx\d-[^_\s]*_|replay[_:]\s*\S)|"format": *"game2048',
        "that is a whole game, not a board: import or review it",
    ),
)
# Replaced in this order, to leave rows between line breaks and slashes.
DECORATION = (
    (r"(?:\\r)?\\n|\r\n?|<br ?/?>", "\n"),
    (r"[│┃║┆┊╎¦]", "|"),
    (r"[─-▟]", "+"),
    (r'[□■▫▪◻◼◽◾⬜⬛☐∅]|(?<![^\s\[/;])""+(?![^\s\]/;])|\[ *\]', " . "),
    # Quotes, bold type, and the names of calls.
    (r"""["'`]|\*\*|\bArray\(\d\)|\b[a-z][\w.]*(?=\()""", ""),
    # A frame of stars or hashes.
    (r"^ *([#*]) (.*\|.*)\1 *$", r"|\2|"),
    (r"(?<!\S)[#*](?!\S)(?!.*\|)", "|"),
    # One cell in brackets of its own.
    (r"[\[(] *([\w.*·•-]+) *[\])]", r" \1 "),
    # A long list is wrapped over lines.
    (r"\n(?=[^\[\]]*\])", " "),
    # No tile ends in three digits that are a tile too, so 1,024 is never two cells.
    (rf"\b(\d{{1,3}})[,. ]({_last_digits})\b", r"\1\2"),
    (r"[\[({]|[\])}] *[,;]?", " / "),
)
# What may stand between rows, and between cells. A slash with no space may be a cell's own: n/a.
SEPARATORS = [
    (slash + "".join(f"|[{other}]" for other in ";|," if other not in between), between)
    for slash in (r"(?<!\w)/+|/+(?!\w)", "/")
    for between in (r"\s", r"\t", ",", ";", "[|]")
]
