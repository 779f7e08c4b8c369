"""From a game's grades to its turning point, key moments and lesson. Twin: `story.js`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import median_low

from game2048.advice import Reason, grades
from game2048.advice.words import KINDS, PHRASES, VERDICTS
from game2048.review.grading import GradedMove

Moves = Sequence[GradedMove]


@dataclass(frozen=True, slots=True)
class Lesson:
    kind: str
    """A key of `game2048.advice.KINDS`, or else `luck`, `deep` or `clean`."""
    is_unlucky: bool = False
    """No mistake led to the loss, though there may have been some before."""
    is_hasty: bool = False

    def __str__(self) -> str:
        words = (KINDS | VERDICTS)[self.kind]
        parts = [words["lesson"], words["remedy"]]
        if self.is_unlucky and self.kind != "luck":
            parts.insert(0, PHRASES["unlucky"])
        return " ".join(parts + [PHRASES["haste"]] * self.is_hasty)


def second_looks(moves: Moves, is_lost: bool) -> list[int]:
    """The moves that the screen must not decide: a decline, and the slips of a tidy game."""
    unexplained = [index for index, move in enumerate(moves) if move.cost and not move.why]
    chosen: list[int] = []
    if sum(move.is_flagged for move in moves) < grades.FEW_MISTAKES:
        slips = [index for index in unexplained if moves[index].cost >= grades.SLIP]
        for index in _costliest_first(moves, slips):
            if len(chosen) < grades.SECOND_LOOKS and _is_apart(index, chosen):
                chosen.append(index)
    if is_lost and (healthy := _healthy(moves)):
        chosen += [it for it in unexplained if abs(it - healthy[-1]) <= grades.TURNING_REACH]
    return sorted(set(chosen))


def turning_point(moves: Moves) -> tuple[int, Reason | None] | None:
    """Where a lost game was last healthy, with a reason if the move there was sound."""
    if not (healthy := _healthy(moves)):
        return None
    last = healthy[-1]
    near = [
        it
        for it in _healthy(moves, grades.TURNING_MARGIN)
        if abs(it - last) <= grades.TURNING_REACH
    ]
    slips = [it for it in near if _is_slip(moves[it])]
    lasting = [it for it in slips if all(m.safety < moves[it].safety for m in moves[it + 1 :])]
    if lasting:
        return _costliest_first(moves, lasting)[0], None
    if not any(move.is_flagged for move in moves[last:]):
        return last, Reason("unlucky")
    return (slips[-1], None) if slips else (last, Reason("tightens"))


def key_moments(moves: Moves, turning: int | None) -> tuple[int, ...]:
    """The turning point, the worst move after it, the worst of all and of each kind, the rest."""
    ranked = _costliest_first(moves, [index for index, move in enumerate(moves) if _is_slip(move)])
    chosen = [] if turning is None else [turning, *[it for it in ranked if it > turning][:1]]
    mistakes = [index for index in ranked if moves[index].is_flagged]
    # The lesson needs an example, however near it is to another moment.
    kind = _costliest_kind(moves)
    if kind and all(moves[index].kind != kind for index in chosen):
        chosen += [index for index in ranked if moves[index].kind == kind][:1]
    rounds = (ranked[:1], False), (mistakes, True), (mistakes, False), (ranked, False)
    for candidates, is_for_variety in rounds:
        for index in candidates:
            is_new_kind = moves[index].kind not in (None, *(moves[it].kind for it in chosen))
            has_place = len(chosen) < grades.KEY_MOMENTS and _is_apart(index, chosen)
            if has_place and (is_new_kind or not is_for_variety):
                chosen.append(index)
    return tuple(sorted(chosen))


def lesson(moves: Moves, times: Sequence[int | None]) -> Lesson:
    is_unlucky = any(move.why and move.why.code == "unlucky" for move in moves)
    if any(move.is_flagged for move in moves):
        return Lesson(_costliest_kind(moves) or "deep", is_unlucky, _is_hasty(moves, times))
    return Lesson("luck" if is_unlucky else "clean", is_unlucky)


def _costliest_kind(moves: Moves) -> str | None:
    totals: dict[str, float] = {}
    for move in moves:
        if move.is_flagged and move.kind:
            totals[move.kind] = totals.get(move.kind, 0.0) + min(move.cost, grades.MOST_BLAME)
    return max(totals, key=totals.__getitem__, default=None)


def _is_hasty(moves: Moves, times: Sequence[int | None]) -> bool:
    """A sign test: so many mistakes were quicker than the median move that chance will not do."""
    timed = [(move, ms) for move, ms in zip(moves, times, strict=False) if ms is not None]
    if not timed:
        return False
    usual = median_low(ms for _, ms in timed)
    quick = [ms < usual for move, ms in timed if move.is_flagged]
    return bool(quick) and 2 * sum(quick) - len(quick) >= 2 * sqrt(len(quick))


def _healthy(moves: Moves, margin: float = 1.0) -> list[int]:
    """The moves made on a healthy board, but for the one on which the game died."""
    if not moves:
        return []
    low, high = grades.HEALTHY_RISK
    usual = median_low(1 - move.safety for move in moves[-grades.RECENT_MOVES :])
    # A game that was never healthy turned where it was at its best.
    least = min((1 - move.safety for move in moves[:-1]), default=0.0)
    limit = margin * max(low, min(usual, high), least)
    return [index for index, move in enumerate(moves[:-1]) if 1 - move.safety <= limit]


def _is_slip(move: GradedMove) -> bool:
    """Whether a move can be a key moment. One that is no mistake needs a cause to teach."""
    return move.is_flagged or (bool(move.kind) and move.cost >= grades.SLIP)


def _is_apart(index: int, others: list[int]) -> bool:
    return all(abs(index - other) > grades.SAME_SLIP for other in others)


def _costliest_first(moves: Moves, indexes: list[int]) -> list[int]:
    def interest(move: GradedMove) -> float:
        """A mistake with no cause to name teaches less."""
        return move.cost / 2 if move.lines and not move.kind else move.cost

    return sorted(indexes, key=lambda index: -interest(moves[index]))
