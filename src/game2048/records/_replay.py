"""What every format shares: the limits, and checking moves by playing them."""

from collections.abc import Iterable

from game2048.board import Direction
from game2048.game import Game
from game2048.spawn import Spawn

MAX_BYTES = 2 * 2**20
MAX_MOVES = 200_000


class RecordError(ValueError):
    """The text is not a game that could have been played. The message names the first fault."""


def check_length(moves: int) -> None:
    if moves > MAX_MOVES:
        raise RecordError("that has over 200,000 moves, more than any game can last")


def replay(game: Game, moves: Iterable[tuple[Direction, Spawn]]) -> None:
    for direction, spawn in moves:
        number = game.move_count + 1
        try:
            turn = game.move(direction, spawn)
        except ValueError as error:
            raise RecordError(f"move {number}: its new tile cannot appear, as {error}") from None
        if turn is None:
            raise RecordError(f"move {number}: {direction} moves nothing")
