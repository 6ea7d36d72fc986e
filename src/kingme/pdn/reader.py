"""Reads the records of a file, one at a time."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from charset_normalizer import from_bytes

from kingme.pdn.errors import MAX_TAGS, Fault, PdnError
from kingme.pdn.kinds import other_game
from kingme.pdn.movetext import Draft, drafts
from kingme.pdn.record import UNFINISHED, Record, standard_result
from kingme.pdn.replay import Source, replay
from kingme.pdn.sections import sections, tag_bare_fens
from kingme.pdn.setup import starting_board

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]
# Moves are no language, and a stray control character is no reason to refuse a file.
_ANY_MESS = 1000


def read(path: str | PathLike[str]) -> Iterator[Record | PdnError]:
    """The records of the file at `path`, as `parse` yields them."""
    return parse(Path(path).read_bytes())


def parse(source: str | bytes) -> Iterator[Record | PdnError]:
    """Yields each record, replayed by the rules, or in its place the error that says why not.

    Nothing is raised. A source that is not text, or holds no record, yields one error.
    """
    if isinstance(source, bytes):
        decoded = from_bytes(source, cp_isolation=_ENCODINGS, threshold=_ANY_MESS).best()
        if decoded is None:
            cause = "this is not a text file in UTF-8, UTF-16 or Windows-1252"
            return iter([PdnError(cause, number=1, line=1)])
        source = str(decoded)
    return _records(tag_bare_fens(source.replace("\r\n", "\n").replace("\r", "\n")))


def _records(text: str) -> Iterator[Record | PdnError]:
    number = 0
    counted, line = 0, 1  # lines are counted only when an error needs one
    for tags, start, draft in _games(text):
        number += 1
        try:
            yield _record(text, tags, start, draft, number)
        except Fault as fault:
            line += text.count("\n", counted, fault.offset)
            counted = fault.offset
            error = PdnError(fault.cause, number=number, line=line, move=fault.move)
            error.tags = tags
            yield error
    if number == 0:
        yield PdnError("no game or position was found", number=1, line=1)


def _games(text: str) -> Iterator[tuple[dict[str, str], int, Draft]]:
    for section in sections(text):
        tags = section.tags
        for draft in drafts(text, section):
            yield tags, section.start if tags else draft.start, draft
            tags = {}


def _record(text: str, tags: dict[str, str], start: int, draft: Draft, number: int) -> Record:
    if len(tags) > MAX_TAGS:
        raise Fault(f"a record may have {MAX_TAGS} tags", start)
    if cause := other_game(tags, draft.moves):
        raise Fault(cause, start)
    board = starting_board(tags, start)
    if draft.fault:
        raise draft.fault
    line = replay(board, draft, Source.of(text, tags, draft))
    stated = standard_result(tags.get("Result", "")) or UNFINISHED
    if stated == UNFINISHED and draft.result and draft.result != UNFINISHED:
        tags["Result"] = draft.result
    return Record(board, tags, line.notes, line.comment, number)
