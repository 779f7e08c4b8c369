"""Review a whole game."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from math import sqrt
from typing import Any

from game2048.advice import grades
from game2048.advice.hints import recipe_home
from game2048.advice.words import KINDS, VERDICTS
from game2048.engine.threads import Threads, core_count
from game2048.look.notebook import board_html, section
from game2048.review import story
from game2048.review.grading import GradedMove, Reviewer, check_covered
from game2048.review.stages import Stage, stages_of
from game2048.rules.game import Game
from game2048.strategy import RULES, Habit, Home, Tally, habit_of, recent_home, tally
from game2048.strategy.thresholds import POOLED_GAMES

# Neighbouring moves go to one thread, so that they share the endgame that it has solved.
_BATCH = 250
# Each thread may hold a solved endgame of 32 MB.
_MOST_THREADS = 4


@dataclass(frozen=True)
class Review:
    score: int
    moves: tuple[GradedMove, ...] = field(repr=False)
    turning_point: int | None = None
    """In a lost game, the index of the move that it never got over."""
    home: Home | None = field(default=None, repr=False)
    """On 4×4, the corner and the edge that the player built on."""
    habit: Habit | None = None
    """The rule of the recipe to work on."""
    examples: tuple[int, ...] = ()
    """The key moments that show the habit."""
    is_lost: bool = False
    stages: tuple[Stage, ...] = field(default=(), repr=False)

    @property
    def key_moments(self) -> tuple[int, ...]:
        """Indexes into `moves`, in order: the few that are most worth a look."""
        moments = story.key_moments(self.moves, self.turning_point, self.examples)
        if self.examples or not (self.habit and self.home):
            return moments
        rule, home = self.habit.rule, self.home
        return tuple(at for at in moments if not story.belies(self.moves[at], rule, home))

    @property
    def lesson(self) -> str:
        """The habit with its count and what to do instead, or else a word on the game."""
        if self.habit and self.home:
            return " ".join([f"{RULES[self.habit.rule]['title']}.", *self.habit.words(self.home)])
        verdict = VERDICTS[self._verdict]
        return f"{VERDICTS['sound']} {verdict}" if self.home else verdict

    @property
    def _verdict(self) -> str:
        return story.verdict(self.moves, self.is_lost, self.turning_point)

    def summary(self) -> dict[str, Any]:
        """Return the review, ready for JSON. It counts moves from 1."""
        kinds = {it["rule"]: kind for kind, it in KINDS.items()}
        return {
            "score": self.score,
            "lesson": self.lesson,
            "lesson_kind": kinds[self.habit.rule] if self.habit else self._verdict,
            "habit": self.habit and self.habit.rule,
            "home": self.home and self.home.name,
            "examples": [index + 1 for index in self.examples],
            "key_moments": [index + 1 for index in self.key_moments],
            "turning_point": None if self.turning_point is None else self.turning_point + 1,
            "stages": [_stage_summary(stage) for stage in self.stages],
            "moves": [_move_summary(move) for move in self.moves],
        }

    def _repr_html_(self) -> str:
        moments = (_move_html(index + 1, self.moves[index]) for index in self.key_moments)
        return section(f"{self.score:,} points.", self.lesson, {}) + "".join(moments)


def _move_html(number: int, move: GradedMove) -> str:
    boards = {"Before": board_html(move.board.rows)}
    for name, line in zip(("Played", "Better"), move.lines or (), strict=False):
        way = line.steps[0].direction
        slid = move.board.slide(way)[0]
        boards[f"{name}: {way}"] = board_html(slid.rows, line.marked + line.spawns)
    return section(f"Move {number:,}.", move.reason or "", boards)


def _stage_summary(stage: Stage) -> dict[str, Any]:
    fields: dict[str, Any] = asdict(stage) | {"first": stage.first + 1}
    if stage.endgame:
        fields["endgame"] |= {"first": stage.endgame.first + 1, "worst": stage.endgame.worst + 1}
    return fields


def _move_summary(move: GradedMove) -> dict[str, Any]:
    chances = ("safety", "value", "luck", "goal", "horizon", "exact")
    names = ("played", "best", "grade", "loss", *chances, "reason")
    fields = {"board": move.board.code} | {name: getattr(move, name) for name in names}
    if move.why:
        fields |= {"kind": move.kind, "why": {"code": move.why.code} | move.why.values}
    if move.lines:
        fields["lines"] = {"played": move.lines[0].summary(), "best": move.lines[1].summary()}
    return fields


def review(
    game: Game,
    reviewer: Reviewer | None = None,
    progress: Callable[[int], None] | None = None,
    *,
    earlier: Sequence[Game] = (),
) -> Review:
    """Grade every move of a game, and name the habit to work on.

    `progress` gets the number graded so far. `earlier` has the player's games before, newest first.
    """
    if not isinstance(game, Game):
        raise TypeError("review takes a Game: see records.loads")
    check_covered(game.size)
    reviewer, moves = reviewer or Reviewer(), list[GradedMove]()
    with Threads(min(core_count(), _MOST_THREADS)) as pool:
        for batch in pool.map(partial(_batch, game, reviewer), range(0, game.move_count, _BATCH)):
            moves += batch
            if progress:
                progress(len(moves))
    turning = story.turning_point(moves) if game.is_over else None
    home, habit, examples = None, None, list[int]()
    if game.size == "4x4" and (counts := tally(game)).moves:
        home, habit = counts.home, find_habit(game, counts, reviewer, earlier)
    if home and habit:
        for index in story.candidates(counts, habit, len(moves)):
            shown = reviewer.example(moves[index], habit.rule, home)
            if shown and len(examples) < grades.EXAMPLES:
                moves[index] = shown
                examples.append(index)
        if turning is not None and story.belies(moves[turning], habit.rule, home):
            turning = None
    shown_at, stages = tuple(sorted(examples)), tuple(stages_of(game, moves))
    return Review(game.score, tuple(moves), turning, home, habit, shown_at, game.is_over, stages)


def _batch(game: Game, reviewer: Reviewer, first: int) -> list[GradedMove]:
    moves = []
    for index, turn in enumerate(game.turns[first : first + _BATCH], first):
        board = game.turns[index - 1].board if index else game.start
        home = recipe_home(board) and recent_home(game, index)
        move = reviewer.grade(board, turn.direction, home)
        moves.append(replace(move, luck=reviewer.luck(move, turn.spawn)))
    return moves


def find_habit(
    game: Game, counts: Tally, reviewer: Reviewer, earlier: Sequence[Game] = ()
) -> Habit | None:
    """Strike Hint's own moves from a game's `counts`, and return the habit that the rest show."""
    lapses, gains = dict(counts.lapses), 0
    for index, lapse in lapses.items():
        board = game.turns[index - 1].board if index else game.start
        is_gain, is_hinted = reviewer.try_lapse(board, lapse, recent_home(game, index))
        gains += is_gain
        if is_hinted:
            del counts.lapses[index]
    pool = [it for it in earlier if it.size == "4x4"][: POOLED_GAMES - 1]
    habit = habit_of(counts) or habit_of(counts, [tally(it) for it in pool])
    # A style is sound if most of its lapses beat the recipe. The square root is a margin for luck.
    is_sound = gains >= grades.SOUND * len(lapses) + sqrt(len(lapses))
    # A player who holds no corner and loses is told so, however sound the single moves were.
    is_lost_adrift = habit and not habit.step and game.is_over and not game.won
    return None if is_sound and not is_lost_adrift else habit
