"""`render_mode="human"`: the board in colour, redrawn in place in a terminal or a notebook."""

import importlib
import time

from rich.console import Console
from rich.control import Control
from rich.text import Text

from game2048.look.notebook import section
from game2048.look.palette import LIGHT
from game2048.rules.board import Board

_CELL_WIDTH = 8


class Screen:
    def __init__(self) -> None:
        self._height = 0
        self._shown_at = -float("inf")
        self._notebook_output = None

    def show(self, board: Board, score: int, frames_a_second: float) -> None:
        console = Console()
        if not (console.is_terminal or console.is_jupyter):
            console.out(f"Score {score}\n{board}\n", highlight=False)
            return
        time.sleep(max(0.0, self._shown_at + 1 / frames_a_second - time.monotonic()))
        self._shown_at = time.monotonic()
        if console.is_jupyter:
            self._show_in_notebook(board, score)
            return
        lines = [Text(f"Score {score:<12,}"), *_coloured(board)]
        with console:
            console.control(Control.move(y=-self._height))
            console.print(*lines, sep="\n", no_wrap=True)
        self._height = len(lines)

    def _show_in_notebook(self, board: Board, score: int) -> None:
        frame = {"text/html": section(f"{score:,} points", "", {"": board._repr_html_()})}
        if self._notebook_output:
            self._notebook_output.update(frame, raw=True)
        else:
            display = importlib.import_module("IPython.display").display
            self._notebook_output = display(frame, raw=True, display_id=True)


def _coloured(board: Board) -> list[Text]:
    lines = []
    for row in board.rows:
        for is_middle in (False, True, False):
            line = Text()
            for tile in row:
                face, ink = LIGHT[max(tile.bit_length() - 1, 0)]
                label = tile if is_middle and tile else ""
                line.append(f"{label:^{_CELL_WIDTH}}", f"bold {ink} on {face}")
            lines.append(line)
    return lines
