"""The whole site as {path: content}.

Scripts live in a folder named by their hash, so a page can never mix two versions. Styles go into
each page, where they compress with it and cost no request before the first paint.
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
import minify_html

from game2048 import search_plan
from game2048.advice import grades, words
from game2048.data.shipped import DATA, ROLES, shipped_network
from game2048.look import palette
from game2048.rules import patterns
from game2048.rules.board import Board
from game2048.rules.size import Size
from game2048.session import FALSE_START
from game2048.session.controls import CONTROLS
from game2048.web import examples, strategy

PAGES = ("index", "how-to-play", "strategy", "games", "review", "practice")

_WEB = Path(__file__).parent
_STATIC = _WEB / "static"
_VERSION_MARK = "VERSIONMARK"
# The minifier keeps a script's comments, which would be a quarter of the download.
_COMMENT = re.compile(r"^ *//.*|/\*\*\s(?s:.*?)\*/", re.M)


def site_files() -> dict[str, bytes]:
    """Build the site, and return each file's content by its path."""
    networks = {role: shipped_network(role) for role in ROLES}
    assets = {
        path.relative_to(_STATIC).as_posix(): path.read_bytes()
        for path in sorted(_STATIC.rglob("*.*"))
        if path.suffix in (".js", ".svg", ".png", ".wasm")
    }
    assets["config.js"] = _config(networks).encode()
    assets["core/solver/config.js"] = _module({"PLANS": _constants(search_plan)}).encode()
    assets["core/rules/patterns.js"] = _module(_constants(patterns)).encode()
    assets["core/advice/config.js"] = _module(
        _constants(words) | {"GRADES": _constants(grades)}
    ).encode()
    starters = json.loads((DATA / "puzzles.json").read_bytes())["puzzles"]
    assets["pages/practice/starters.js"] = _module({"STARTERS": starters}).encode()
    folder = f"assets/{_VERSION_MARK}"
    files = {
        f"{folder}/{name}": _minified_script(content) if name.endswith(".js") else content
        for name, content in assets.items()
    }

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("game2048.web"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["commas"] = "{:,.0f}".format
    templates.filters["minified"] = _minified
    templates.globals |= {
        "assets": folder,
        "controls": CONTROLS,
        "chances_title": words.CHANCES_TITLE,
        "sizes": list(Size),
        "palette": palette,
        "examples": examples,
        "study": strategy.load(),
        "parse": Board.parse,
        "stylesheet": lambda name: (_STATIC / f"{name}.css").read_text("utf-8"),
        "imports": lambda entry: _imports(entry, assets),
    }
    for name in (*(f"{page}.html" for page in PAGES), "manifest.webmanifest"):
        files[name] = templates.get_template(name).render(page=name).encode()

    digest = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()
    constants = f"const VERSION = {_VERSION_MARK!r}, FILES = {json.dumps([*files])};"
    files["sw.js"] = _minified_script(constants.encode() + (_WEB / "sw.js").read_bytes())
    mark, version = _VERSION_MARK, digest[:10]
    return {
        name.replace(mark, version): content.replace(mark.encode(), version.encode())
        for name, content in files.items()
    } | {f"networks/{path.name}": path.read_bytes() for path in networks.values()}


def _minified(html: str) -> str:
    return minify_html.minify(_COMMENT.sub("", html), minify_css=True, minify_js=True)


def _minified_script(source: bytes) -> bytes:
    """Minify a script. The library takes only HTML, so the script passes through a tag."""
    tag = _minified(f"<script type=module>\n{source.decode()}</script>")
    return tag.partition(">")[2].removesuffix("</script>").encode()


def _config(networks: dict[str, Path]) -> str:
    """Write the constants that Python and the client share. `config.d.ts` has their types."""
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
    """List every module that `entry` needs, so that a page can ask for them all at once."""
    found = [entry]
    for name in found:
        for target in re.findall(r'(?:from|^import) "(\.[^"]+)";', assets[name].decode(), re.M):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
            if path not in found:
                found.append(path)
    return found[1:]
