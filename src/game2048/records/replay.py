"""What every format shares: the limits, and checking moves by playing them."""

from collections.abc import Iterable

from game2048.rules.board import Direction
from game2048.rules.game import Game
from game2048.rules.size import Size
from game2048.rules.spawn import Spawn

MAX_BYTES = 8 * 2**20


Move = tuple[Direction, Spawn, int | None]


class RecordError(ValueError):
    """The text is not a game that could have been played. The message names the first fault."""


def check_length(moves: int, size: Size) -> None:
    if moves > size.max_moves:
        raise RecordError(f"that has over {size.max_moves:,} moves, more than any game can last")


def replay(game: Game, moves: Iterable[Move]) -> None:
    for direction, spawn, ms in moves:
        number = game.move_count + 1
        try:
            turn = game.move(direction, spawn, ms)
        except ValueError as error:
            raise RecordError(f"move {number}: its new tile cannot appear, as {error}") from None
        if turn is None:
            raise RecordError(f"move {number}: {direction} moves nothing")
