"""The whole site as {path: content}.

Scripts and styles live in a folder named by their hash, so a page can never mix two versions.
"""

from __future__ import annotations

import hashlib
import json
import posixpath
import re
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

import jinja2

from game2048 import search_plan
from game2048.advice import grades, words
from game2048.data.shipped import DATA, ROLES, shipped_network
from game2048.look import palette
from game2048.rules.board import Board
from game2048.rules.size import Size
from game2048.session import FALSE_START
from game2048.session.controls import CONTROLS
from game2048.web import examples, strategy

PAGES = ("index", "how-to-play", "strategy", "games", "review", "practice")

_STATIC = Path(__file__).parent / "static"
_VERSION_MARK = "VERSIONMARK"
_UNSHIPPED = re.compile(rb"^ *(//.*\n|/\*(?:[^*]|\*(?!/))*\*/\n)|^ +", re.M)


def site_files() -> dict[str, bytes]:
    networks = {role: shipped_network(role) for role in ROLES}
    assets = {
        path.relative_to(_STATIC).as_posix(): _shipped(path)
        for path in sorted(_STATIC.rglob("*.*"))
        if path.suffix in (".js", ".css", ".svg", ".png", ".wasm")
    }
    assets["config.js"] = _config(networks).encode()
    assets["core/solver/config.js"] = _module({"PLANS": _constants(search_plan)}).encode()
    assets["core/advice/config.js"] = _module(
        _constants(words) | {"GRADES": _constants(grades)}
    ).encode()
    starters = json.loads((DATA / "puzzles.json").read_bytes())["puzzles"]
    assets["pages/practice/starters.js"] = _module({"STARTERS": starters}).encode()
    folder = f"assets/{_VERSION_MARK}"
    files = {f"{folder}/{name}": content for name, content in assets.items()}

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("game2048.web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["commas"] = "{:,.0f}".format
    templates.globals |= {
        "assets": folder,
        "controls": CONTROLS,
        "chances_title": words.CHANCES_TITLE,
        "sizes": list(Size),
        "palette": palette,
        "examples": examples,
        "study": strategy.load(),
        "parse": Board.parse,
        "imports": lambda entry: _imports(entry, assets),
    }
    for name in (*(f"{page}.html" for page in PAGES), "manifest.webmanifest"):
        files[name] = templates.get_template(name).render(page=name).encode()

    digest = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()
    worker = (
        f"const VERSION = {json.dumps(_VERSION_MARK)};\nconst FILES = {json.dumps([*files])};\n"
    )
    files["sw.js"] = worker.encode() + (_STATIC.parent / "sw.js").read_bytes()
    mark, version = _VERSION_MARK, digest[:10]
    return {
        name.replace(mark, version): content.replace(mark.encode(), version.encode())
        for name, content in files.items()
    } | {f"networks/{path.name}": path.read_bytes() for path in networks.values()}


def _shipped(path: Path) -> bytes:
    """A file without indentation and lines of comment, which would be a third of the download."""
    content = path.read_bytes()
    return _UNSHIPPED.sub(b"", content) if path.suffix in (".js", ".css") else content


def _config(networks: dict[str, Path]) -> str:
    """The constants that Python and the client share. `config.d.ts` has their types."""
    values = {
        "CONTROLS": {action: control._asdict() for action, control in CONTROLS.items()},
        "FALSE_START": FALSE_START,
        "NETWORKS": {
            role: {"file": path.name, "bytes": path.stat().st_size}
            for role, path in networks.items()
        },
    }
    return _module(values)


def _constants(module: ModuleType) -> dict[str, Any]:
    return {name: value for name, value in vars(module).items() if name.isupper()}


def _module(values: Mapping[str, Any]) -> str:
    return "".join(f"export const {name} = {json.dumps(data)};\n" for name, data in values.items())


def _imports(entry: str, assets: dict[str, bytes]) -> list[str]:
    """Every module that `entry` needs, so that a page can ask for them all at once."""
    found = [entry]
    for name in found:
        for target in re.findall(r'(?:from|^import) "(\.[^"]+)";', assets[name].decode(), re.M):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
            if path not in found:
                found.append(path)
    return found[1:]
