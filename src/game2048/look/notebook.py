"""HTML for notebooks. Styles are inline, and a viewer that strips them still shows a table."""

from collections.abc import Container, Iterable, Mapping, Sequence
from html import escape

from game2048.look.palette import LIGHT, THEMES

_CELL = 48
# Notebooks restyle tables, so whatever they set is set again here.
_TABLE = (
    f"border-collapse:separate;border-spacing:5px;background:{THEMES['light']['frame']};"
    "border:0;border-radius:9px;margin:0;width:auto;table-layout:fixed"
)
_TILE = (
    f"width:{_CELL}px;min-width:{_CELL}px;height:{_CELL}px;padding:0;border:0;border-radius:6px;"
    "text-align:center;vertical-align:middle;font-family:system-ui,sans-serif;font-weight:700"
)


def board_html(rows: Iterable[Sequence[int]], marked: Container[int] = ()) -> str:
    lines = []
    for number, row in enumerate(rows):
        tiles = (_tile(tile, cell in marked) for cell, tile in enumerate(row, number * len(row)))
        lines.append(f'<tr style="background:none">{"".join(tiles)}</tr>')
    return f'<table style="{_TABLE}">{"".join(lines)}</table>'


def section(title: str, words: str, boards: Mapping[str, str]) -> str:
    """Plain text, above drawn boards that each have a caption."""
    figures = "".join(f"<div>{it}{escape(caption)}</div>" for caption, it in boards.items())
    return (
        f'<p style="margin:16px 0 8px;max-width:46em"><b>{escape(title)}</b> {escape(words)}</p>'
        f'<div style="display:flex;flex-wrap:wrap;gap:16px;line-height:2">{figures}</div>'
    )


def _tile(tile: int, is_marked: bool) -> str:
    face, ink = LIGHT[max(tile.bit_length() - 1, 0)]
    size = min(22, 5 * _CELL // (4 * len(str(tile))))
    ring = f";box-shadow:0 0 0 3px {THEMES['light']['ink']}" if is_marked else ""
    style = f"{_TILE};background:{face};color:{ink};font-size:{size}px{ring}"
    return f'<td style="{style}">{tile or ""}</td>'
