"""Check a sentence of advice against the board. It reads the English, and shares no code with it.

A grid is a tuple of rows of face values, and a cell is a (row, column) pair.
"""

import re
from fractions import Fraction

WAYS = ("up", "right", "down", "left")
WAY = "(Up|Right|Down|Left)"
ODDS = r"\((\d+ in [\d,]+|almost \w+)\)"
NEW_TILE = r"((?:any new tile|a new (?:tile|2|4))(?: here)?(?: \([^)]+\))?)"


def slide(grid, way):
    """The grid after a slide, and the tiles that merged."""
    is_vertical, is_back = way.lower() in ("up", "down"), way.lower() in ("right", "down")
    lines, merged = [], []
    for line in zip(*grid, strict=True) if is_vertical else grid:
        waiting, done = [it for it in (line[::-1] if is_back else line) if it], []
        while waiting:
            done.append(waiting.pop(0))
            if waiting[:1] == done[-1:]:
                merged.append(waiting.pop(0))
                done[-1] *= 2
        done += [0] * (len(line) - len(done))
        lines.append(tuple(done[::-1] if is_back else done))
    return tuple(zip(*lines, strict=True) if is_vertical else lines), merged


def cells(grid, tile):
    return [(r, c) for r, row in enumerate(grid) for c, it in enumerate(row) if it == tile]


def put(grid, cell, tile):
    return tuple(
        tuple(tile if (r, c) == cell else it for c, it in enumerate(row))
        for r, row in enumerate(grid)
    )


def moves(grid):
    return [way for way in WAYS if slide(grid, way)[0] != grid]


def spawns(grid):
    free = cells(grid, 0)
    odds = {2: Fraction(9, 10), 4: Fraction(1, 10)}
    return [(cell, tile, odds[tile] / len(free)) for cell in free for tile in odds]


def chance(grid, test):
    return sum(share * test(put(grid, cell, tile)) for cell, tile, share in spawns(grid))


def doom(grid, count):
    """The chance that a board, with its player to move, is dead within `count` more moves."""
    if not moves(grid):
        return 1
    if len(cells(grid, 0)) > count or not count:
        return 0
    slid = [slide(grid, way)[0] for way in moves(grid)]
    return min(chance(it, lambda later: doom(later, count - 1)) for it in slid)


def mergeable(grid):
    return slide(grid, "up")[1] + slide(grid, "left")[1]


def beside(grid, row, column):
    near = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    return [grid[r][c] for r, c in near if 0 <= r < len(grid) and 0 <= c < len(grid[0])]


def walled(grid):
    return sum(
        bool(tile) and min(beside(grid, r, c)) >= max(4 * tile, 16)
        for r, row in enumerate(grid)
        for c, tile in enumerate(row)
    )


def room(grid):
    return max((len(cells(slide(grid, way)[0], 0)) for way in moves(grid)), default=0)


def is_about(words, exact):
    if words.startswith("almost"):
        return exact > 0.94 if words == "almost sure" else exact < 0.001
    times, of = map(int, words.replace(",", "").split(" in "))
    return abs(times / of - exact) <= min(0.051, exact / 2)


def good_thing(clause, start):
    """A test of (grid, tiles merged so far) for what a clause says is gained, kept or spoilt."""
    tile, *other = [int(it) for it in re.findall(r"\d+", clause)] or [0]

    def near(grid):
        return [beside(grid, *cell) for cell in cells(grid, tile)]

    for pattern, test in {
        "corner": lambda grid, _: any(len(it) == 2 for it in near(grid)),
        "edge|middle": lambda grid, _: any(len(it) < 4 for it in near(grid)),
        "beside|splits": lambda grid, _: any(other[0] in it for it in near(grid)),
        "line": lambda grid, _: tile in mergeable(grid),
        "merges": lambda _, merged: tile in merged,
        "fewer|again|once": lambda grid, _: walled(grid) < walled(start),
        "wall": lambda grid, _: walled(grid) <= walled(start),
    }.items():
        if re.search(pattern, clause):
            return test
    raise AssertionError(f"unknown clause: {clause}")


class Claims:
    """`here` has the cells that the picture marks for the new tile, and `lines` the two lines."""

    def __init__(self, start, played, best, here, lines):
        self.start, self.played, self.best, self.here, self.lines = start, played, best, here, lines
        self.worse, self.better = slide(start, played), slide(start, best)

    def check(self, sentence):
        """Raise unless each part of the sentence is true."""
        sentence = sentence.replace(f"After {self.played.title()},", "THEN")
        bare = f"{self.played.title()} leaves nothing to merge, so"
        if sentence.startswith(bare):
            assert not mergeable(self.worse[0])
            sentence = sentence.replace(bare, "THEN")
        played, best = self.played.title(), self.best.title()
        forms = {
            rf"{played} pulls your (\d+) out of its corner\. {best} keeps it there\.": self.leaves,
            rf"{best} gets your largest tile into your corner, and {played} does not\.": (
                self.strays
            ),
            rf"{played} makes your largest tile outside your corner, and {best} does not\.": (
                self.outgrows
            ),
            rf"{played} slides your tiles away from your home edge\. {best} does not\.": self.lifts,
            rf"{best} feeds the snake an? (\d+) here, and {played} does not\.": self.feeds,
            rf"{best} keeps the snake's (\d+) here, and {played} does not\.": self.holds,
            rf"{best} gives the snake an? (\d+) here at once\. After {played} it has to wait\.": (
                self.feeds
            ),
            rf"{best}, then {WAY}, can feed the snake an? (\d+) here\.": self.readies,
            rf"{played} leaves just one hole among your tiles, and {best} does not\.": self.narrows,
            rf"{played} leaves just one hole, and a new (\d) there forces {WAY}\.": self.boxes,
            r"THEN a new (\d) in the last free cell ends the game\.": self.gambles,
            rf"{best} wins the game at once, and {played} does not\.": self.wins,
            rf"THEN {NEW_TILE} forces {WAY}, which (.+)\.": self.forces,
            rf"THEN {NEW_TILE} leaves no move that (.+)\.": self.corners,
            rf"THEN {NEW_TILE} lands between your two (\d+)s\.": self.blocks,
            rf"THEN {NEW_TILE} leaves a tile walled in by much larger ones\.": self.buries,
            rf"THEN {NEW_TILE} (ends the game|all but jams the board)\. (.+)": self.traps,
            rf"THEN the board can jam within (\d) moves {ODDS}\. (.+)": self.jams,
            rf"THEN the board stays crowded\. {best} leaves more to merge next\.": self.stalls,
            rf"{best} merges more tiles than {played}, and leaves more room\.": self.crowds,
            rf"{best}, then {WAY}, usually (.+)\. Starting with {played} seldom does\.": (
                self.prepares
            ),
            rf"Played out, {best} builds a (\d+) within (\d) moves, and {played} does not\.": (
                self.builds
            ),
            rf"{best} (.+), and {played} does not\.": self.misses,
            rf"{played} ((?:pulls|pushes|splits|moves|walls) [^,]+)\.": self.spoils,
        }
        for pattern, verify in forms.items():
            if found := re.fullmatch(pattern, sentence):
                return verify(*found.groups())
        raise AssertionError(f"unknown sentence: {sentence}")

    def meant(self, new_tile):
        """The boards that a phrase such as "a new 2 here (1 in 6)" stands for."""
        grid, size = self.worse[0], re.match(r"a new (\d)", new_tile)
        chosen = [
            (put(grid, cell, tile), share)
            for cell, tile, share in spawns(grid)
            if ("here" not in new_tile or cell in self.here) and (not size or size[1] == str(tile))
        ]
        odds = re.search(ODDS, new_tile)
        assert chosen and is_about(odds[1] if odds else "1 in 1", sum(it for _, it in chosen))
        return [later for later, _ in chosen]

    def marked(self, grid):
        row, column = divmod(self.lines[1].marked[0], 4)
        return grid[row][column]

    def leaves(self, tile):
        self.strays()
        assert self.marked(self.start) == self.marked(self.better[0]) == int(tile)

    def strays(self):
        (worse, _), (better, _) = self.worse, self.better
        assert self.lines[1].marked[0] in (0, 3, 12, 15)
        assert self.marked(better) == max(map(max, better))
        assert self.marked(worse) < max(map(max, worse))

    def outgrows(self):
        self.strays()
        assert self.marked(self.start) == self.marked(self.better[0])

    def lifts(self):
        row, column = divmod(self.lines[1].marked[0], 4)
        assert {"up": row == 3, "down": row == 0, "left": column == 3, "right": column == 0}[
            self.played
        ]

    def feeds(self, tile):
        assert self.marked(self.better[0]) == int(tile) > self.marked(self.worse[0])

    def holds(self, tile):
        self.feeds(tile)
        assert self.marked(self.start) == int(tile)

    def readies(self, way, tile):
        assert self.marked(slide(self.better[0], way)[0]) == int(tile)

    def narrows(self):
        def holes(grid):
            return {
                sum(it.count(0) for it in lines if any(it))
                for lines in (grid, zip(*grid, strict=True))
            }

        assert 1 in holes(self.worse[0])

    def boxes(self, tile, way):
        self.narrows()
        assert moves(put(self.worse[0], *self.here, int(tile))) == [way.lower()]

    def gambles(self, tile):
        (cell,) = cells(self.worse[0], 0)
        assert not moves(put(self.worse[0], cell, int(tile)))

    def wins(self):
        assert max(map(max, self.better[0])) > max(map(max, self.worse[0]))

    def spoils(self, clause):
        good = good_thing(clause, self.start)
        assert good(self.start, []) and good(*self.better) and not good(*self.worse)

    def misses(self, clause):
        good = good_thing(clause, self.start)
        assert not good(self.start, []) and good(*self.better) and not good(*self.worse)

    def corners(self, new_tile, clause):
        good = good_thing(clause, self.start)
        assert all(good(grid, []) for grid in self.meant(new_tile))
        self.hopeless(new_tile, clause)

    def hopeless(self, new_tile, clause):
        good, pair = good_thing(clause, self.start), re.search(r"(\d+)s\b", clause)
        for grid in self.meant(new_tile):
            assert moves(grid) and not any(good(*slide(grid, way)) for way in moves(grid))
            # A pair that can be merged is not lost.
            assert not (pair and int(pair[1]) in mergeable(grid))

    def forces(self, new_tile, way, clause):
        assert all(moves(grid) == [way.lower()] for grid in self.meant(new_tile))
        self.corners(new_tile, clause)

    def blocks(self, new_tile, tile):
        assert int(tile) in mergeable(self.worse[0])
        assert not any(int(tile) in mergeable(grid) for grid in self.meant(new_tile))

    def buries(self, new_tile):
        assert all(walled(grid) > walled(self.worse[0]) for grid in self.meant(new_tile))

    def prepares(self, way, clause):
        good = good_thing(clause, self.start)

        def gains(side, ways):
            def test(grid):
                options = [slide(grid, it) for it in moves(grid) if it in ways]
                return any(good(slid, side[1] + merged) for slid, merged in options)

            return chance(side[0], test)

        assert gains(self.better, [way.lower()]) > 0.5 and gains(self.worse, WAYS) <= 0.34

    def traps(self, new_tile, verb, way_out):
        count, least = (0, 1) if verb == "ends the game" else (3, 0.74)
        assert all(doom(grid, count) >= least for grid in self.meant(new_tile))
        self.way_out(way_out)

    def jams(self, count, odds, way_out):
        assert is_about(odds, chance(self.worse[0], lambda it: doom(it, int(count) - 1)))
        self.way_out(way_out)

    def way_out(self, sentence):
        (worse, _), (better, _) = self.worse, self.better
        assert self.best.title() in sentence
        if found := re.search(r"leaves two (\d+)s to merge", sentence):
            assert int(found[1]) in mergeable(better)
        elif found := re.search(r"a new (\d) still leaves a merge", sentence):
            assert all(mergeable(put(better, it, int(found[1]))) for it in cells(better, 0))
        elif "leaves more room" in sentence:
            assert len(cells(better, 0)) > len(cells(worse, 0))
        else:
            assert "has better odds" in sentence
            assert any(
                chance(better, lambda it, n=n: doom(it, n))
                < chance(worse, lambda it, n=n: doom(it, n))
                for n in range(4)
            )

    def builds(self, tile, count):
        built = []
        for line in self.lines:
            grid, halves = self.start, []
            for way, spawn in line.steps[: int(count)]:
                grid, merged = slide(grid, way)
                grid = put(grid, divmod(spawn[0], len(grid[0])), spawn[1]) if spawn else grid
                halves += merged
            built.append(int(tile) // 2 in halves)
        assert built == [False, True]

    def crowds(self):
        assert len(self.better[1]) > len(self.worse[1])

    def stalls(self):
        def most_merges(grid):
            return max(len(slide(grid, way)[1]) for way in WAYS) - (not moves(grid)) * 0.001

        assert chance(self.better[0], most_merges) > chance(self.worse[0], most_merges)
        assert chance(self.worse[0], room) < 5


def check(move):
    """Raise unless a graded move's reason is true of its board."""
    here = {divmod(cell, move.board.size.columns) for cell in move.lines[0].spawns}
    try:
        Claims(move.board.rows, str(move.played), str(move.best), here, move.lines).check(
            move.reason
        )
    except AssertionError as error:
        raise AssertionError(f"{move.board!r}: {move.reason}") from error
