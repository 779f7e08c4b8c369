"""The board and the panel beside it, as styled text."""

from __future__ import annotations

from rich.text import Text

from game2048._palette import DARK, THEMES
from game2048.board import Board
from game2048.controls import CONTROLS
from game2048.game import Game

BACKGROUND, SOFT, ACCENT = (THEMES["dark"][part] for part in ("page", "soft", "accent"))
_TILE_WIDTH = 10


def board_text(board: Board, colour: bool) -> Text:
    lines = []
    for start in (0, 4, 8, 12):
        tiles = [_tile(rank, colour) for rank in board.ranks[start : start + 4]]
        lines += [Text("  " if colour else " ").join(parts) for parts in zip(*tiles, strict=True)]
    return Text("\n").join(lines)


def _tile(rank: int, colour: bool) -> list[Text]:
    label, width = str(2**rank) if rank else "", _TILE_WIDTH
    if colour:
        face, ink = DARK[rank]
        rows = [Text(words.center(width), f"bold {ink} on {face}") for words in ("", label, "")]
        # Half blocks make the gap between rows as wide as the one between columns.
        return [Text("▄" * width, face), *rows, Text("▀" * width, face)]
    if not rank:
        return [Text(words.center(width + 1)) for words in ("", "", "·", "", "")]
    inside = [f"│{words.center(width - 1)}│" for words in ("", label, "")]
    return [Text(row) for row in (f"╭{'─' * (width - 1)}╮", *inside, f"╰{'─' * (width - 1)}╯")]


def panel_text(game: Game, best: int) -> Text:
    text = Text.assemble(("2048", f"bold {ACCENT}"), ("  practice" * game.practice, SOFT), "\n\n")
    for name, number in (("Score", game.score), ("Best", best), ("Moves", game.move_count)):
        text += Text.assemble((f"{name:<8}", SOFT), (f"{number:>12,}\n", "bold"))
    text.append("\n")
    keys = [(c.label, f"{c.arrow} {c.place} {c.letter}") for c in CONTROLS.values()]
    for label, letters in (*keys, ("Older game", "b"), ("Quit", "q")):
        text += Text.assemble((f"{label:<12}", SOFT), f"{letters.upper():>8}\n")
    return text
