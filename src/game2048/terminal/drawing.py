"""The board and the panel beside it, as styled text."""

from rich.text import Text

from game2048.look.palette import DARK, THEMES
from game2048.rules.board import Board
from game2048.session import Session
from game2048.session.controls import CONTROLS
from game2048.terminal.words import duration

BACKGROUND, SOFT, ACCENT = (THEMES["dark"][part] for part in ("page", "soft", "accent"))


def board_text(board: Board, colour: bool, cursor: int | None = None) -> Text:
    columns = board.size.columns
    labels = [str(tile or ("?" if cell == cursor else "")) for cell, tile in enumerate(board.tiles)]
    # Five tiles a side have to fit where four do.
    width, padding = (10, [""]) if columns < 5 else (8, [])
    draw = _coloured if colour else _outlined
    tiles = [
        draw(rank, [*padding, label, *padding], width)
        for rank, label in zip(board.ranks, labels, strict=True)
    ]
    rows = [tiles[start : start + columns] for start in range(0, len(tiles), columns)]
    return Text("\n").join(Text().join(parts) for row in rows for parts in zip(*row, strict=True))


def _coloured(rank: int, lines: list[str], width: int) -> list[Text]:
    face, ink = DARK[rank]
    inside = [Text(line.center(width), f"bold {ink} on {face}") for line in lines]
    # Half blocks make the gap between rows as wide as the one between columns.
    rows = [Text("▄" * width, face), *inside, Text("▀" * width, face)]
    return [Text.assemble(" ", row, " ") for row in rows]


def _outlined(rank: int, lines: list[str], width: int) -> list[Text]:
    if rank:
        inside = [f"│{line.center(width)}│" for line in lines]
        return [Text(row) for row in (f"╭{'─' * width}╮", *inside, f"╰{'─' * width}╯")]
    rows = ["", *lines, ""]
    rows[len(rows) // 2] = "".join(lines) or "·"
    return [Text(row.center(width + 2)) for row in rows]


def panel_text(session: Session, has_clock: bool) -> Text:
    game, split = session.game, session.split
    kind = "practice" if game.practice else "daily" if game.day else ""
    size = "" if game.size == "4x4" else game.size.replace("x", "×")
    text = Text.assemble(
        "\n", ("2048", f"bold {ACCENT}"), (f"  {size} {kind}".rstrip(), SOFT), "\n"
    )
    figures = {
        "Score": f"{game.score:,}",
        "Best": f"{session.best_score:,}",
        "Moves": f"{game.move_count:,}",
    }
    if has_clock:
        figures["Time"] = duration(session.elapsed)
    if has_clock and split:
        against = f" {(split.ms - split.best) / 1000:+.1f}" if split.best else ""
        figures[str(split.tile)] = duration(split.ms) + against
    elif has_clock:
        figures[""] = ""
    for name, figure in figures.items():
        text += Text.assemble((f"{name:<7}", SOFT), (f"{figure:>13}\n", "bold"))
    text.append("\n")
    keys = [(c.label, f"{c.arrow} {c.place} {c.letter}") for c in CONTROLS.values()]
    keys += [("Older game", "b"), ("Board size", "z"), ("Today’s game", "y"), ("Quit", "q")]
    for label, letters in keys:
        text += Text.assemble((f"{label:<12}", SOFT), f"{letters.upper():>8}\n")
    return text
