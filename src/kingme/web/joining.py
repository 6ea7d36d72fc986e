"""Joins a module or a style sheet with all that it imports, so that a page fetches one file.

Over HTTP/1.1 a browser fetches six files at a time, so fifty modules cost nine round trips. The
sources stay native modules. They import only `{ names }` or nothing, and export only declarations.
"""

import posixpath
import re
from collections.abc import Callable

IMPORT = re.compile(
    r'^@?import (?:(?P<names>\{(?:\s*\w+,)*\s*\w*\s*\}) from )?"(?P<path>\.[^"]+)";', re.M
)
EXPORT = re.compile(r"^export (?=(?:async function\*?|function\*?|class|const) (\w+))", re.M)
UNSUPPORTED = re.compile(r"^(?:@?import|export)\b.*", re.M)


def join(entry: str, read: Callable[[str], str]) -> str:
    """The text of `entry` and its imports, each once, in the order that a browser runs them."""
    if not IMPORT.search(read(entry)):
        return read(entry)
    parts: dict[str, str] = {}

    def add(name: str) -> None:
        if name in parts:
            return
        source = read(name)
        for found in IMPORT.finditer(source):
            add(_target(name, found))
        parts[name] = _as_part(name, source)

    add(entry)
    return ("const modules = {};\n" if entry.endswith(".js") else "") + "".join(parts.values())


def _target(importer: str, found: re.Match[str]) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), found["path"]))


def _as_part(name: str, source: str) -> str:
    def take_names(found: re.Match[str]) -> str:
        names = found["names"]
        return f'const {names} = modules["{_target(name, found)}"];' if names else ""

    body = EXPORT.sub("", IMPORT.sub(take_names, source))
    if line := UNSUPPORTED.search(body):
        raise ValueError(f"{name} cannot be joined because of: {line[0]}")
    if name.endswith(".css"):
        return body
    # In a module, a block keeps its names to itself, those of functions too.
    exports = ", ".join(EXPORT.findall(source))
    return f'{{\n{body}modules["{name}"] = {{ {exports} }};\n}}\n'
