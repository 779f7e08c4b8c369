"""What programs can rely on. Run as a script, it prints a release's `fixtures/interface-*.json`."""

import importlib
import inspect
import json
import re

from game2048 import cli
from game2048.web._site import site_files

MODULES = [
    "",
    ".board",
    ".game",
    ".spawn",
    ".records",
    ".engine",
    ".env",
    ".lab",
    ".review",
    ".web",
]


def interface():
    """Each public name, command and page, with the parameters or flags that it takes."""
    found = {}
    for suffix in MODULES:
        module = importlib.import_module(f"game2048{suffix}")
        for name in getattr(module, "__all__", None) or _defined_in(module):
            found |= _described(f"{module.__name__}.{name}", getattr(module, name))
    for name, command in cli._commands.commands.items():
        found[f"game2048 {name}"] = [
            f"*{flag}=" if flag.startswith("-") else flag + ("" if parameter.required else "=")
            for parameter in command.params
            for flag in parameter.opts
        ]
    return found | {f"/{path}": [] for path in site_files() if "/" not in path}


def _defined_in(module):
    return re.findall(
        r"^(?:def |class |(?=[A-Z_]+ = ))([A-Za-z]\w*)", inspect.getsource(module), re.M
    )


def _described(name, value):
    found = {name: _parameters(value)}
    if inspect.isclass(value):
        for owner in value.__mro__:
            if owner.__module__.startswith("game2048"):
                members = [*vars(owner), *vars(owner).get("__annotations__", ())]
                for member in (it for it in members if not it.startswith("_")):
                    found[f"{name}.{member}"] = _parameters(getattr(value, member, None))
    return found


def _parameters(value):
    """`*` marks one that must be named, and `=` one that may be left out."""
    if inspect.isclass(value):
        value = value.__init__
    if not inspect.isfunction(value) and not inspect.ismethod(value):
        return []
    return [
        ("*" if it.kind == it.KEYWORD_ONLY else "") + name + ("" if it.default is it.empty else "=")
        for name, it in inspect.signature(value).parameters.items()
        if name != "self" and it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)
    ]


if __name__ == "__main__":
    entries = (f"{json.dumps(name)}: {json.dumps(it)}" for name, it in sorted(interface().items()))
    print("{\n" + ",\n".join(entries) + "\n}")
