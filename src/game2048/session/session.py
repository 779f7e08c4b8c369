"""What each action does to the game in progress. Twin: `session.js`."""

import datetime as dt
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from game2048.rules.board import Board, Direction
from game2048.rules.game import Game
from game2048.rules.size import Size
from game2048.session.bests import best_name, earned
from game2048.session.keeping import (
    FALSE_START,
    Offer,
    Store,
    count_advice,
    is_blank,
    is_played,
    is_real,
    names_of,
    offer_of,
    origin_of,
)


@dataclass(frozen=True, eq=False)
class Question:
    """What the session wants of the solver. A "check" is about the move just played."""

    purpose: Literal["hint", "standing-hint", "check", "autoplay"]
    board: Board


class Advice(NamedTuple):
    """The answer to a question. A "check" gets a reason only if the move should be taken back."""

    best: Direction
    reason: str = ""
    chances: Mapping[Direction, str] | None = None
    chances_title: str = ""


class Split(NamedTuple):
    """The time to a new largest tile, and the best before it."""

    tile: int
    ms: int
    best: int | None


class Session:
    """A front end calls the actions, answers `question`, and draws the rest.

    `now` gives the milliseconds of a clock that stops while the game is out of sight.
    """

    event: str | None
    """A code for what happened last."""
    slide: Direction | None
    """In a followed game, the slide that is waiting for its new tile."""
    warning = ""
    """While `is_warned`, what is wrong with the last move."""
    question: Question | None
    advice: Advice | None
    split: Split | None
    is_autoplaying: bool
    is_warned: bool
    _owes_hint: bool

    def __init__(self, store: Store, game: Game, now: Callable[[], float]) -> None:
        self._store, self._now = store, now
        self._always_hint = self._warn = False
        self._helped_origin = ""
        self.take_up(game)

    @property
    def ending(self) -> Literal["won", "over", "won-and-over"] | None:
        is_fresh_win = self.game.won and not self.game.kept_going
        if self.game.is_over:
            return "won-and-over" if is_fresh_win else "over"
        return "won" if is_fresh_win else None

    @property
    def board(self) -> Board:
        """The board to show, which in a followed game may be waiting for its new tile."""
        return self.game.board.slide(self.slide)[0] if self.slide else self.game.board

    @property
    def elapsed(self) -> float:
        return self.game.elapsed + self._thinking_time()

    def set_help(self, always_hint: bool, warn: bool) -> None:
        self._always_hint, self._warn = always_hint, warn
        self._ask_next()

    def move(self, direction: Direction) -> None:
        self.stop_autoplay()
        if self.ending or self.slide:
            self.event = "refused"
        elif direction not in self.game.board.legal_moves:
            self.event = "blocked"
        elif self.game.following:
            self.slide, self.event = direction, "slid"
            self.advice = self.question = None
        else:
            self._play(direction, None)

    def place(self, cell: int, tile: int) -> None:
        """Say where a followed game's new tile appeared."""
        if self.slide and not self.board.ranks[cell]:
            self._play(self.slide, (cell, tile))

    def undo(self) -> None:
        self.stop_autoplay()
        if self.slide:
            self._settle("unslid")
        elif not self.game.move_count and self._store.offer:
            self.bring_back()
        elif self.game.move_count:
            # A daily game's result stands as it first ended.
            if self.game.day and self.game.is_over and not self.game.practice:
                copy = self._practice_copy()
                copy.day = self.game.day
                self.start(copy)
            self._bank_time()
            self.game.undo()
            self._recall_split()
            self._save()
            self._settle("undone")
        else:
            self.event = "nothing-to-undo"

    def keep_going(self) -> None:
        if self.ending == "won":
            self.game.kept_going, self._last_move = True, self._now()
            self._save()
            self._settle("kept-going")

    def hint(self) -> None:
        self.stop_autoplay()
        is_coming = self.question and self.question.purpose != "check"
        if self.advice:
            self.event = "advised"
        elif not (self.ending or self.slide or is_coming):
            self.question = Question("hint", self.game.board)

    def start_autoplay(self) -> None:
        if not (self.game.is_over or self.game.following or self.is_autoplaying):
            self.is_autoplaying = True
            self._settle("autoplay-on")

    def stop_autoplay(self) -> None:
        if self.is_autoplaying:
            self.is_autoplaying = False
            self._settle("autoplay-off")

    def answer(self, question: Question, advice: Advice | None) -> None:
        """Take the solver's answer, or None for its failure. A stale one is dropped."""
        if question is not self.question:
            return
        self.question = None
        if advice is None:
            self.is_autoplaying = False
        elif question.purpose == "autoplay":
            self._play_for_solver(advice.best)
        elif question.purpose == "check":
            if advice.reason:
                self.is_warned, self.warning, self.event = True, advice.reason, "warned"
                self._count_hint()
            self._ask_next()
        else:
            self.advice, self.event = advice, "advised"
            # Standing hints after the first count with the move. If each were saved here, two tabs
            # would answer each other's saves for ever.
            self._owes_hint = question.purpose == "standing-hint" and self.game.hints > 0
            if not self._owes_hint:
                self._count_hint()

    def start(self, game: Game) -> None:
        """Leave the game in progress whole, offer it back, and play this one."""
        left = self.game
        if game.id == left.id:
            return self.stop_autoplay()
        self.pause()
        is_same_position = not is_played(game) and game.start == left.board
        if game.practice and is_same_position and not is_blank(left):
            game.extra["copy_of"] = origin_of(left) or left.id
        self._store.offer = self._offer_after(game)
        self._store.select(game, names_of(game))
        if is_blank(left):
            self._store.discard(left)
        return self.take_up(game)

    def pause(self) -> None:
        """Save the time spent on the move to come. Call it when the player leaves the game."""
        if self._bank_time():
            self._save()

    def new_game(self) -> None:
        self.start(Game(size=self.game.size))

    def bring_back(self) -> None:
        if self._store.offer and (game := self._store.load(self._store.offer.id)):
            self.start(game)

    def choose_size(self, size: Size) -> None:
        """Go on with that size's game in progress, or begin one."""
        if size not in names_of(self.game):
            game = self._store.recall(size)
            self.start(game if game and not (game.is_over or game.day) else Game(size=size))

    def play_daily(self, day: dt.date) -> None:
        """Go on with the day's first try. Once that is over, further tries are practice."""
        first_id = self._store.first_try(day)
        first = self.game if first_id == self.game.id else first_id and self._store.load(first_id)
        if first and not first.is_over:
            self.start(first)
        elif self.game.day != day or self.game.is_over:
            game = Game.daily(day)
            game.practice = first_id is not None
            self.start(game)

    def is_other_day(self, today: dt.date) -> bool:
        """Return whether this is another day's daily game, so that today's is worth offering."""
        return self.game.day not in (None, today)

    def take_up(self, game: Game) -> None:
        """Play a game that is already the store's game in progress."""
        self.game = game
        self.is_autoplaying = False
        self.bests = self._store.bests({} if self._is_retry else earned(game))
        self._recall_split()
        self._is_ahead = game.score >= self.best_score
        self._last_move = self._now()
        self._settle("started")

    @property
    def best_score(self) -> int:
        return self.bests.get(best_name("score", self.game.size), 0)

    def _play(self, direction: Direction, spawn: tuple[int, int] | None) -> None:
        game, before, best_before = self.game, self.game.board, self.best_score
        is_checked = self._warn and not game.following
        if self._owes_hint or (self._has_standing_hint and not self.advice):
            game.hints += 1
        elif is_checked:
            # The lack of a warning also tells the player something about the move.
            game.hints = max(game.hints, 1)
        game.move(direction, spawn, None if game.following else self._thinking_time())
        self._last_move = self._now()
        if game.milestones and game.milestones[-1].moves == game.move_count:
            self._recall_split()
        self._save()
        waiting = self._store.recall(game.size) if game.day and game.is_over else None
        if waiting and is_real(waiting) and not waiting.is_over:
            self._store.offer = offer_of(waiting)
        elif offer := self._store.offer:
            left = offer.moves_left - 1
            self._store.offer = offer._replace(moves_left=left) if left else None
        passes_best = not (self._is_ahead or game.practice) and game.score > best_before
        self._is_ahead |= passes_best
        self._settle("new-best" if passes_best else "moved")
        if is_checked:
            self.question = Question("check", before)

    def _play_for_solver(self, direction: Direction) -> None:
        if not self._is_solvers:
            # Seeing what the solver plays is a hint, should the player go back to their own game.
            self._count_hint()
            self.start(self._practice_copy())
        self.game.move(direction)
        self.game.kept_going, self._last_move = self.game.won, self._now()
        self.is_autoplaying = not self.game.is_over
        self._save()
        self._settle("solver-moved")

    def _practice_copy(self) -> Game:
        copy = self.game.fork()
        copy.practice, copy.extra["copy_of"] = True, origin_of(self.game) or self.game.id
        return copy

    @property
    def _is_solvers(self) -> bool:
        """Whether this is a copy in which the solver moved last. Only its moves have no time."""
        game = self.game
        is_played_copy = origin_of(game) and game.move_count and not game.undone
        return bool(is_played_copy and game.turns[-1].ms is None)

    @property
    def _is_retry(self) -> bool:
        """Whether another game, from an import or a second window, is this day's first try."""
        game = self.game
        first_id = self._store.first_try(game.day) if game.day and not game.practice else None
        return first_id not in (None, game.id)

    def _offer_after(self, coming: Game) -> Offer | None:
        """Return what is on offer once the game in progress has been left for `coming`."""
        left, offer = self.game, self._store.offer
        if not offer or offer.id == coming.id:
            return None if is_blank(left) else offer_of(left)
        is_origin = offer.id == origin_of(left) and (
            self._is_solvers or offer.id == origin_of(coming)
        )
        is_minor = left.day and left.is_over if is_real(left) else offer.is_real
        if not (is_blank(left) or is_origin or is_minor):
            return offer_of(left)
        is_earlier = offer.is_earlier or not is_blank(left)
        return offer._replace(is_earlier=is_earlier, moves_left=FALSE_START)

    def _recall_split(self) -> None:
        """Set the last largest tile's time beside the best, unless it is the best itself."""
        self.split = None
        for tile, _, _, ms in self.game.milestones[-1:]:
            best = self.bests.get(best_name(f"time_to_{tile}", self.game.size))
            self.split = None if ms is None else Split(tile, ms, None if best == ms else best)

    @property
    def _has_standing_hint(self) -> bool:
        return self._always_hint or self.game.following

    def _thinking_time(self) -> float:
        """The clock starts with the first move, and stands at an ending."""
        is_stopped = self.ending or self.game.following or self._is_solvers
        return self._now() - self._last_move if is_played(self.game) and not is_stopped else 0

    def _bank_time(self) -> int:
        """Put the time since the last move into the game, and return how much that was."""
        ms = int(self._thinking_time())
        self.game.undone_ms += ms
        self._last_move = self._now()
        return ms

    def _count_hint(self) -> None:
        self.game.hints += 1
        self._bank_time()
        self._save()

    def _save(self) -> None:
        game, origin_id = self.game, origin_of(self.game)
        game.practice |= self._is_retry
        # Advice on a copy is advice on the game that it was copied from.
        if game.hints and origin_id and origin_id != self._helped_origin:
            self._helped_origin, origin = origin_id, self._store.load(origin_id)
            if origin and count_advice(origin):
                self._store.save(origin)
        self._store.save(game)
        self.bests = self._store.bests(earned(game))

    def _settle(self, event: str) -> None:
        """Drop all that was about the position before."""
        self.event = event
        self.slide = self.advice = self.question = None
        self.is_warned = self._owes_hint = False
        self._ask_next()

    def _ask_next(self) -> None:
        if self.question or self.advice or self.slide:
            return
        if self.is_autoplaying:
            self.question = Question("autoplay", self.game.board)
        elif self._has_standing_hint and not self.ending:
            self.question = Question("standing-hint", self.game.board)
