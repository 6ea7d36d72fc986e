"""Cuts a file into sections: a block of tags, and the text up to the next block."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kingme.pdn.errors import MAX_TAGS

_QUOTE = '["“”„]'
_TAG_START = rf"\[[^\S\n]*\w+[:=]?(?:[^\S\n]*{_QUOTE}|[^\S\n]+['\u2018\u2019])"

# A comment with no closing brace stops at the next tag line, so that it spoils only one record.
COMMENT = rf"\{{(?:[^{{}}]*\}}|(?s:.*?)(?:\}}|(?=\n[^\S\n]*{_TAG_START})|\Z))"
ESCAPED_LINE = r"%(?<!\S%).*"

_NEXT_TAG = re.compile(rf"{COMMENT}|{ESCAPED_LINE}|{_TAG_START}")
_GAP = re.compile(rf"[\s\ufeff]*(?:{ESCAPED_LINE}\s*){{0,100}}")
_TAG = re.compile(
    rf"""\[[^\S\n]*(?P<name>\w++(?:(?:[ -]\w++){{1,3}}(?=[ ]*{_QUOTE}))?)[:=]?[^\S\n]*+(?:
        "(?P<escaped>(?:[^"\\\n]++|\\.){{0,1000}})"[^\S\n]*\]
      | "(?P<wrapped>[^"\n\]]*+\n[^"\n\[]*+)"\]  # broken in two by a mail program
      | {_QUOTE}(?P<careless>.*?)(?:{_QUOTE}[^\S\n]*\]|$)  # bare inner quotes, or no end
      | ['\u2018\u2019](?P<single>.*?)(?:['\u2019][^\S\n]*\]|$)
      | (?P<unquoted>(?<=\s)[^\[\]\n]*|)\](?=\s*\[|[^\S\n]*$)
    )""",
    re.VERBOSE | re.MULTILINE,
)
_NAME_GAP = re.compile("[ -]")
_BARE_FEN = re.compile(
    r'^[^\S\n]*+(?:FEN[:=]?[ ]*)?"?([BW](?:[ ]?:[ ]?[BW](?:[-0-9K]|,[ ]?){0,150}){2})\.?"?',
    re.MULTILINE | re.IGNORECASE,
)
# Any other backslash is literal, as in a Windows path.
_ESCAPE = re.compile(r'\\(["\\])')

_STANDARD_NAMES = {
    name.lower(): name
    for name in (
        *("Event", "Site", "Date", "Round", "Black", "White", "Red", "Result"),
        *("FEN", "GameType", "Variant", "P1", "P2"),
    )
}


class Section(NamedTuple):
    """`text[start:body]` holds the tags and `text[body:end]` what follows them."""

    tags: dict[str, str]
    start: int
    body: int
    end: int


def tag_bare_fens(text: str) -> str:
    """In a text with no tags, a FEN that starts a line stands for its tag."""
    return text if re.search(_TAG_START, text) else _BARE_FEN.sub(r'[FEN "\1"]', text)


def sections(text: str) -> Iterator[Section]:
    """Covers all of `text`. Only the first section can be without tags."""
    start = 0
    while start < len(text):
        start = _skip_gap(text, start)
        tags, body = _read_tags(text, start)
        end = _next_tag(text, body)
        yield Section(tags, start, body, end)
        start = end


def _skip_gap(text: str, offset: int) -> int:
    gap = _GAP.match(text, offset)
    return gap.end() if gap else offset


def _read_tags(text: str, offset: int) -> tuple[dict[str, str], int]:
    tags: dict[str, str] = {}
    end = offset
    while len(tags) <= MAX_TAGS and (found := _TAG.match(text, offset)):
        name = _STANDARD_NAMES.get(found["name"].lower()) or _NAME_GAP.sub("_", found["name"])
        # A problem may have neither moves nor a result, so that only its tags show where it ends.
        if name in tags and (name == next(iter(tags)) or text.count("\n", end, offset) > 1):
            break
        tags[name] = _value(found)
        end = found.end()
        offset = _skip_gap(text, end)
    return tags, end


def _value(tag: re.Match[str]) -> str:
    value = tag[tag.lastindex or 0]
    if tag.lastgroup != "escaped":
        return value.strip().replace("\n", " ")
    return _ESCAPE.sub(r"\1", value) if "\\" in value else value


def _next_tag(text: str, offset: int) -> int:
    for found in _NEXT_TAG.finditer(text, offset):
        if text[found.start()] == "[":
            return found.start()
    return len(text)
