"""Good and bad text for the readers. Python's tests and the twins' tests share them."""

import json
import random

import numpy as np
from helpers import random_game

from game2048 import Board, Size, records

CODE = "1200003000000b01"
ROWS = [[2, 4, 0, 0], [0, 0, 8, 0], [0, 0, 0, 0], [0, 2048, 0, 2]]
FLAT = [tile for row in ROWS for tile in row]


def drawn(line, empty="0", between="\n", rows=ROWS):
    """`line` has a {} for each cell, and may name the row's number as {n}."""
    cells = ([tile or empty for tile in row] for row in rows)
    return between.join(line.format(*row, n=n) for n, row in enumerate(cells, 1))


def ruled(line, rule, empty=""):
    return f"{rule}\n" + drawn(line, empty, f"\n{rule}\n") + f"\n{rule}"


def original_save(rows):
    cells = [
        [{"position": {"x": x, "y": y}, "value": it} if it else None for y, it in enumerate(column)]
        for x, column in enumerate(zip(*rows, strict=True))
    ]
    return json.dumps({"grid": {"size": len(rows), "cells": cells}, "score": 20480, "over": False})


PLAIN, PIPED = drawn("{} {} {} {}"), "| {:>4} | {:>4} | {:>4} | {:>4} |"
GAP = "|      " * 4 + "|"
SAME_BOARD = [
    "2 4 0 0 / 0 0 8 0 / 0 0 0 0 / 0 2048 0 2",
    "2 4 . .;. . 8 .;. . . .;. 2048 . 2;",
    "\ufeff2,4,,\r\n,,8,\r\n,,,\r\n,2048,,2\r\n",
    "2\t4\t\t\n\t\t8\t\n\t\t\t\n\t2048\t\t2",
    "2;4;;\n;;8;\n;;;\n;2048;;2",
    "//2 4 0 0\n0 0 8 0\n0 0 0 0\n0 2048 0 2//",
    '"2" "4" "" """ / "" "" "8" "" / "" "" "" "" / "" "2048" "" "2"',
    "  2    4 - -\n\n- - 8 -\n- - - -\n-\u00a02048 - 2  \n",
    '"2","4","0","0"\n"0","0","8","0"\n"0","0","0","0"\n"0","2048","0","2"',
    "2, 4, 0, 0,\n0, 0, 8, 0,\n0, 0, 0, 0,\n0, 2048.0, 0, 2",
    ",".join(str(tile or "") for tile in FLAT),
    "2 4 0 0 0 0 8 0 0 0 0 0 0 2048 0 2",
    "[[2,4,0,0],[0,0,8,null],[0,0,0,0],[0,2048,0,2]]",
    "[2,4,0,0,0,0,8,0,0,0,0,0,0,2048,0,2]",
    f" {CODE.upper()}\n",
    # As programs print it.
    str(Board.parse(CODE)),
    repr(Board.parse(CODE)),
    str(Board.parse(CODE).rows),
    str(np.array(ROWS)),
    str(np.array(FLAT)),
    str(np.array(ROWS, float)),
    repr(np.array(ROWS, np.int32)),
    repr(list(np.array(ROWS))),
    repr([list(row) for row in np.array(ROWS)]),
    json.dumps(ROWS, indent=2),
    json.dumps({"score": 128, "board": ROWS, "moves": 12, "size": 4}),
    json.dumps(PLAIN),
    drawn("[{}, {}, {}, {}]", "None"),
    drawn("['{}', '{}', '{}', '{}']", ""),
    drawn('["{}" "{}" "{}" "{}"]', ""),
    drawn('"{}" "{}" "{}" "{}"', "", "/"),
    drawn("[{:>4}][{:>4}][{:>4}][{:>4}]", ""),
    drawn("{:.18e} {:.18e} {:.18e} {:.18e}", 0),
    drawn("{}\t{}\t{}\t{}\t"),
    "int grid[4][4] = {" + drawn("{{{}, {}, {}, {}}}", between=",\n") + "};",
    "A = [" + drawn("{} {} {} {}", between="; ") + "]",
    "\n".join(map(str, FLAT)),
    ",\n".join(map(str, FLAT)),
    drawn("{} {} {} {}", between=" | "),
    drawn("{} {} {} {}", between=", "),
    drawn("\x1b[1;33m{}\x1b[0m {} {} {}"),
    f"tf.Tensor(\n{np.array(ROWS)}, shape=(4, 4), dtype=int32)",
    "(4) [Array(4), Array(4), Array(4), Array(4)]\n" + drawn("{n}: (4) [{}, {}, {}, {}]"),
    # Tables.
    ruled("# {} # {} # {} # {} #", "#" * 20, " "),
    "**********\n" + drawn("* {} {} {} {} *") + "\n**********",
    ruled(PIPED, "+------+------+------+------+"),
    ruled(f"{GAP}\n{PIPED}\n{GAP}", "-" * 29),
    ruled(PIPED.replace("|", "│"), "├──────┼──────┼──────┼──────┤", "·"),
    ruled("{:>4} | {:>4} | {:>4} | {:>4}", "-----+------+------+-----"),
    drawn("|{} {} {} {}|  Score: {n}", "."),
    drawn(PIPED, "").replace("\n", "\n|---|---|---|---|\n", 1),
    f"{GAP}\n|:-:|:-:|:-:|:-:|\n" + drawn(PIPED, "").replace("2048", "**2048**"),
    "| A | B | C | D |\n|-|-|-|-|\n" + drawn(PIPED, "_"),
    "   1 2 3 4\n" + drawn("{n}  {} {} {} {}"),
    ",1,2,3,4\n" + drawn("{n},{},{},{},{}", ""),
    "My board,,,\n,,,\n" + drawn("{},{},{},{}", "") + "\n,,,\nScore,20480,,",
    "Export,,,\n,,,\na,b,c,d\n" + drawn("{},{},{},{}", ""),
    "sep=;\n" + drawn("{};{};{};{}", ""),
    drawn("|{:_>4}|{:_>4}|{:_>4}|{:_>4}|", ""),
    drawn("|{:_>4}|{:_>4}|{:_>4}|{:_>4}|", "").replace("_8", "*8"),
    " ___________________\n" + drawn("|{:_^4}|{:_^4}|{:_^4}|{:_^4}|", "").replace("_8", ">8"),
    drawn("|{:_>4}|{:_>4}|{:_>4}|{:_>4}|", "").replace("___8", "*__8"),
    ruled(PIPED, "|______|______|______|______|"),
    # Other marks for empty, a marked new tile, and exponents.
    drawn("{} {} {} {}", "x"),
    drawn("{},{},{},{}", "X"),
    drawn("{} {} {} {}", "⬜"),
    drawn("{} {}{}{}", "⬛\ufe0f"),
    PLAIN.replace("8 0", "8* 0"),
    "1 2 0 0 / 0 0 3 0 / 0 0 0 0 / 0 11 0 1",
    str(np.log2(np.maximum(ROWS, 1))),
    # In a message.
    f"It hangs on move 12 of 30 (2026/12/25):\n```text\n{PLAIN}\n```\nScore: 2048, best: 4096",
    f"2048\n====\n{PLAIN}\n<Board at 0x7f0935d29da0>",
    'Why does game2048 hint "' + drawn("{} {} {} {}", between=" / ") + '" say left?',
    drawn("{} {} {} {}", between="<br>"),
    drawn("{} {} {} {}/"),
    drawn("Row {n}: {} {} {} {}"),
    drawn("> {} {} {} {}"),
    drawn("- [{}, {}, {}, {}]"),
    drawn("[INFO] 12:00:0{n} board[{n}] = [{}, {}, {}, {}]"),
    PLAIN.replace("2048", "2K"),
    PLAIN.replace("2048", "2,048"),
    drawn('{},"{}",{},{}').replace("2048", "2,048"),
    PLAIN.replace("8", "\uff18"),
    # Codes, links and saves.
    f'board: "{CODE}"',
    f"0x{CODE}ULL",
    f"It fails on 0x{CODE}.",
    f"Look: https://example.org:2048/2048/#board={CODE}",
    f"https://2048verse.com/p/{CODE}",
    original_save(ROWS),
    json.dumps(original_save(ROWS)),
]
BAD_BOARDS = {
    "": "blank",
    "2 4 0 0 / 0 0 0 / 0 0 0 0 / 0 0 0 0": "row 2: expected 4 cells, found 3",
    "2 4 0 0 / 0 0 0 0 / 0 0 0 0": "expected 4 rows, found 3",
    "0 0 0 0 / 0 0 0 0 / 0 3 0 0 / 0 0 0 0": "row 3: 3 is not a tile",
    "0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 32 1 0 0": "row 4: 1 is not a tile",
    "-2 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0": "row 1: '-2' is not a tile",
    "<b> 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0": "row 1: '<b>' is not a tile",
    "4294967298 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0": "row 1: 4294967298 is not a tile",
    "262144 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0": "row 1: 262144 is not a tile",
    "hh00000000000000": "add up to 262144",
    "00000z0000000000": "row 2: 'z' is not a code digit",
    "2\x1f0 0 0": "control characters",
    json.dumps(ROWS)[:-2]: "cut short",
    "[[true,0,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]": "row 1: 'true' is not a tile",
    "[" * 1500: "cut short",
    "hello": "no board in that",
    "<Board at 0x7f0935d29da0>": "no board in that",
    "3x3-1_¾ü0¾ûg¾úiä0x9Ë3z": "a whole game",
    f'{{"format": "game2048", "version": 1, "start": "{CODE}"}}': "a whole game",
    f"{PLAIN}\n\nbecomes\n\n{PLAIN}": "more than one board",
    json.dumps([FLAT, FLAT]): "more than one board",
    f"{CODE} or 1{CODE[:-1]}": "more than one board",
    f"{PLAIN}\n#board=1{CODE[:-1]}": "more than one board",
    f"{PLAIN}\n2 2 2 2": "expected 4 rows, found 5",
    PLAIN.replace("2048", "12"): "row 4: 12 is not a tile",
    PLAIN.replace("2048", "3k"): "row 4: '3k' is not a tile",
    PLAIN.replace("2048", "2.5"): "row 4: '2.5' is not a tile",
    PLAIN.replace("0 0 8 0", "a b c d"): "row 2: 'a' is not a tile",
    drawn(PIPED, "").replace("|    8 ", ""): "row 2: expected 4 cells, found 3",
    "two,4,,\n,,8,\n,,,\n,2,,2": "row 1: 'two' is not a tile",
    "2,4,,\n,,n/a,\n,,,\n,2,,2": "row 2: 'n/a' is not a tile",
    PLAIN.replace("2 4", "2/4 4"): "row 1: '2/4' is not a tile",
    drawn("{} {} {} {}", "?"): "row 1: '?' is not a tile",
    "|2|4|0|\n" * 4: "row 1: expected 4 cells, found 3",
    "2,,,\n,,,\n,4,,\n,,8,\n,,,2": "expected 4 rows, found 5",
    json.dumps([FLAT[:5], FLAT[5:8], *ROWS[2:]], indent=1): "row 1: expected 4 cells, found 5",
    "\n".join(map(str, FLAT[1:])): "expected 16 cells, found 15",
    "2 0 0 / 0 0 0 / 0 0 4": "for a 3x3 board, choose that size",
    f"#board={CODE[:12]}": "code has 16 characters",
    f"0x{CODE}0": "code has 16 characters",
    original_save(ROWS)[:-60]: "cut short",
    "2 " * 5000: "too long",
}


def spellings(position):
    """Some of the same ways, for a board of any size."""
    rows, columns = position.rows, position.size.columns
    yield from (str(position), str(rows), position.code, str(np.array(rows)), original_save(rows))
    yield "\n".join(map(str, position.tiles))
    yield ",".join(str(tile or "") for tile in position.tiles)
    for separator in (",", ";", "\t"):
        yield drawn(separator.join(["{}"] * columns), "", rows=rows)
    yield drawn("|{:>5}" * columns + "|", "", "\n+-----+\n", rows)
    yield " ".join("12345"[:columns]) + drawn("\n{n}" + " {}" * columns, between="", rows=rows)


def record(**changes):
    fields = json.loads(records.dumps(random_game(1, 0)))
    return json.dumps(fields | {"start": "1100000000000000"} | changes)


SAME_DATE = [
    "2026-03-01T00:00:00.999Z",
    "2026-03-01T05:30:00+05:30",
    "2026-02-28T19:00:00.123456-0500",
    "2026-03-01 01:00:00+01",
    "2026-03-01T00:00",
    "2026-03-01",
]
GAMES = [random_game(1, 20), *(random_game(2, 12, size=size, timed=True) for size in Size)]
# In the older format: 2s in the first two cells, then right and a 4 in row 3, column 2.
OLD_REPLAY = "replay_ $V"
REPLAYS = [
    OLD_REPLAY.encode(),
    *(
        records.dumps_verse(game).encode(encoding)
        for game in GAMES
        for encoding in ("utf-8", "latin-1", "utf-16")
    ),
]
BAD_GAMES = {
    " \n": "that is empty",
    "{": "not valid JSON",
    "null": "neither a game record nor",
    "{}": "not a record of this game",
    record(version=3): "version 3, from a newer",
    record(start="110000000000000"): '"start" is missing or not valid',
    record(start="0" * 16): "at least one tile",
    record(seed="7"): '"seed" is missing or not valid',
    record(hints=True): '"hints" is missing or not valid',
    record(date="2026-02-30T00:00:00Z"): '"date" is missing or not valid',
    original_save(ROWS): "not a record of this game",
    "[1, 2]": "not a record of this game",
    record(id="../x"): '"id" is missing or not valid',
    record(size="6x6"): '"size" is missing or not valid',
    record(size="3x3"): '"start" is missing or not valid',
    record(day="2026-13-01"): '"day" is missing or not valid',
    record(date="01/02/2026"): '"date" is missing or not valid',
    record(date="9999-12-31T23:59:59-01:00"): '"date" is missing or not valid',
    record(moves="x", times="BB"): "not one time for each move",
    record(moves="x", times="ggggggB"): "not one time for each move",
    record(moves="+x"): "move 1: its new tile cannot appear, as there is no cell 17",
    record(note=json.loads("[" * 99 + "]" * 99)): "nested too deeply",
    record(size="5x5", start="1" + "0" * 24, undone="A" * 1_000_001): "over 1,000,000 moves",
    record(moves="F"): "move 1: up moves nothing",
    record(moves="w"): "move 1: its new tile cannot appear, as row 1, column 1 is not empty",
    record(moves="x!"): "move 2: that character is not a move",
    record(moves="x", undone="*"): "move 2: that character is not a move",
    record(moves="A" * 200_001): "over 200,000 moves",
    "{" + " " * 2**23: "over 8 MB",
    "6x6-1_00000g": "6x6 replay",
    "4x4-1": "begins like 4x4-1_",
    "3x3-1_00000M": "opening tile 2: the new tile is not a 2 or a 4 on the board",
    "replay_ $€": "move 1: that character is not in",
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
    b"4x4-1_a" + "\u0301\u0323".encode() * 10**5,
]
