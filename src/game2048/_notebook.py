"""HTML for notebooks. Styles are inline, and a viewer that strips them still shows a table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from html import escape

from game2048._palette import LIGHT, THEMES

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


def board_html(rows: Iterable[Iterable[int]]) -> str:
    lines = (f'<tr style="background:none">{"".join(map(_tile, row))}</tr>' for row in rows)
    return f'<table style="{_TABLE}">{"".join(lines)}</table>'


def captioned(board: str, title: str, lines: Sequence[str] = ()) -> str:
    """A drawn board, with plain text beside it."""
    words = "".join(f"<br>{escape(line)}" for line in lines)
    return (
        '<div style="display:flex;flex-wrap:wrap;align-items:center;gap:8px 20px;margin:12px 0">'
        f'{board}<div style="max-width:26em;line-height:1.6"><b>{escape(title)}</b>{words}</div>'
        "</div>"
    )


def _tile(tile: int) -> str:
    face, ink = LIGHT[max(tile.bit_length() - 1, 0)]
    size = min(22, 3 * _CELL // (2 * len(str(tile))) - 2)
    return f'<td style="{_TILE};background:{face};color:{ink};font-size:{size}px">{tile or ""}</td>'
