"""Hint's move and its one line, and what Warn me says. Twin: `hints.js`."""

from itertools import permutations
from typing import NamedTuple, Protocol

from game2048.advice import grades
from game2048.advice.causes import cause_of, main_cause, makes_the_win
from game2048.advice.risk import is_worse, loss
from game2048.advice.words import Reason, close_odds, odds
from game2048.rules.board import Board, Direction
from game2048.strategy import Home, crossed_out, home_of, lapse_beside, lapse_of


class _Analysis(Protocol):
    @property
    def values(self) -> dict[Direction, float]: ...
    @property
    def goal(self) -> int | None: ...
    @property
    def horizon(self) -> int: ...


class Hint(NamedTuple):
    move: Direction | None
    reason: Reason


def recipe_home(board: Board, home: Home | None = None) -> Home | None:
    """Return `home`, or else the board's own, while the recipe leads: on 4×4, until the win."""
    is_led = board.size == "4x4" and board.largest_tile < board.size.winning_tile
    return home or home_of([board]) if is_led else None


def hinted_move(board: Board, analysis: _Analysis, home: Home | None = None) -> Direction | None:
    """Return a move that wins, or the recipe's if it is about as good, or else the solver's."""
    values, home = analysis.values, recipe_home(board, home)
    out, top = crossed_out(board, home) if home else {}, max(values.values(), default=0)
    wins = [way for way in values if makes_the_win(board, way)]
    sound = [way for way in values if way not in out and not is_worse(values[way], top)]
    return next(iter([*wins, *sound, *values]), None)


def hint(board: Board, analysis: _Analysis, home: Home | None = None) -> Hint:
    """Return Hint's move and its reason. `home` is the player's, from `strategy.home_of`."""
    values, home = analysis.values, recipe_home(board, home)
    move, top = hinted_move(board, analysis, home), max(values.values(), default=0)
    if move and makes_the_win(board, move):
        safest = next(iter(values))
        risks = {"best": move, "reply": safest, "chance": 1 - values[move]}
        is_risky = is_worse(values[move], top)
        return Hint(move, Reason("hint_wins_at_a_risk" if is_risky else "hint_wins", risks))
    if not (home and move and len(values) > 1 and top >= grades.HOPELESS):
        return Hint(move, hint_reason(board, analysis))
    out = crossed_out(board, home)
    if move in out:
        rival = next(way for way in values if way not in out)
        reason = main_cause(board, rival, move, top - values[rival]).reason
        return Hint(move, Reason(f"hint_{reason.code}", reason.values | {"overrules": True}))
    # Name the lapse that shows best on the board. Of equals, name the rule that was applied last.
    lapses = [lapse_of(board, way, move, rule, home) for way, rule in reversed(out.items())]
    if lapse := max(
        lapses, key=lambda it: (bool(it.step), it.rule != "home", it.is_clear), default=None
    ):
        return Hint(move, Reason(f"hint_{lapse.code}", lapse.values | {"rule": lapse.rule}))
    return Hint(move, hint_reason(board, analysis))


def hint_reason(board: Board, analysis: _Analysis) -> Reason:
    """Return one line on the solver's own move: what it has over the nearest clearly worse one."""
    values = analysis.values
    if len(values) < 2:
        return Reason("hint_only" if values else "hint_over")
    (best, top), *others = values.items()
    if top < grades.HOPELESS:
        return Reason("hint_hopeless")
    # The look-ahead for 5×5 sees no risk on most boards, and then goes by smoothness.
    reason = Reason("smooth" if board.size == "5x5" else "even")
    for rival, value in others:
        if is_worse(value, top) and reason.code in ("smooth", "even", "deep"):
            reason = main_cause(board, rival, best, top - value).reason
    return Reason(f"hint_{reason.code}", reason.values)


def chances(analysis: _Analysis) -> dict[Direction, str]:
    """Return each legal direction's chance of losing, as in "1 in 700".

    They get more digits when a clearly worse move would read the same as a better one.
    """
    pairs = permutations(analysis.values.values(), 2)
    is_blurred = any(is_worse(low, high) and odds(1 - low) == odds(1 - high) for low, high in pairs)
    words = close_odds if is_blurred else odds
    return {way: words(1 - value) for way, value in analysis.values.items()}


def chances_title(analysis: _Analysis) -> str:
    """Return what `chances` are the chances of."""
    code = "chances_of_goal" if analysis.goal else "chances_of_survival"
    return str(Reason(code, {"tile": analysis.goal, "horizon": analysis.horizon}))


def is_blunder(analysis: _Analysis, direction: Direction | str, board: Board | None = None) -> bool:
    """Tell whether a move raises the risk greatly. Given the `board`, one that wins never does."""
    values, played = analysis.values, Direction(direction)
    if played not in values or (board and makes_the_win(board, played)):
        return False
    return loss(values[played], max(values.values())) >= grades.BLUNDER


def warning(
    board: Board, analysis: _Analysis, played: Direction, home: Home | None = None
) -> Reason | None:
    """Return why a move should be taken back: a blunder, or a grave lapse that gains nothing."""
    values, best = analysis.values, hinted_move(board, analysis, home)
    if not best or makes_the_win(board, played):
        return None
    if is_blunder(analysis, played):
        gap = max(values.values()) - values[played]
        return main_cause(board, played, best, gap, recipe_home(board, home)).reason
    if board.size == "4x4" and values[played] < values[best]:
        lapse = lapse_beside(board, played, best, home or home_of([board]))
        # After the win, experts take such risks on purpose, but not with their corner.
        if lapse and lapse.is_grave and (recipe_home(board) or lapse.rule == "home"):
            return cause_of(lapse).reason
    return None
