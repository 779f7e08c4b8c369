"""Find what makes one slide worse than another, and can be seen. Twin: `causes.js`.

Every sentence is true by the rules alone. Weights only decide which true one is told.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from game2048.advice import grades
from game2048.advice.facts import Cells, Facts, Feature, facts_of
from game2048.advice.jams import Outcome, defence, jam_chance, jam_line, outcomes, slides
from game2048.advice.words import Reason
from game2048.rules.board import Board, Direction
from game2048.rules.spawn import Spawn
from game2048.strategy import Home, Lapse, lapse_beside
from game2048.strategy.recipe import is_home

_MOSTLY = 0.75


class Cause(NamedTuple):
    reason: Reason
    marked: tuple[Cells, Cells] = ((), ())
    """The cells to look at after the worse slide, and after the better one."""
    spawns: Cells = ()
    """The cells that the sentence means by "a new tile here"."""
    opening: Sequence[tuple[Direction, Spawn | None]] = ()
    """The moves that show the worse slide going wrong, if that takes a new tile."""


class _Side:
    """A slide, and what each new tile and each reply to it would leave."""

    def __init__(self, start: Board, way: Direction) -> None:
        self.start, self.way, self.slid = start, way, start.slide(way)[0]
        self.facts, self.free = facts_of(self.slid, start), self.slid.empty_cells
        self.pairs = {
            f.rank: it.cells for f, it in self.facts.items() if f.name == "pair" and it.holds
        }
        self.replies = {
            outcome: [facts_of(slid, start) for slid in slides(outcome[2]).values()]
            for outcome in outcomes(self.slid)
        }

    def without(self, feature: Feature) -> list[Outcome]:
        """Return the new tiles after which a reply exists, but none keeps this feature."""
        options = self.replies.items()
        return [it for it, each in options if each and all(_fails(f, feature) for f in each)]


def makes_the_win(board: Board, way: Direction) -> bool:
    return board.largest_tile < board.size.winning_tile <= board.slide(way)[0].largest_tile


def main_cause(
    board: Board, played: Direction, best: Direction, gap: float, home: Home | None = None
) -> Cause:
    """Return the weightiest cause that a sentence can name. `gap` is the difference in risk.

    With a `home`, a rule of the recipe can be the cause.
    """
    names = {"played": played, "best": best}
    if makes_the_win(board, best) and not makes_the_win(board, played):
        return Cause(Reason("wins", names))
    worse, better = _Side(board, played), _Side(board, best)
    causes = [(grades.LEAST_WEIGHT, Cause(Reason("deep"))), *_jams(worse, better, gap)]
    lapse = lapse_beside(board, played, best, home) if home else None
    # Without the largest tile at its head, there is no snake to speak of.
    has_snake = home and is_home(better.slid, home)
    if lapse and lapse.step and (has_snake or lapse.rule not in ("snake", "now")):
        causes.append((grades.LAPSE_WEIGHTS[lapse.is_clear], cause_of(lapse)))
    causes += _features(worse, better)
    if (more := len(better.free) - len(worse.free)) > 0 and len(worse.free) <= grades.CROWDED:
        weight = grades.ROOM_WEIGHT * more / len(better.free)
        causes.append((weight, Cause(Reason("crowds"), (worse.free, better.free))))
    _, cause = max(causes, key=lambda it: it[0])
    return cause._replace(reason=Reason(cause.reason.code, names | cause.reason.values))


def cause_of(lapse: Lapse) -> Cause:
    """Return a broken rule as a cause. If a new tile springs the trap, its line begins with it."""
    reason, (here, there) = Reason(lapse.code, lapse.values), lapse.cells
    if lapse.code not in ("boxes", "gambles"):
        return Cause(reason, ((here,), (there,)))
    opening = [(lapse.values["played"], Spawn(here, lapse.values["tile"]))]
    forced = [(lapse.values["reply"], None)] if lapse.code == "boxes" else []
    return Cause(reason, ((), ()), (here,), [*opening, *forced])


def _jams(worse: _Side, better: _Side, gap: float) -> Iterator[tuple[float, Cause]]:
    """Yield a jam, weighted by how much of the difference in risk it explains."""
    excess = [
        jam_chance(worse.slid, tiles) - jam_chance(better.slid, tiles)
        for tiles in range(1, grades.JAM_WITHIN + 1)
    ]
    if (most := max(excess)) <= 0:
        return
    tiles = next(count for count, it in enumerate(excess, 1) if it >= _MOSTLY * most)
    chance, opening = jam_chance(worse.slid, tiles), jam_line(worse.start, worse.way, tiles)
    deadly = _nameable([it for it in worse.replies if defence(it[2], tiles - 1)[1] >= _MOSTLY])
    if _chance(deadly) >= _MOSTLY * chance:
        code, values = "ends" if tiles == 1 else "traps", _odds(worse, deadly)
    else:
        code, values, deadly = "jams", {"chance": chance}, []
    way_out, marked = _way_out(worse, better)
    reason = Reason(code, values | {"moves": tiles, "bare": not worse.pairs} | way_out)
    share = min(1.0, most / max(gap, grades.FEARED_JAM))
    yield grades.JAM_WEIGHT * share, Cause(reason, ((), marked), _cells(deadly), opening)


def _way_out(worse: _Side, better: _Side) -> tuple[dict[str, Any], Cells]:
    """Return what the better slide has instead of a jam, and where."""
    for rank, cells in better.pairs.items():
        if rank not in worse.pairs:
            return {"escape": "pair", "tile": 2**rank}, cells
    return {"escape": "room" if len(better.free) > len(worse.free) else "odds"}, better.free


def _features(worse: _Side, better: _Side) -> Iterator[tuple[float, Cause]]:
    """Yield what only the better slide has, weighted by kind and by its chance to last."""
    before = facts_of(worse.start, worse.start)
    for feature, fact in worse.facts.items():
        rival = better.facts.get(feature)
        if not (rival and rival.holds):
            continue
        lost = worse.without(feature)
        lasting = _chance(lost) - _chance(better.without(feature))
        base, each_rank = grades.WEIGHTS[feature.name]
        weight = (base + each_rank * feature.rank) * (0.6 * lasting + 0.4 * (not fact.holds))
        values = {"feature": feature.name, "tile": 2**feature.rank, "larger": 2**feature.larger}
        marked = fact.cells, rival.cells
        if not fact.holds:
            code = "spoils" if feature in before and before[feature].holds else "misses"
            yield weight, Cause(Reason(code, values), marked)
        elif lost := _nameable(lost):
            reply, *others = {way for it in lost for way in slides(it[2])}
            # A new tile that parts a pair by itself is not one that forces a move.
            if not (others or any(_fails(facts_of(it[2], worse.start), feature) for it in lost)):
                reason = Reason("forces", values | {"reply": reply} | _odds(worse, lost))
                opening = [(worse.way, lost[0][0]), (reply, None)]
                yield weight, Cause(reason, marked, _cells(lost), opening)


def _nameable(meant: list[Outcome]) -> list[Outcome]:
    """Return the likeliest subset that a few words describe: any tile, a 2 or a 4, by cell."""
    twos, fours = ([it for it in meant if it[0].tile == tile] for tile in (2, 4))
    both = [it for it in meant if it[0].cell in _cells(twos) and it[0].cell in _cells(fours)]
    return max(both, twos, fours, key=_chance)


def _odds(side: _Side, meant: list[Outcome]) -> dict[str, Any]:
    tiles = {spawn.tile for spawn, *_ in meant}
    spawn = tiles.pop() if len(tiles) == 1 else None
    return {"spawn": spawn, "anywhere": _cells(meant) == side.free, "chance": _chance(meant)}


def _chance(meant: list[Outcome]) -> float:
    total = 0.0
    for _, chance, _ in meant:
        total += chance
    return total


def _cells(meant: list[Outcome]) -> Cells:
    return tuple(dict.fromkeys(spawn.cell for spawn, *_ in meant))


def _fails(facts: Facts, feature: Feature) -> bool:
    return feature in facts and not facts[feature].holds
