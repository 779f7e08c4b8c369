"""Find what makes one slide worse than another. Twin: `causes.js`.

Every sentence is true by the rules alone. The solver's replies and risks only decide which of the
true ones matters most.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from game2048.advice import grades
from game2048.advice.facts import Cells, Facts, Feature, facts_of
from game2048.advice.futures import Branch, Future, defence, jam_chance, jam_line
from game2048.rules.board import Direction
from game2048.rules.spawn import Spawn

_MOSTLY, _USUALLY, _SELDOM = 0.75, 0.501, 0.334
# Mean free cells after the next move: a gap worth naming, and a board still crowded.
_MORE_ROOM, _CROWDED = 0.4, 4.5


@dataclass(frozen=True)
class Showing:
    """How one of the two slides shows a cause."""

    marked: Cells = ()
    spawns: Cells = ()
    """The cells that a sentence means by "here"."""
    opening: list[tuple[Direction, Spawn]] = field(default_factory=list)
    reply: Direction | None = None
    """The move that follows the opening."""


@dataclass(frozen=True)
class Cause:
    code: str
    values: dict[str, Any] = field(default_factory=dict)
    worse: Showing = field(default_factory=Showing)
    better: Showing = field(default_factory=Showing)


def main_cause(worse: Future, better: Future, gap: float) -> Cause:
    """The weightiest cause that can be put in words. `gap` is the difference in risk."""
    found, most = Cause("deep"), grades.LEAST_WEIGHT
    for weight, cause in (*_jams(worse, better, gap), *_crowding(worse, better)):
        if weight > most:
            found, most = cause, weight
    for feature in worse.facts:
        weight = _weight(feature, worse, better)
        if weight > most and (told := _tell(feature, worse, better)):
            found, most = told, weight
    return found


def _jams(worse: Future, better: Future, gap: float) -> Iterator[tuple[float, Cause]]:
    """A jam weighs by how much of the gap it accounts for."""
    excess = [
        jam_chance(worse.slid, tiles) - jam_chance(better.slid, tiles)
        for tiles in range(1, grades.JAM_WITHIN + 1)
    ]
    if (most := max(excess)) <= 0:
        return
    tiles = next(count for count, it in enumerate(excess, 1) if it >= _MOSTLY * most)
    chance, opening = jam_chance(worse.slid, tiles), jam_line(worse.start, worse.direction, tiles)
    deadly = _new_tiles(worse, lambda branch: defence(branch.board, tiles - 1)[1] >= _MOSTLY)
    if _chance(deadly) >= _MOSTLY * chance:
        code, values = "ends" if tiles == 1 else "traps", _odds(worse, deadly)
    else:
        code, values, deadly = "jams", {"chance": chance}, []
    way_out, escape = _way_out(worse, better, opening[0][1].tile)
    values |= {"moves": tiles, "bare": not _pairs(worse)} | way_out
    showing = Showing(spawns=_cells(deadly), opening=opening)
    share = min(1.0, most / max(gap, grades.FEARED_JAM))
    yield grades.JAM_WEIGHT * share, Cause(code, values, showing, escape)


def _way_out(worse: Future, better: Future, tile: int) -> tuple[dict[str, Any], Showing]:
    """What the better slide has instead of a jam by a new `tile`."""
    for rank, cells in _pairs(better).items():
        if rank not in _pairs(worse):
            return {"escape": "pair", "tile": 2**rank}, Showing(cells)
    free = better.slid.empty_cells
    if len(free) > len(worse.slid.empty_cells):
        return {"escape": "room"}, Showing(free)
    if all(it.room >= len(free) for it in better.branches if it.spawn.tile == tile):
        return {"escape": "merge", "tile": tile}, Showing(free)
    return {"escape": "odds"}, Showing(free)


def _crowding(worse: Future, better: Future) -> Iterator[tuple[float, Cause]]:
    less, more = (future.mean(lambda branch: branch.room) for future in (worse, better))
    if more - less <= _MORE_ROOM or less >= _CROWDED:
        return
    free, freer = worse.slid.empty_cells, better.slid.empty_cells
    if 2 * (len(freer) - len(free)) > more - less:
        cause = Cause("crowds", {}, Showing(free), Showing(freer))
    else:
        pairs = [tuple(it for cells in _pairs(f).values() for it in cells) for f in (worse, better)]
        cause = Cause("stalls", {"bare": not pairs[0]}, *map(Showing, pairs))
    yield grades.ROOM_WEIGHT * min(1.0, (more - less) / (less + 1)), cause


def _pairs(future: Future) -> dict[int, Cells]:
    """The tiles that are ready to merge, by rank, largest first."""
    facts = future.facts.items()
    return {it.rank: fact.cells for it, fact in facts if it.name == "pair" and fact.holds}


def _weight(feature: Feature, worse: Future, better: Future) -> float:
    """A fault weighs by its kind, by outlasting the reply, and by being where the danger is."""

    def lasts(branch: Branch) -> bool:
        if branch.reply:
            return _fails(branch.replies[branch.reply], feature)
        return _is_stuck(branch, feature)

    # Without the solver all risks are equal, and this is a plain chance.
    floor = 0.9 * min(branch.risk for branch in worse.branches + better.branches)
    danger = worse.mean(lambda branch: branch.risk - floor)
    share = worse.mean(lambda branch: (branch.risk - floor) * lasts(branch)) / (danger or 1)
    at_once = _fails(worse.facts, feature) - _fails(better.facts, feature)
    base, each_rank = grades.WEIGHTS[feature.name]
    return (base + each_rank * feature.rank) * (0.8 * (share - better.mean(lasts)) + 0.2 * at_once)


def _tell(feature: Feature, worse: Future, better: Future) -> Cause | None:
    """Put a feature in words by when it goes wrong, if any sentence is true of it."""
    fact, rival = worse.facts[feature], better.facts.get(feature)
    if not rival:
        return None
    if fact.holds:
        cause = _lost_later(feature, worse)
    elif rival.holds:
        cause = _lost_now(feature, worse)
    else:
        cause = _gained_later(feature, worse, better)
    if not cause:
        return None
    tiles = {"tile": 2**feature.rank, "larger": 2**feature.larger}
    values = {"feature": feature.name} | {name: it for name, it in tiles.items() if it > 1}
    return Cause(
        cause.code,
        values | cause.values,
        Showing(fact.cells, cause.worse.spawns, cause.worse.opening, cause.worse.reply),
        Showing(rival.cells, (), cause.better.opening, cause.better.reply),
    )


def _lost_now(feature: Feature, worse: Future) -> Cause:
    if not _holds(facts_of(worse.start, worse.start), feature):
        return Cause("misses")
    stuck = _new_tiles(worse, lambda branch: _is_stuck(branch, feature))
    is_up_to_chance = len(_cells(stuck)) < len(worse.slid.empty_cells)
    if stuck and is_up_to_chance and feature.name != "clear":
        return _after("exposes", worse, stuck)
    return Cause("spoils")


def _lost_later(feature: Feature, worse: Future) -> Cause | None:
    if spoilt := _new_tiles(worse, lambda it: _fails(facts_of(it.board, worse.start), feature)):
        code = {"pair": "blocks", "clear": "buries"}.get(feature.name)
        return _after(code, worse, spoilt) if code else None
    stuck = _new_tiles(worse, lambda branch: _is_stuck(branch, feature))
    if not stuck:
        return None
    ways = {way for branch in stuck for way in branch.replies}
    if len(ways) == 1:
        return _after("forces", worse, stuck, reply=ways.pop())
    return _after("corners", worse, stuck)


def _gained_later(feature: Feature, worse: Future, better: Future) -> Cause | None:
    def gains(branch: Branch, way: Direction) -> bool:
        is_chosen = branch.reply in (way, None)
        return is_chosen and way in branch.replies and _holds(branch.replies[way], feature)

    if (
        worse.mean(lambda it: any(_holds(facts, feature) for facts in it.replies.values()))
        > _SELDOM
    ):
        return None
    for way in Direction:
        if better.mean(lambda branch: gains(branch, way)) > _USUALLY:  # noqa: B023
            branch = max((it for it in better.branches if gains(it, way)), key=lambda it: it.chance)
            showing = Showing(opening=[(better.direction, branch.spawn)], reply=way)
            return Cause("prepares", {"reply": way}, better=showing)
    return None


def _after(code: str, worse: Future, branches: list[Branch], **values: Any) -> Cause:
    """A cause that begins with a new tile."""
    shown = max(branches, key=lambda branch: branch.chance * branch.risk)
    showing = Showing((), _cells(branches), [(worse.direction, shown.spawn)], shown.reply)
    return Cause(code, values | _odds(worse, branches), showing)


def _new_tiles(future: Future, is_meant: Callable[[Branch], bool]) -> list[Branch]:
    """The likeliest part of these branches that has a short name: any tile, a 2 or a 4, there."""
    meant = [branch for branch in future.branches if is_meant(branch)]
    twos, fours = ([it for it in meant if it.spawn.tile == tile] for tile in (2, 4))
    both = [it for it in meant if it.spawn.cell in _cells(twos) and it.spawn.cell in _cells(fours)]
    return max(both, twos, fours, key=_chance)


def _odds(future: Future, branches: list[Branch]) -> dict[str, Any]:
    tiles = {branch.spawn.tile for branch in branches}
    return {
        "spawn": tiles.pop() if len(tiles) == 1 else None,
        "anywhere": len(_cells(branches)) == len(future.slid.empty_cells),
        "chance": _chance(branches),
    }


def _chance(branches: list[Branch]) -> float:
    total = 0.0
    for branch in branches:
        total += branch.chance
    return total


def _cells(branches: list[Branch]) -> Cells:
    return tuple(dict.fromkeys(branch.spawn.cell for branch in branches))


def _is_stuck(branch: Branch, feature: Feature) -> bool:
    return bool(branch.replies) and all(_fails(it, feature) for it in branch.replies.values())


def _holds(facts: Facts, feature: Feature) -> bool:
    return feature in facts and facts[feature].holds


def _fails(facts: Facts, feature: Feature) -> bool:
    return feature in facts and not facts[feature].holds
