"""What each environment has been told since its reset, so that its episode can become a `Game`."""

from game2048.engine.boards.batch import Batch
from game2048.rules.board import DIRECTIONS, Board
from game2048.rules.game import Game

_STEPS_BETWEEN_TRIMS = 256


class Episodes:
    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        self._starts: dict[int, Board | None] = {}
        # A row for each step, with a byte for each environment.
        self._actions = bytearray()
        self._width = len(batch.seeds)
        self._steps_to_trim = _STEPS_BETWEEN_TRIMS

    def start(self, index: int, seed: int, board: Board | None) -> None:
        self._batch.start(index, seed, board)
        self._starts[index] = board

    def note(self, actions: bytes) -> None:
        """Take the actions of a step that has just been made."""
        self._actions += actions
        self._steps_to_trim -= 1
        if not self._steps_to_trim:
            self._steps_to_trim = _STEPS_BETWEEN_TRIMS
            del self._actions[: self._row(int(self._batch.steps.max()))]

    def game(self, index: int) -> Game:
        batch, index = self._batch, range(self._width)[index]
        board = None if batch.is_dealt[index] else self._starts[index]
        game = Game(int(batch.seeds[index]), board, batch.size)
        for action in self._actions[self._row(int(batch.steps[index])) + index :: self._width]:
            game.move(DIRECTIONS[action])
        return game

    def _row(self, steps_ago: int) -> int:
        return len(self._actions) - steps_ago * self._width
