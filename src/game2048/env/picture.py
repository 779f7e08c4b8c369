"""A board as an RGB frame, with no imaging library or font."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game2048.look.palette import LIGHT, THEMES
from game2048.rules.board import Board

_CELL, _GAP = 88, 8
_FRAME = THEMES["light"]["frame"]
# Digits three dots wide and five tall: an octal figure for each row.
_DIGITS = "75557 26227 71747 71717 55711 74717 74757 71111 75757 75717"


def picture(board: Board) -> NDArray[np.uint8]:
    height, width = (_GAP + n * (_CELL + _GAP) for n in (board.size.rows, board.size.columns))
    frame = np.full((height, width, 3), _rgb(_FRAME), np.uint8)
    for cell, rank in enumerate(board.ranks):
        top, left = (_GAP + place * (_CELL + _GAP) for place in divmod(cell, board.size.columns))
        frame[top : top + _CELL, left : left + _CELL] = _tile(rank)
    return frame


@cache
def _tile(rank: int) -> NDArray[np.uint8]:
    face, ink = map(_rgb, LIGHT[rank])
    tile = np.full((_CELL, _CELL, 3), face, np.uint8)
    if rank:
        glyphs = [_DIGITS.split()[int(digit)] for digit in str(2**rank)]
        rows = ["0".join(f"{int(glyph[row]):03b}" for glyph in glyphs) for row in range(5)]
        dots = np.array([[dot == "1" for dot in row] for row in rows])
        scale = min(7, (_CELL - 2 * _GAP) // dots.shape[1])
        dots = dots.repeat(scale, axis=0).repeat(scale, axis=1)
        top, left = ((_CELL - size) // 2 for size in dots.shape)
        tile[top : top + dots.shape[0], left : left + dots.shape[1]][dots] = ink
    return tile


def _rgb(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))
