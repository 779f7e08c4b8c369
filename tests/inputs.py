"""Good and bad text for the readers. Python's tests and the twins' tests share them."""

import json
import random

from helpers import random_game

from game2048 import records

CODE = "1200003000000b01"
SAME_BOARD = [
    "2 4 0 0 / 0 0 8 0 / 0 0 0 0 / 0 2048 0 2",
    "2 4 . .;. . 8 .;. . . .;. 2048 . 2;",
    "\ufeff2,4,,\r\n,,8,\r\n,,,\r\n,2048,,2\r\n",
    "2\t4\t\t\n\t\t8\t\n\t\t\t\n\t2048\t\t2",
    "2;4;;\n;;8;\n;;;\n;2048;;2",
    "  2    4 - -\n\n- - 8 -\n- - - -\n-\u00a02048 - 2  \n",
    '"2","4","0","0"\n"0","0","8","0"\n"0","0","0","0"\n"0","2048","0","2"',
    "2, 4, 0, 0,\n0, 0, 8, 0,\n0, 0, 0, 0,\n0, 2048.0, 0, 2",
    "2 4 0 0 0 0 8 0 0 0 0 0 0 2048 0 2",
    "[[2,4,0,0],[0,0,8,null],[0,0,0,0],[0,2048,0,2]]",
    "[2,4,0,0,0,0,8,0,0,0,0,0,0,2048,0,2]",
    f" {CODE.upper()}\n",
]
BAD_BOARDS = {
    "": "blank",
    "2 4 0 0 / 0 0 0 / 0 0 0 0 / 0 0 0 0": "row 2: expected 4 cells, found 3",
    "2 4 0 0 / 0 0 0 0 / 0 0 0 0": "expected 4 rows, found 3",
    "0 0 0 0 / 0 0 0 0 / 0 3 0 0 / 0 0 0 0": "row 3: 3 is not a tile",
    "0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 1 0 0": "row 4: 1 is not a tile",
    "-2 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0": "row 1: '-2' is not a tile",
    "<b> 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0": "row 1: '<b>' is not a tile",
    "4294967298 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0": "row 1: 4294967298 is not a tile",
    "262144 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0": "row 1: 262144 is not a tile",
    "hh00000000000000": "add up to 262144",
    "00000z0000000000": "row 2: 'z' is not a code digit",
    "2\x1f0 0 0": "control characters",
    "[[2,4": "not valid JSON",
    "[[true,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]": "row 1: 'true' is not a tile",
    "[" * 1500: "expected 4 rows",
    "2 " * 5000: "too long",
}


def record(**changes):
    fields = json.loads(records.dumps(random_game(1, 0)))
    return json.dumps(fields | {"start": "1100000000000000"} | changes)


BAD_GAMES = {
    "{": "not valid JSON",
    "null": "neither a game record nor",
    "{}": "not a record of this game",
    record(version=3): "version 3, from a newer",
    record(start="110000000000000"): '"start" is missing or not valid',
    record(start="0" * 16): "at least one tile",
    record(seed="7"): '"seed" is missing or not valid',
    record(hints=True): '"hints" is missing or not valid',
    record(date="2026-02-30T00:00:00Z"): '"date" is missing or not valid',
    record(moves="F"): "move 1: up moves nothing",
    record(moves="w"): "move 1: its new tile cannot appear, as row 1, column 1 is not empty",
    record(moves="x!"): "move 2: that character is not a move",
    record(moves="x", undone="*"): "move 2: that character is not a move",
    record(moves="A" * 200_001): "over 200,000 moves",
    "{" + " " * 2**23: "over 8 MB",
    "6x6-1_00000g": "6x6 replay",
    "4x4-1_000": "lacks its two opening tiles",
    "4x4-1_000000": "same cell",
    "4x4-1_00000g00": "move 1: the replay is cut short",
    "4x4-1_00000g0!0": "move 1: that character is not in",
    "4x4-1_00000g00w": "move 1: up moves nothing",
}


def mutations(samples, count, seed=0):
    """Damaged copies of good inputs, as bytes."""
    luck = random.Random(seed)
    pieces = [b"[", b"{", b'"', b"null", b"-1", b"1e999", b"9" * 40, b"\0", b"\xff", b"*", b"/"]
    for _ in range(count):
        data = bytearray(luck.choice(samples))
        for _ in range(luck.randint(1, 3)):
            at = luck.randrange(len(data) + 1)
            new = luck.choice([b"", luck.choice(pieces), luck.randbytes(1), data[at // 2 : at][:9]])
            data[at : at + luck.choice([0, 1, 1, 3, 20])] = new
        yield bytes(data)


BOMBS = [
    b'{"a":' * 200_000,
    b'{"format":"game2048-backup","version":1,"games":' + b"[" * 10**5 + b"]" * 10**5 + b"}",
    b'{"format":"game2048","version":' + b"9" * 10**5 + b"}",
    b"4x4-1_" + b"0" * 10**6,
    b"1" * 10**6,
]
