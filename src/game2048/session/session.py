"""What each action does to the game in progress. Twin: `session.js`."""

from __future__ import annotations

import datetime as dt
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from game2048.rules.board import Board, Direction
from game2048.rules.game import Game
from game2048.rules.size import Size
from game2048.session.bests import best_name, earned
from game2048.session.keeping import FALSE_START, Offer, Store, is_blank, is_played, is_real


@dataclass(frozen=True, eq=False)
class Question:
    """What the session wants of the solver. A "check" is about the move just played."""

    purpose: Literal["hint", "standing-hint", "check", "autoplay"]
    board: Board


class Advice(NamedTuple):
    best: Direction
    blunders: Collection[Direction] = ()
    reason: str = ""
    chances: Mapping[str, str] | None = None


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
    question: Question | None
    advice: Advice | None
    split: Split | None
    is_autoplaying: bool
    is_warned: bool
    _owes_hint: bool

    def __init__(self, store: Store, game: Game, now: Callable[[], float]) -> None:
        self._store, self._now = store, now
        self._always_hint = self._warn = False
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
        elif not is_played(self.game) and self._store.offer:
            self.bring_back()
        elif self.game.move_count:
            if self.ending:
                self._last_move = self._now()
            self.game.undo()
            self._is_solvers = False
            self.split = None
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
            if self._last_direction in advice.blunders:
                self.is_warned, self.event = True, "warned"
                self._count_hint()
            self._ask_next()
        else:
            self.advice, self.event = advice, "advised"
            # A standing hint counts with the move: two tabs that saved it here would never settle.
            self._owes_hint = question.purpose == "standing-hint"
            if not self._owes_hint:
                self._count_hint()

    def start(self, game: Game, *, is_takeover: bool = False) -> None:
        """Leave the game in progress whole, offer it back, and play this one."""
        left, offer = self.game, self._store.offer
        if game.id == left.id:
            return self.stop_autoplay()
        if offer and offer.id == game.id:
            offer = None
        if is_real(left) or not (is_blank(left) or (offer and offer.is_real)):
            offer = Offer(left.id, is_real(left), is_takeover, FALSE_START)
        self._store.offer = offer and offer._replace(moves_left=FALSE_START)
        is_first_try = game.day and not game.practice and not is_played(game)
        self._store.select(game, [game.size, "daily"] if is_first_try else [game.size])
        if is_blank(left):
            self._store.discard(left)
        return self.take_up(game)

    def new_game(self) -> None:
        self.start(Game(size=self.game.size))

    def bring_back(self) -> None:
        if self._store.offer and (game := self._store.load(self._store.offer.id)):
            self.start(game)

    def choose_size(self, size: Size) -> None:
        """Each size has a game in progress of its own."""
        if size != self.game.size:
            game = self._store.recall(size)
            self.start(game if game and not game.is_over else Game(size=size))

    def play_daily(self, day: dt.date) -> None:
        """Go on with the day's first try. Once that is over, further tries are practice."""
        if self.game.day == day and not self.game.is_over:
            return
        first, game = self._store.recall("daily"), Game.daily(day)
        game.practice = bool(first and first.day == day)
        self.start(first if first and game.practice and not first.is_over else game)

    def take_up(self, game: Game) -> None:
        """Play a game that is already the store's game in progress."""
        self.game = game
        self.is_autoplaying = self._is_solvers = False
        self.split = None
        self.bests = self._store.bests(earned(game))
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
            # No warning is news too.
            game.hints = max(game.hints, 1)
        game.move(direction, spawn, None if game.following else self._thinking_time())
        self._last_move, self._last_direction, self._is_solvers = self._now(), direction, False
        for reached in game.milestones[-1:]:
            if reached.moves == game.move_count and reached.ms is not None:
                best = self.bests.get(best_name(f"time_to_{reached.tile}", game.size))
                self.split = Split(reached.tile, reached.ms, best)
        self._save()
        if offer := self._store.offer:
            left = offer.moves_left - 1
            self._store.offer = offer._replace(moves_left=left) if left else None
        passes_best = not (self._is_ahead or game.practice) and game.score > best_before
        self._is_ahead |= passes_best
        self._settle("new-best" if passes_best else "moved")
        if is_checked:
            self.question = Question("check", before)

    def _play_for_solver(self, direction: Direction) -> None:
        if not self._is_solvers:
            copy = self.game.fork()
            copy.practice = True
            self.start(copy, is_takeover=True)
            self.is_autoplaying = self._is_solvers = True
        self.game.move(direction)
        self.game.kept_going, self._last_move = self.game.won, self._now()
        self.is_autoplaying = not self.game.is_over
        self._save()
        self._settle("solver-moved")

    @property
    def _has_standing_hint(self) -> bool:
        return self._always_hint or self.game.following

    def _thinking_time(self) -> float:
        """The clock starts with the first move, and stands at an ending."""
        is_running = is_played(self.game) and not (self.ending or self.game.following)
        return self._now() - self._last_move if is_running else 0

    def _count_hint(self) -> None:
        self.game.hints += 1
        self._save()

    def _save(self) -> None:
        self._store.save(self.game)
        self.bests = self._store.bests(earned(self.game))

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
