"""Writes PDN 3.0."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from typing import TextIO

from kingme.pdn.record import (
    MARKS,
    UNFINISHED,
    Note,
    Record,
    Variation,
    plain_comment,
    standard_result,
)
from kingme.pdn.setup import GAME_TYPES
from kingme.rules import Board, Colour

_WIDTH = 79
# Many programs know a new game only by its Event tag.
_FIRST_TAGS = ("Event", "Site", "Date", "Round", "Black", "White", "Result")
_MARK_OF_NAG = {nag: mark for mark, nag in MARKS.items()}
_TAG_NAME = re.compile(r"\w+")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_GLUE = "\x00"  # a space at which a line must not break


def write(records: Iterable[Record], file: TextIO) -> None:
    """Writes each record to an open text file, with a blank line after it."""
    for record in records:
        file.write(format_record(record) + "\n")


def format_record(record: Record) -> str:
    """One record as PDN 3.0. `GameType` and `FEN` come from its board, and jumps are in full."""
    start = record.starting_board()
    # PDN 3.0 ends every game with a star, and leaves the result to its tag.
    words = [*_main_words(record, start), UNFINISHED]
    lines = textwrap.wrap(" ".join(words), _WIDTH, break_long_words=False, break_on_hyphens=False)
    tags = [_tag(name, value) for name, value in _tags(record, start).items()]
    return "\n".join([*tags, "", *lines, ""]).replace(_GLUE, " ")


def format_movetext(record: Record) -> str:
    """A record's moves with all their annotations, on one line."""
    return " ".join(_main_words(record, record.starting_board())).replace(_GLUE, " ")


def _main_words(record: Record, start: Board) -> Iterator[str]:
    main_line = Variation(record.moves, record.notes, record.comment)
    return _words(main_line, first_ply=int(start.turn is Colour.WHITE))


def _tags(record: Record, start: Board) -> dict[str, str]:
    stated = record.tags.get("Result", "")
    is_in_words = record.result == UNFINISHED and stated.strip(" ?") and not standard_result(stated)
    result = stated if is_in_words else record.result
    tags = record.tags | {"Result": result, "GameType": GAME_TYPES[start.size]}
    if "FEN" in tags or start.size != Board().size or start.position != Board().position:
        tags["FEN"] = start.fen()
    return {name: tags[name] for name in _FIRST_TAGS if name in tags} | tags


def _tag(name: str, value: str) -> str:
    if not _TAG_NAME.fullmatch(name):
        raise ValueError(f"a tag's name may hold only letters, digits and _, not {name!r}")
    escaped = _CONTROL.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def _words(line: Variation, first_ply: int) -> Iterator[str]:
    yield from _comment(line.comment)
    was_interrupted = True
    for index, move in enumerate(line.moves):
        ply = first_ply + index
        note = line.notes.get(index) or Note()
        yield _number(ply, was_interrupted) + str(move) + _nags(note.nags)
        yield from _comment(note.comment)
        for variation in note.variations:
            yield f"({' '.join(_words(variation, ply))})"
        was_interrupted = bool(note.comment or note.variations)


def _number(ply: int, was_interrupted: bool) -> str:
    if ply % 2 == 0:
        return f"{ply // 2 + 1}.{_GLUE}"
    return f"{ply // 2 + 1}...{_GLUE}" if was_interrupted else ""


def _nags(nags: list[int]) -> str:
    mark = _MARK_OF_NAG.get(nags[0], "") if nags else ""
    return mark + "".join(f" ${nag}" for nag in nags[bool(mark) :])


def _comment(text: str) -> Iterator[str]:
    if comment := plain_comment(_CONTROL.sub(" ", text)):
        yield f"{{{comment}}}"
