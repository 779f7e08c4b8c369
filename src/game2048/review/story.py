"""From a game's grades to its turning point and key moments. Twin: `story.js`."""

from collections.abc import Sequence
from statistics import median_low

from game2048.advice import grades
from game2048.review.grading import GradedMove
from game2048.strategy import Habit, Home, Tally, crossed_out

Moves = Sequence[GradedMove]


def turning_point(moves: Moves) -> int | None:
    """Return the slip that a lost game never got over, or None if luck alone lost it."""
    if not (healthy := _healthy(moves)):
        return None
    last, fairly_healthy = healthy[-1], _healthy(moves, grades.TURNING_MARGIN)
    slips = [
        it
        for it in fairly_healthy
        if abs(it - last) <= grades.TURNING_REACH and _is_slip(moves[it])
    ]
    lasting = [it for it in slips if not any(_recovers(m, moves[it]) for m in moves[it + 1 :])]
    later = [it for it in range(last, len(moves)) if moves[it].is_flagged]
    return next(iter(_costliest_first(moves, lasting) or (later and slips[-1:]) or later), None)


def candidates(game: Tally, habit: Habit, length: int) -> list[int]:
    """Return the lapses that could show a habit: those of its step, well before the end, first."""
    lapses = {at: it for at, it in game.lapses.items() if it.rule == habit.rule and it.is_clear}

    def merit(at: int) -> tuple[bool, bool, int]:
        lapse = lapses[at]
        return at < length - grades.ENDING, habit.step in (None, lapse.step), lapse.values["tile"]

    ranked = sorted(lapses, key=merit, reverse=True)
    # Prefer lapses well before the end, except from Stay alive: those tend to end the game.
    early = [at for at in ranked if merit(at)[0] or habit.rule == "alive"]
    return _spread(early or ranked, [], 2 * grades.EXAMPLES)


def belies(move: GradedMove, rule: str, home: Home) -> bool:
    """Tell whether a moment's better move would seem to teach the opposite of a rule."""
    is_up = rule == "home" and move.best == home.words["up"]
    return is_up or move.best in crossed_out(move.board, home, [rule])


def key_moments(moves: Moves, turning: int | None, examples: Sequence[int]) -> tuple[int, ...]:
    """Return the turning point, with a habit's examples or else with the costliest slips."""
    chosen = [] if turning is None else [turning]
    if examples:
        return tuple(sorted({*chosen, *examples}))
    ranked = _costliest_first(moves, [index for index, move in enumerate(moves) if _is_slip(move)])
    if chosen:
        chosen += [index for index in ranked if index > chosen[0]][:1]
    mistakes_first = sorted(ranked, key=lambda index: not moves[index].is_flagged)
    return tuple(sorted(_spread(mistakes_first, chosen, grades.KEY_MOMENTS)))


def verdict(moves: Moves, is_lost: bool, turning: int | None) -> str:
    """Return the key of `VERDICTS` for a game with no habit to work on."""
    if is_lost and turning is None:
        return "luck"
    return "moments" if any(map(_is_slip, moves)) else "clean"


def _healthy(moves: Moves, margin: float = 1.0) -> list[int]:
    """Return the moves made on a healthy board, but for the one on which the game died."""
    if not moves:
        return []
    low, high = grades.HEALTHY_RISK
    # A game that was never healthy turned where it was at its best.
    living, recent = moves[:-1] or moves, moves[-grades.RECENT_MOVES :]
    least = max(low, min(1 - move.safety for move in living))
    # The chance of each goal, and of survival, has its own usual level.
    usual = {
        goal: min(high, median_low(1 - move.safety for move in recent if move.goal == goal))
        for goal in {move.goal for move in recent}
    }
    return [
        index
        for index, move in enumerate(living)
        if 1 - move.safety <= margin * max(least, usual.get(move.goal, 0))
    ]


def _recovers(later: GradedMove, slip: GradedMove) -> bool:
    return later.goal == slip.goal and later.safety >= slip.safety


def _is_slip(move: GradedMove) -> bool:
    """Tell whether a move can be a key moment. One that is no mistake needs a cause to teach."""
    return move.is_flagged or (bool(move.kind) and move.cost >= grades.SLIP)


def _spread(ranked: Sequence[int], chosen: list[int], most: int) -> list[int]:
    """Add moves to those `chosen`, in turn, passing over any that is too near another."""
    for index in ranked:
        if len(chosen) < most and all(abs(index - it) > grades.SAME_SLIP for it in chosen):
            chosen = [*chosen, index]
    return chosen


def _costliest_first(moves: Moves, indexes: list[int]) -> list[int]:
    return sorted(indexes, key=lambda at: -_interest(moves[at]))


def _interest(move: GradedMove) -> float:
    """Return a move's rank as a key moment. One with no cause to name teaches less."""
    weight = move.cost + move.exact * grades.SOLVED_WEIGHT * (move.safety - move.value)
    return weight / 4 if move.why and not move.kind else weight
