"""The terminal game: keys go to the session, and the screen shows it."""

import asyncio
import datetime as dt
import signal
import tempfile
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from game2048 import records
from game2048.rules.board import DIRECTIONS, Direction
from game2048.rules.game import Game
from game2048.rules.size import Size
from game2048.session import Question, Session, is_blank
from game2048.session.controls import CONTROLS
from game2048.terminal import words
from game2048.terminal.adviser import Adviser
from game2048.terminal.drawing import ACCENT, BACKGROUND, board_text, panel_text
from game2048.terminal.store import Store, data_folder

_WIDTH, _HEIGHT = 72, 22
_AUTOPLAY_PAUSE = 0.05
_SLOW_SECONDS = 0.4
"""Most answers come sooner, and a sign of work would only flicker."""
_ACTIONS = {
    **{key: name for name, it in CONTROLS.items() for key in (it.letter, it.place) if key},
    **{direction.value: direction.value for direction in DIRECTIONS},
    **{"enter": "continue", "space": "continue", "2": "place2", "4": "place4"},
    **{"b": "back", "z": "size", "y": "daily", "q": "quit"},
}


@dataclass(frozen=True)
class Options:
    seed: int | None = None
    size: Size | None = None
    daily: bool = False
    clock: bool = False
    always_hint: bool = False
    warn: bool = False


class _Clock:
    """Milliseconds that pass only while the game can be seen."""

    def __init__(self) -> None:
        self._total, self._since, self._is_running = 0.0, time.monotonic(), True

    def __call__(self) -> float:
        return self._total + (1000 * (time.monotonic() - self._since) if self._is_running else 0)

    def run(self, is_running: bool) -> None:
        self._total, self._since, self._is_running = self(), time.monotonic(), is_running


class GameApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]
    CSS = f"""
    Screen {{ align: center middle; background: {BACKGROUND}; overflow: hidden; }}
    #game {{ width: 80; max-width: 100%; height: 24; max-height: 100%; }}
    #top {{ height: 20; }}
    #board {{ width: 52; height: 20; content-align: center middle; }}
    #panel {{ width: 20; }}
    #status {{ height: 1fr; color: {ACCENT}; text-style: bold; }}
    """

    def __init__(self, store: Store, options: Options) -> None:
        super().__init__()
        self._store, self._options, self._adviser, self._clock = store, options, Adviser(), _Clock()
        self._is_touched = self._is_consulting = self._is_slow = False
        self._cursor = 0
        self._older: deque[Path] = deque()
        """While B is being pressed, every game in the order in which it comes round."""
        store.rebuild_bests()
        resumed = next((store.open(path) for path in store.paths()[:1]), None)
        game = resumed or Game()
        store.select(game, [game.size])
        self.session = Session(store, game, self._clock)
        if options.seed is not None:
            self.session.start(Game(options.seed, size=options.size))
        elif options.daily:
            self.session.play_daily(dt.date.today())
        elif options.size:
            self.session.choose_size(options.size)
        self.session.set_help(options.always_hint, options.warn)

    @property
    def game(self) -> Game:
        return self.session.game

    def compose(self) -> ComposeResult:
        with Vertical(id="game"):
            yield Horizontal(Static(id="board"), Static(id="panel"), id="top")
            yield Static(id="status")
        yield Static(f"Too small: needs {_WIDTH}×{_HEIGHT}", id="small")

    def on_mount(self) -> None:
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            with suppress(AttributeError, NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)
        self._show()
        self.call_after_refresh(lambda: self.run_worker(self._warm_up()))
        # A daily game that is left open has to notice midnight.
        self.set_interval(10, self._show)
        if self._options.clock:
            self.set_interval(0.25, self._show_panel)

    async def on_unmount(self) -> None:
        self.session.pause()
        # A terminal that was only opened and closed must not decide what opens next.
        if not self._is_touched and is_blank(self.game):
            self._store.discard(self.game)
        self._store.close()
        with suppress(Exception):
            await self._adviser.close()

    def on_resize(self, event: events.Resize) -> None:
        fits = event.size.width >= _WIDTH and event.size.height >= _HEIGHT
        self.query_one("#game").display = fits
        self.query_one("#small").display = not fits
        self._clock.run(fits)

    def on_app_blur(self) -> None:
        self._clock.run(False)

    def on_app_focus(self) -> None:
        self._clock.run(True)

    def on_key(self, event: events.Key) -> None:
        action = _ACTIONS.get(event.key.lower())
        if action == "quit":
            self.exit()
        elif action and self.query_one("#game").display:
            self._is_touched, self._store.problem = True, ""
            if action != "back":
                self._older.clear()
            self._act(action)
            self._show()

    def _act(self, action: str) -> None:
        session, sizes = self.session, list(Size)
        if action in DIRECTIONS:
            return self._move(Direction(action))
        actions: dict[str, Callable[[], None]] = {
            "new": session.new_game,
            "back": self._go_back,
            "undo": session.undo,
            "hint": session.hint,
            "continue": session.keep_going,
            "autoplay": session.stop_autoplay if session.is_autoplaying else session.start_autoplay,
            "place2": lambda: session.place(self._cursor_cell, 2),
            "place4": lambda: session.place(self._cursor_cell, 4),
            "size": lambda: session.choose_size(sizes[sizes.index(self.game.size) - 1]),
            "daily": lambda: session.play_daily(dt.date.today()),
        }
        return actions[action]()

    def _move(self, direction: Direction) -> None:
        if self.session.slide:
            self._cursor += 1 if direction in ("right", "down") else -1
        else:
            self._cursor = 0
            self.session.move(direction)

    @property
    def _cursor_cell(self) -> int:
        cells = self.session.board.empty_cells or (0,)
        return cells[self._cursor % len(cells)]

    def _go_back(self) -> None:
        """First the game on offer, and then round all that are saved."""
        store, left = self._store, self.game
        if not self._older:
            self._older.extend(store.paths())
            self.session.bring_back()
        for _ in range(len(self._older)):
            if self.game is not left:
                break
            self._older.rotate(-1)
            is_other = self._older[0] != store.path_of(left) and self._older[0].exists()
            if is_other and (game := store.open(self._older[0])):
                self.session.start(game)
        store.problem = "There is no other game." if self.game is left else ""

    async def _warm_up(self) -> None:
        with suppress(Exception):
            await self._adviser.advice(Question("autoplay", Game().board), self.game)

    async def _consult(self) -> None:
        """Answer questions until there are none. One that has gone stale is never put."""
        while question := self.session.question:
            timer = self.set_timer(_SLOW_SECONDS, self._show_work)
            try:
                advice = await self._adviser.advice(question, self.game)
            except Exception as error:
                advice, self._store.problem = None, f"The solver stopped. {error}"
            timer.stop()
            self._is_slow = False
            self.session.answer(question, advice)
            self._show()
            if self.session.is_autoplaying:
                await asyncio.sleep(_AUTOPLAY_PAUSE)
        self._is_consulting = False

    def _show_work(self) -> None:
        self._is_slow = True
        self._show()

    def _show(self) -> None:
        session, store = self.session, self._store
        lines = [store.problem] if store.problem else []
        if self.game.id in store.unsaved:
            lines.append("Not being saved: the data folder is not writable.")
        if session.is_other_day(dt.date.today()):
            lines.append(f"This is the daily game of {self.game.day}. Y plays today’s.")
        lines += words.status(session, store.offer, self._adviser.is_warm, self._is_slow)
        cursor = self._cursor_cell if session.slide else None
        board = board_text(session.board, not self.no_color, cursor)
        self.query_one("#board", Static).update(board)
        self.query_one("#status", Static).update(Text("\n".join(lines)))
        self._show_panel()
        if session.question and not self._is_consulting:
            self._is_consulting = True
            self.run_worker(self._consult())

    def _show_panel(self) -> None:
        self.query_one("#panel", Static).update(panel_text(self.session, self._options.clock))


def play(options: Options) -> str:
    """Run the game until the player leaves, and return lines that say where it is saved."""
    store = Store(data_folder())
    app = GameApp(store, options)
    app.run(mouse=False)
    return farewell(store, app.game)


def farewell(store: Store, game: Game) -> str:
    lines = [_rescue(it, store.path_of(it)) for it in store.unsaved.values() if not is_blank(it)]
    if game.id not in store.unsaved and not is_blank(game):
        lines.append(f"Saved in {store.path_of(game)}")
    if game.day and game.is_over and not game.practice:
        lines.append(words.daily_line(game))
    return "\n".join(lines)


def _rescue(game: Game, home: Path) -> str:
    record = records.dumps(game)
    try:
        path = Path(tempfile.mkdtemp(prefix="game2048-"), home.name)
        path.write_text(record)
    except OSError:
        return f"This game could not be saved. Here is its record:\n{record}"
    return f"{home.parent} is not writable, so this game is in {path}"
