"""Count how often a player keeps each rule, and name the one to work on. Twin: `habits.js`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from game2048.rules.board import WINNING_TILE, Board, Direction
from game2048.rules.game import Game
from game2048.strategy.home import FIRST_RANK, Home, home_of
from game2048.strategy.lapses import Lapse, lapse_of
from game2048.strategy.recipe import PRIORITY, crossed_out
from game2048.strategy.words import RULES, STEPS

# A rule that is broken on the first of these shares of its chances goes before one at the second.
WEAK_SHARES = {"home": (0.04, 0.04), "snake": (0.25, 0.04)}
WEAK_SHARES |= dict.fromkeys(("now", "gap", "alive"), (0.25, 0.04))
# One lapse is no habit, unless it can end the game.
FEWEST_LAPSES = dict.fromkeys(RULES, 2) | {"alive": 1}
# With the largest tile in a corner on less than this share of the moves, nothing else comes first.
ADRIFT = 0.4
# A player whose lapses beat the recipe's move this often has another style, and no weak habit.
SOUND = 0.72
# How many games, with the one reviewed, are pooled when it shows no habit by itself.
POOLED_GAMES = 4

Search = Callable[[Board], dict[Direction, float]]


@dataclass
class Tally:
    """How one game kept the rules, from its first 16 to its win."""

    home: Home
    moves: int = 0
    cornered: int = 0
    """The moves made with the largest tile in any corner."""
    chances: dict[str, int] = field(default_factory=lambda: dict.fromkeys(RULES, 0))
    """For each rule, the moves on which it crossed out a direction that was still open."""
    lapses: dict[int, Lapse] = field(default_factory=dict)
    """By the index of the move."""
    gains: int = 0
    """The lapses that the search rates above the recipe's move."""

    def broken(self, rule: str) -> int:
        return sum(lapse.rule == rule for lapse in self.lapses.values())


@dataclass(frozen=True)
class Habit:
    """A rule to work on, with the count that shows it."""

    rule: str
    step: str | None
    """A key of `STEPS`, or None for a player who seldom holds a corner."""
    count: int
    """The step's lapses in this game, or else the percentage of moves made with a corner held."""
    games: int = 1
    pooled: int = 0
    """The rule's lapses in all the `games`, if there are several."""


def tally(game: Game, search: Search | None = None) -> Tally:
    """Count the chances and lapses of a 4×4 game, and with a `search` its gains."""
    boards = [game.start, *(turn.board for turn in game.turns)][:-1]
    boards = [board for board in boards if board.largest_tile < WINNING_TILE]
    found = Tally(home := home_of(boards))
    for index, (board, turn) in enumerate(zip(boards, game.turns, strict=False)):
        top, played = max(board.ranks), turn.direction
        # No rule holds against a move that wins.
        if top < FIRST_RANK or turn.board.largest_tile >= WINNING_TILE:
            continue
        found.moves += 1
        found.cornered += any(board.ranks[cell] == top for cell in (0, 3, 12, 15))
        chances, lapse = weigh(board, played, home)
        for rule in chances:
            found.chances[rule] += 1
        if lapse:
            found.lapses[index] = lapse
            if search:
                values = search(board)
                found.gains += values[played] > values[lapse.values["best"]]
    return found


def weigh(board: Board, played: Direction, home: Home) -> tuple[list[str], Lapse | None]:
    """Return the rules that a move had a chance to keep, and its lapse from the last, if any."""
    out = crossed_out(board, home)
    better = next(way for way in board.legal_moves if way not in out)
    lapses = {way: lapse_of(board, way, better, rule, home) for way, rule in out.items()}
    # Once a rule has crossed the move out, those after it have no say.
    reached = PRIORITY[: PRIORITY.index(out[played]) + 1] if played in out else PRIORITY
    rules = {lapse.rule for lapse in lapses.values() if lapse}
    return [rule for rule in reached if rule in rules], lapses.get(played)


def habit_of(latest: Tally, earlier: Sequence[Tally] = ()) -> Habit | None:
    """Return the first rule, in teaching order, that is costing the player, or None.

    `earlier` has the games before, newest first. They count only for a rule broken in the latest.
    """
    if latest.lapses and latest.gains >= SOUND * len(latest.lapses):
        return None
    if latest.lapses and latest.cornered < ADRIFT * latest.moves:
        return Habit("home", None, 100 * latest.cornered // latest.moves)
    pool = [latest, *earlier][:POOLED_GAMES]
    for games, tier in (([latest], 0), ([latest], 1), (pool, 1)):
        for rule in filter(latest.broken, RULES):
            broken = sum(game.broken(rule) for game in games)
            chances = sum(game.chances[rule] for game in games)
            if broken >= max(FEWEST_LAPSES[rule], WEAK_SHARES[rule][tier] * chances):
                return replace(_at_a_step(latest, rule), games=len(games), pooled=broken)
    return None


def _at_a_step(game: Tally, rule: str) -> Habit:
    """Take the rule's first step that has a fifth of its lapses."""
    steps = [lapse.step for lapse in game.lapses.values() if lapse.rule == rule]
    step = next(step for step in STEPS if 5 * steps.count(step) >= len(steps))
    return Habit(rule, step, steps.count(step))
