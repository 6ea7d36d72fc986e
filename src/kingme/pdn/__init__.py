"""Game records in Portable Draughts Notation, read as people write them and written as PDN 3.0."""

from kingme.pdn.errors import PdnError
from kingme.pdn.reader import parse, read
from kingme.pdn.record import Note, Record, Variation
from kingme.pdn.writer import format_movetext, format_record, write

__all__ = [
    "Note",
    "PdnError",
    "Record",
    "Variation",
    "format_movetext",
    "format_record",
    "parse",
    "read",
    "write",
]
