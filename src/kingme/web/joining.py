"""Joins a module or a style sheet with all that it imports, so that a page fetches one file.

Over HTTP/1.1 a browser fetches six files at a time, preloaded or not, so fifty modules cost nine
more round trips. The sources stay native modules. They import only `{ names }` or nothing, and
export only declarations; whatever would not mean the same once joined is refused.
"""

import posixpath
import re
from collections.abc import Callable

IMPORT = re.compile(
    r'^@?import (?:(?P<names>\{(?:\s*\w+,)*\s*\w*\s*\}) from )?"(?P<path>\.[^"]+)";', re.M
)
ANY_IMPORT = re.compile(r"^@?import\b", re.M)
EXPORT = re.compile(r"^export (?=(?:async function\*?|function\*?|class|const) (\w+))", re.M)
# Any other import or export, a `var`, which would leak, and an `import()` outside a comment.
UNSUPPORTED = re.compile(r"^(?:@?import|export|var)\b.*|^[^*\n]*\bimport\(.*", re.M)
# Each of these is taken from the address of the joined file, not of the part.
RELATIVE_ADDRESS = re.compile(r"""import\.meta|\burl\((?!["']?(?:data:|#|/))""")


class JoinError(ValueError):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{name} cannot be joined: {cause}")


def join(entry: str, read: Callable[[str], str]) -> str:
    """The text of `entry` and its imports, each once, in the order that a browser runs them."""
    if not ANY_IMPORT.search(read(entry)):
        return read(entry)
    parts: dict[str, str] = {}

    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise JoinError(name, f"it imports itself, through {importers[-1]}")
        if name in parts:
            return
        source = read(name)
        if name.count("/") != entry.count("/") and RELATIVE_ADDRESS.search(source):
            raise JoinError(name, f"it holds a relative address, and is not as deep as {entry}")
        for found in IMPORT.finditer(source):
            target = _target(name, found)
            add(target, (*importers, name))
            if missing := _imported_names(found) - set(EXPORT.findall(read(target))):
                raise JoinError(name, f"{target} has no export of its own for {min(missing)}")
        parts[name] = _as_part(name, source)

    add(entry, ())
    return ("const $modules = {};\n" if entry.endswith(".js") else "") + "".join(parts.values())


def _target(importer: str, found: re.Match[str]) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), found["path"]))


def _imported_names(found: re.Match[str]) -> set[str]:
    return set(re.findall(r"\w+", found["names"] or ""))


def _as_part(name: str, source: str) -> str:
    def take_names(found: re.Match[str]) -> str:
        names = found["names"]
        return f'const {names} = $modules["{_target(name, found)}"];' if names else ""

    body = EXPORT.sub("", IMPORT.sub(take_names, source))
    if line := UNSUPPORTED.search(body):
        raise JoinError(name, f"it has the line {line[0].strip()}")
    if name.endswith(".css"):
        return body
    # In a module, a block keeps its names to itself, those of functions too.
    exports = ", ".join(EXPORT.findall(source))
    return f'{{\n{body}\n$modules["{name}"] = {{ {exports} }};\n}}\n'
