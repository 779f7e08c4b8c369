"""A record's moves and times as short text. Twin: `moves.js`."""

import re
import string
from collections.abc import Callable, Iterator, Sequence
from weakref import WeakKeyDictionary

from game2048.records.replay import Move, RecordError
from game2048.rules.board import DIRECTIONS
from game2048.rules.game import Game, Turn
from game2048.rules.spawn import Spawn

_ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
# A character is 16 × direction + the spawn's cell. Before it, * makes a 4 and + adds 16 cells.
_MOVE = re.compile(r"(\*?)(\+?)([\w-])", re.ASCII)
# Base 32, with 32 added to every digit but the last. A full stop is a time that is not known.
_TIME = re.compile(r"[g-z0-9_-]{0,5}[A-Za-f]|\.")


def _move_symbol(turn: Turn) -> str:
    beyond, cell = divmod(turn.spawn.cell, 16)
    marks = ("*" if turn.spawn.tile == 4 else "") + ("+" if beyond else "")
    return marks + _ALPHABET[16 * DIRECTIONS.index(turn.direction) + cell]


def _time_symbol(turn: Turn) -> str:
    if (ms := turn.ms) is None:
        return "."
    text = _ALPHABET[ms % 32]
    while ms := ms // 32:
        text = _ALPHABET[32 + ms % 32] + text
    return text


class _Encoder:
    """Encodes only what changed since a game's last save, so move 50,000 is as quick as move 1."""

    def __init__(self, symbol: Callable[[Turn], str]) -> None:
        self._symbol = symbol
        self._known: WeakKeyDictionary[Game, tuple[Sequence[Turn], str]] = WeakKeyDictionary()

    def __call__(self, game: Game, turns: Sequence[Turn]) -> str:
        known, text = self._known.get(game, ((), ""))
        shared = min(len(known), len(turns))
        while shared and known[shared - 1] is not turns[shared - 1]:
            shared -= 1
        dropped = sum(len(self._symbol(turn)) for turn in known[shared:])
        text = text[: len(text) - dropped] + "".join(map(self._symbol, turns[shared:]))
        self._known[game] = turns, text
        return text


_moves, _times = _Encoder(_move_symbol), _Encoder(_time_symbol)
# This list changes at its front, so it is encoded backwards.
_undone = _Encoder(lambda turn: _move_symbol(turn)[::-1])


def encode(game: Game) -> dict[str, str]:
    turns = game.turns
    times = _times(game, turns)
    return {
        "moves": _moves(game, turns),
        "undone": _undone(game, game.undone[::-1])[::-1],
        "times": times if times.strip(".") else "",
    }


def count(moves: str) -> int:
    return len(moves) - moves.count("*") - moves.count("+")


def decode(moves: str, times: str = "", first_number: int = 1) -> Iterator[Move]:
    """Return the moves, lazily. The text is checked first, so that late damage is found quickly."""
    if fault := re.search(r"[^\w*+-]|\*(?![\w+-])|\+(?![\w-])", moves, re.ASCII):
        number = first_number + count(moves[: fault.start()])
        raise RecordError(f"move {number}: that character is not a move")
    if times and _TIME.subn("", times) != ("", count(moves)):
        raise RecordError('the record\'s "times" is not one time for each move')
    known_times = (_read_time(match[0]) for match in _TIME.finditer(times))
    return (_read_move(match, next(known_times, None)) for match in _MOVE.finditer(moves))


def _read_move(match: re.Match[str], ms: int | None) -> Move:
    four, beyond, character = match.groups()
    direction, cell = divmod(_ALPHABET.index(character), 16)
    return DIRECTIONS[direction], Spawn(cell + 16 if beyond else cell, 4 if four else 2), ms


def _read_time(symbol: str) -> int | None:
    if symbol == ".":
        return None
    ms = 0
    for character in symbol:
        ms = 32 * ms + _ALPHABET.index(character) % 32
    return ms
