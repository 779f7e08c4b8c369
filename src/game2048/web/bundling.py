"""Join a page's modules into one script, which compresses a quarter smaller and takes one request.

Modules that load later must share state with the joined ones. So the page's import map points each
joined module at a stand-in, which exports the script's own values.
"""

import graphlib
import posixpath
import re
from collections.abc import Mapping

_IMPORT = re.compile(r'^import (?:(?:\* as )?(\w+|\{[^}]*\}) from )?"(\.[^"]+)";', re.M)
_LATER_IMPORT = re.compile(r'\bimport\("(\.[^"]+)"\)')
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.M)
_UNSUPPORTED = re.compile(r"^(?:import|export|await) .*|\bimport\.meta\b", re.M)


def needed_by(entry: str, scripts: Mapping[str, str]) -> list[str]:
    """List the modules that `entry` imports, directly or not, each after its own imports."""
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    for name in waiting:
        if name not in imports:
            imports[name] = [_resolve(name, path) for _, path in _IMPORT.findall(scripts[name])]
            waiting += imports[name]
    return [*graphlib.TopologicalSorter(imports).static_order()][:-1]


def stand_in(name: str) -> str:
    """Return the path of a joined module's stand-in."""
    return f"joined/{name}"


def join(entry: str, scripts: Mapping[str, str]) -> dict[str, str]:
    """Return the joined script, at the path of `entry`, and the stand-ins, by their paths."""
    files = {entry: ""}
    variables: dict[str, str] = {}
    for number, name in enumerate([*needed_by(entry, scripts), entry]):
        variable = variables[name] = f"module{number}"
        exports = "{" + ", ".join(_EXPORT.findall(scripts[name])) + "}"
        body = _body(name, scripts[name], entry, variables)
        files[entry] += f"export const {variable} = (() => {{\n{body}\nreturn {exports};\n}})();\n"
        if name != entry:
            source = f'import {{ {variable} }} from "{_relative(entry, stand_in(name))}";'
            files[stand_in(name)] = f"{source}\nexport const {exports} = {variable};"
    return files


def _body(name: str, source: str, entry: str, variables: Mapping[str, str]) -> str:
    """Rewrite a module as the body of a function in `entry`."""

    def declare(found: re.Match[str]) -> str:
        names = (found[1] or "{}").replace(" as ", ": ")
        return f"const {names} = {variables[_resolve(name, found[2])]};"

    def repoint(found: re.Match[str]) -> str:
        return f'import("{_relative(_resolve(name, found[1]), entry)}")'

    body = _LATER_IMPORT.sub(repoint, _IMPORT.sub(declare, _EXPORT.sub("", source)))
    if found := _UNSUPPORTED.search(body):
        raise ValueError(f"{name} cannot be joined into {entry}, because it has `{found[0]}`")
    return body


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))


def _relative(name: str, importer: str) -> str:
    return "./" + posixpath.relpath(f"/{name}", posixpath.dirname(f"/{importer}"))
