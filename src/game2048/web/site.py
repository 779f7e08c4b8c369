"""The whole site as {path: content}.

Scripts live in a folder named by their hash, so a page can never mix two versions. Styles go into
each page, where they compress with it and cost no request before the first paint.
"""

import hashlib
import json
import re
import struct
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

import jinja2
import minify_html

from game2048.advice import grades, words
from game2048.data.shipped import CALIBRATIONS, DATA, ROLES, shipped_network
from game2048.look import palette
from game2048.rules import patterns
from game2048.rules.board import Board
from game2048.rules.size import Size
from game2048.session import FALSE_START
from game2048.session.controls import CONTROLS
from game2048.strategy import HOMES, PRIORITY, thresholds
from game2048.strategy import words as rule_words
from game2048.strategy.recipe import SNAKE
from game2048.web import bundling, examples, strategy

PAGES = ("index", "how-to-play", "strategy", "games", "review", "practice", "analysis")

_WEB = Path(__file__).parent
_STATIC = _WEB / "static"
_PLAY = "pages/play/main.js"
_VERSION_MARK = "VERSIONMARK"
# The minifier keeps a script's comments, which would be a quarter of the download.
_COMMENT = re.compile(r"^ *//.*|/\*\*\s(?s:.*?)\*/", re.M)


def site_files() -> dict[str, bytes]:
    """Build the site, and return each file's content by its path."""
    networks = {role: shipped_network(role) for role in ROLES}
    sources = _scripts(networks)
    scripts = sources | bundling.join(_PLAY, sources)
    assets = {name: _minified_script(script) for name, script in scripts.items()} | {
        path.relative_to(_STATIC).as_posix(): path.read_bytes()
        for path in sorted(_STATIC.rglob("*.*"))
        if path.suffix in (".svg", ".png", ".wasm")
    }
    folder = f"assets/{_VERSION_MARK}"
    files = {f"{folder}/{name}": content for name, content in assets.items()}
    joined = {
        f"./{folder}/{name}": f"./{folder}/{bundling.stand_in(name)}"
        for name in bundling.needed_by(_PLAY, sources)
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
        "sizes": list(Size),
        "palette": palette,
        "examples": examples,
        "study": strategy.load(),
        "parse": Board.parse,
        "stylesheet": lambda name: (_STATIC / f"{name}.css").read_text("utf-8"),
        "imports": lambda entry: bundling.needed_by(entry, scripts),
        "import_map": {"imports": joined},
    }
    for name in (*(f"{page}.html" for page in PAGES), "manifest.webmanifest"):
        files[name] = templates.get_template(name).render(page=name).encode()

    digest = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()
    constants = f"const VERSION = {_VERSION_MARK!r}, FILES = {json.dumps([*files])};"
    files["sw.js"] = _minified_script(constants + (_WEB / "sw.js").read_text("utf-8"))
    mark, version = _VERSION_MARK, digest[:10]
    return {
        name.replace(mark, version): content.replace(mark.encode(), version.encode())
        for name, content in files.items()
    } | {f"networks/{path.name}": path.read_bytes() for path in networks.values()}


def _scripts(networks: dict[str, Path]) -> dict[str, str]:
    """Return the client's modules, with those that carry Python's constants to it."""
    starters = json.loads((DATA / "puzzles.json").read_bytes())["puzzles"]
    rules = {"HOMES": [home._asdict() for home in HOMES], "PRIORITY": PRIORITY, "SNAKE": SNAKE}
    return {
        path.relative_to(_STATIC).as_posix(): path.read_text("utf-8")
        for path in sorted(_STATIC.rglob("*.js"))
    } | {
        "config.js": _config(networks),
        "core/solver/config.js": _module({"CALIBRATIONS": CALIBRATIONS}),
        "core/rules/patterns.js": _module(_constants(patterns)),
        "core/advice/config.js": _module(_constants(words) | {"GRADES": _constants(grades)}),
        "core/strategy/config.js": _module(rules | _constants(rule_words) | _constants(thresholds)),
        "pages/practice/starters.js": _module({"STARTERS": starters}),
    }


def _minified(html: str) -> str:
    return minify_html.minify(_COMMENT.sub("", html), minify_css=True, minify_js=True)


def _minified_script(source: str) -> bytes:
    """Minify a script. The library takes only HTML, so the script passes through a tag."""
    tag = _minified(f"<script type=module>\n{source}</script>")
    return tag.partition(">")[2].removesuffix("</script>").encode()


def _config(networks: dict[str, Path]) -> str:
    """Write the constants that Python and the client share. `config.d.ts` has their types."""
    values = {
        "CONTROLS": {action: control._asdict() for action, control in CONTROLS.items()},
        "FALSE_START": FALSE_START,
        "NETWORKS": {role: _described(path) for role, path in networks.items()},
    }
    return _module(values)


def _described(path: Path) -> dict[str, Any]:
    """Return what the browser checks a download by. Gzip ends with its content's CRC and length."""
    data = path.read_bytes()
    crc, length = struct.unpack("<II", data[-8:])
    return {"file": path.name, "bytes": len(data), "length": length, "crc": crc}


def _constants(module: ModuleType) -> dict[str, Any]:
    return {name: value for name, value in vars(module).items() if name.isupper()}


def _module(values: Mapping[str, Any]) -> str:
    return "".join(f"export const {name} = {json.dumps(data)};\n" for name, data in values.items())
