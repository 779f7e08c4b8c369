"""Count how often a player keeps each rule, and name the one to work on. Twin: `habits.js`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from game2048.rules.board import WINNING_TILE, Board, Direction
from game2048.rules.game import Game
from game2048.strategy.home import HOMES, Home, home_of
from game2048.strategy.lapses import Lapse, lapse_of
from game2048.strategy.recipe import PRIORITY, crossed_out
from game2048.strategy.thresholds import (
    ADRIFT,
    FEWEST_LAPSES,
    FIRST_RANK,
    HOMELESS,
    POOLED_GAMES,
    WEAK_SHARES,
)
from game2048.strategy.words import HABIT_PHRASES, RULES, STEPS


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
    """The rule's lapses in all the `games`."""

    def words(self, home: Home) -> tuple[str, str]:
        """Return the count that shows the habit, and what to do instead."""
        count = STEPS[self.step] if self.step else HABIT_PHRASES["adrift"]
        if self.games > 1:
            count += " " + HABIT_PHRASES["pooled"]
        times = HABIT_PHRASES.get(str(self.count), f"{self.count} times")
        figures = {
            "times": times,
            "percent": self.count,
            "games": self.games,
            "pooled": self.pooled,
        }
        return home.say(count, **figures), home.say(RULES[self.rule]["gist"])


def tally(game: Game) -> Tally:
    """Count the chances and lapses of a 4×4 game."""
    boards = [game.start, *(turn.board for turn in game.turns)][:-1]
    boards = [board for board in boards if board.largest_tile < WINNING_TILE]
    # A learner has chosen a home, however seldom they reach it.
    if chosen := [home for home in HOMES if home.name == game.extra.get("home")]:
        return _tally_at(game, boards, chosen[0])
    own = home_of(boards, [turn.direction for turn in game.turns[: len(boards)]])
    found = _tally_at(game, boards, own)
    if found.cornered >= HOMELESS * found.moves:
        return found
    # A player with no corner of their own is given the one that their game shows best.
    return max((_tally_at(game, boards, home) for home in HOMES[:4]), key=_clear_strays)


def _clear_strays(game: Tally) -> int:
    return sum(lapse.rule == "home" and lapse.is_clear for lapse in game.lapses.values())


def _tally_at(game: Game, boards: list[Board], home: Home) -> Tally:
    found = Tally(home)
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
    return found


def weigh(board: Board, played: Direction, home: Home) -> tuple[list[str], Lapse | None]:
    """Return the rules that a move had a chance to keep, and its lapse from the last, if any."""
    out = crossed_out(board, home)
    better = next(way for way in board.legal_moves if way not in out)
    every = {way: lapse_of(board, way, better, rule, home) for way, rule in out.items()}
    lapses = {way: lapse for way, lapse in every.items() if lapse.step}
    # Once a rule has crossed the move out, those after it have no say.
    reached = PRIORITY[: PRIORITY.index(out[played]) + 1] if played in out else PRIORITY
    rules = {lapse.rule for lapse in lapses.values()}
    return [rule for rule in reached if rule in rules], lapses.get(played)


def habit_of(latest: Tally, earlier: Sequence[Tally] = ()) -> Habit | None:
    """Return the first rule, in teaching order, that is costing the player, or None.

    `earlier` has the games before, newest first. They count only for a rule broken in the latest.
    """
    # New tiles can force the largest out of its corner, so that alone shows no habit.
    is_careless = (
        latest.broken("home")
        or latest.broken("snake") > WEAK_SHARES["snake"][0] * latest.chances["snake"]
    )
    if is_careless and latest.cornered < ADRIFT * latest.moves:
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
