"""The terminal game's screen and keys."""

from __future__ import annotations

import asyncio
import signal
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from game2048 import records
from game2048.board import DIRECTIONS, Direction
from game2048.controls import CONTROLS
from game2048.game import Game
from game2048.terminal._adviser import Adviser, AdviserError
from game2048.terminal._drawing import ACCENT, BACKGROUND, board_text, panel_text
from game2048.terminal._store import Slot, Store, data_folder

_WIDTH, _HEIGHT = 72, 22
_AUTOPLAY_PAUSE = 0.05
_OFFER_BACK_MOVES = 10
_ACTIONS = {
    **{key: name for name, it in CONTROLS.items() for key in (it.letter, it.place) if key},
    **{direction.value: direction.value for direction in DIRECTIONS},
    **{"enter": "continue", "space": "continue", "b": "back", "q": "quit"},
}


class GameApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]
    CSS = f"""
    Screen {{ align: center middle; background: {BACKGROUND}; overflow: hidden; }}
    #game {{ width: {_WIDTH}; height: {_HEIGHT}; }}
    #board {{ width: 52; }}
    #panel {{ width: 20; padding-top: 1; }}
    #status {{ height: 2; color: {ACCENT}; text-style: bold; }}
    """

    def __init__(self, store: Store, seed: int | None = None) -> None:
        super().__init__()
        self._store, self._adviser = store, Adviser()
        self._is_autoplaying = False
        paths = store.paths()
        self.shelf: list[Slot | Path] = [*paths[:-1]]
        """The other games, the next to come back at the end."""
        self.is_touched = False
        self._offer, self._offer_until = "", 0
        resumed, self._message = store.open(paths[-1]) if paths else (None, "")
        self.slot = resumed or store.new_slot(Game(seed))
        if resumed and seed is not None:
            self._replace(Game(seed))

    @property
    def game(self) -> Game:
        return self.slot.game

    @property
    def slots(self) -> list[Slot]:
        return [*(entry for entry in self.shelf if isinstance(entry, Slot)), self.slot]

    def compose(self) -> ComposeResult:
        with Vertical(id="game"):
            yield Horizontal(Static(id="board"), Static(id="panel"))
            yield Static(id="status")
        yield Static(f"Too small: needs {_WIDTH}×{_HEIGHT}", id="small")

    def on_mount(self) -> None:
        for name in ("SIGTERM", "SIGHUP", "SIGINT"):
            with suppress(AttributeError, NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)
        self._save()
        self._show()
        self.call_after_refresh(lambda: self.run_worker(self._warm_up()))

    async def on_unmount(self) -> None:
        await self._adviser.close()
        # A terminal that was only opened and closed must not decide what opens next.
        if not self.is_touched and not _is_worth_keeping(self.game):
            self.slot.discard()
        for slot in self.slots:
            slot.release()

    def on_resize(self, event: events.Resize) -> None:
        fits = event.size.width >= _WIDTH and event.size.height >= _HEIGHT
        self.query_one("#game").display = fits
        self.query_one("#small").display = not fits

    def on_key(self, event: events.Key) -> None:
        action = _ACTIONS.get(event.key.lower())
        if action == "quit":
            self.exit()
        elif action and self.query_one("#game").display:
            was_autoplaying, self._is_autoplaying, self._message = self._is_autoplaying, False, ""
            self.is_touched = True
            self.workers.cancel_group(self, "solver")
            if not (action == "autoplay" and was_autoplaying):
                self._act(action)
            self._save()
            self._show()

    def _act(self, action: str) -> None:
        game = self.game
        if action == "new":
            self._replace(Game())
        elif action == "back":
            self._bring_back()
        elif action == "undo":
            game.undo()
        elif action == "continue":
            game.kept_going = game.kept_going or (game.won and not game.is_over)
        elif action == "autoplay" and not game.is_over:
            self._is_autoplaying = True
            self.run_worker(self._autoplay(), group="solver")
        elif game.is_over or (game.won and not game.kept_going):
            return
        elif action == "hint":
            self.run_worker(self._hint(), group="solver")
        elif action in DIRECTIONS:
            game.move(action)

    def _replace(self, game: Game) -> None:
        self._switch(self._store.new_slot(game), len(self.shelf))
        self._offer, self._offer_until = "last" * bool(self.shelf), _OFFER_BACK_MOVES

    def _bring_back(self) -> None:
        while self.shelf:
            entry = self.shelf.pop()
            if slot := entry if isinstance(entry, Slot) else self._store.open(entry)[0]:
                # The game that is left goes to the far end, so that B comes round to every one.
                self._switch(slot, 0)
                self._offer = ""
                return
        self._message = "There is no other game."

    def _switch(self, slot: Slot, shelf_place: int) -> None:
        if _is_worth_keeping(self.game):
            self.shelf.insert(shelf_place, self.slot)
        else:
            self.slot.discard()
        self.slot = slot

    async def _warm_up(self) -> None:
        with suppress(AdviserError):
            await self._adviser.best_move(Game().board)

    async def _best_move(self) -> Direction | None:
        if not self._adviser.is_warm:
            self._message = "The solver is warming up. You can play on."
            self._show()
        try:
            direction = await self._adviser.best_move(self.game.board)
        except AdviserError as error:
            self._message, self._is_autoplaying = str(error), False
            self._show()
            return None
        self._message = ""
        return direction

    async def _hint(self) -> None:
        if direction := await self._best_move():
            self.game.hints += 1
            self._message = f"Best move: {CONTROLS[direction].arrow} {direction}"
            self._save()
            self._show()

    async def _autoplay(self) -> None:
        while self._is_autoplaying and (direction := await self._best_move()):
            self._keep_own_game()
            self.game.move(direction)
            self.game.practice, self.game.kept_going = True, self.game.won
            self._is_autoplaying = not self.game.is_over
            self._save()
            self._show()
            await asyncio.sleep(_AUTOPLAY_PAUSE)

    def _keep_own_game(self) -> None:
        """One slip of a finger must not cost a record run."""
        if not self.game.practice and self.game.move_count >= _OFFER_BACK_MOVES:
            own = self._store.new_slot(self.game.copy())
            # Whoever comes back to it has seen the solver's moves.
            own.game.hints += 1
            own.save()
            self.shelf.append(own)
            self._offer = "own"
        if self._offer == "own":
            self._offer_until = self.game.move_count + _OFFER_BACK_MOVES

    def _save(self) -> None:
        self.slot.save()
        self._store.credit(0 if self.game.practice else self.game.score)

    def _show(self) -> None:
        warning = (
            "" if self.slot.is_saved else "\nNot being saved: the data folder is not writable."
        )
        self.query_one("#board", Static).update(board_text(self.game.board, not self.no_color))
        self.query_one("#panel", Static).update(panel_text(self.game, self._store.best))
        self.query_one("#status", Static).update(Text(self._status() + warning))

    def _status(self) -> str:
        game = self.game
        is_fresh_win = game.won and not game.kept_going
        if self._message:
            return self._message
        if game.is_over:
            return "You win! " * is_fresh_win + "Game over. U undoes, R starts a new game."
        if is_fresh_win:
            return f"You win! 2048 in {game.move_count:,} moves. Enter: Keep going."
        if self._is_autoplaying:
            return "Autoplay. Any of the keys stops it."
        if self._offer and game.move_count < self._offer_until:
            return f"Your {self._offer} game is kept. B brings it back."
        return ""


def _is_worth_keeping(game: Game) -> bool:
    """An untouched opening is not: holding R down must not bury the real game."""
    return bool(game.move_count or game.undone or game.start.largest_tile > 4)


def play(seed: int | None = None) -> str:
    """Run the game until the player leaves, and return a line that says where it is saved."""
    app = GameApp(Store(data_folder()), seed)
    app.run(mouse=False)
    slots = [slot for slot in app.slots if _is_worth_keeping(slot.game)]
    lines = [_rescue(slot) for slot in slots if not slot.is_saved]
    if app.slot in slots and app.slot.is_saved:
        lines.append(f"Saved in {app.slot.path}")
    return "\n".join(lines)


def _rescue(slot: Slot) -> str:
    record = records.dumps(slot.game)
    try:
        path = Path(tempfile.mkdtemp(prefix="game2048-"), slot.path.name)
        path.write_text(record)
    except OSError:
        return f"This game could not be saved. Here is its record:\n{record}"
    return f"{slot.path.parent} is not writable, so this game is in {path}"
