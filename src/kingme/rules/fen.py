"""Positions as text: `B:W21,22,K5:B1-4`."""

import re
from functools import cache, lru_cache

from kingme.rules.colour import Colour
from kingme.rules.errors import FenError, quoted
from kingme.rules.geometry import Geometry, geometry_of
from kingme.rules.position import Piece, Position

# A full board takes about a hundred characters.
MAX_FEN_LENGTH = 1000

_COLOURS = {"B": Colour.BLACK, "W": Colour.WHITE}
# As it is copied from a game record: in its tag, or in the tag's quotes.
_WRAPPED = re.compile(r'(?:\[FEN\s*)?"(.*)"\s*\]?')
_ENTRY = re.compile(r"(K?)\s*([0-9]{1,4})(?:\s*[-\u2013]\s*K?([0-9]{1,4}))?")


def read_fen(fen: str, size: int) -> Position:
    """Accepts ranges, either order of sides, any case, spaces, a full stop and a PDN tag."""
    geometry = geometry_of(size)
    turn, lists = _split(fen)
    pieces: dict[int, Piece] = {}
    for colour, entries in lists.items():
        for entry in entries.removesuffix(",").split(",") if entries else ():
            squares, piece = _read_entry(entry, colour, geometry)
            for square in squares:
                if square in pieces:
                    raise FenError(f"Square {square} is used twice.")
                pieces[square] = piece
    _check_pieces(pieces, geometry)
    return Position.from_pieces(pieces, turn, size)


def write_fen(position: Position) -> str:
    own, other, kings, turn, size = position
    movers, waiters = [], []
    for bit, man, king in _entries(size, turn):
        if own & bit:
            movers.append(king if kings & bit else man)
        elif other & bit:
            waiters.append(king if kings & bit else man)
    if turn is Colour.BLACK:
        return f"B:W{','.join(waiters)}:B{','.join(movers)}"
    return f"W:W{','.join(movers)}:B{','.join(waiters)}"


@cache
def _entries(size: int, turn: Colour) -> list[tuple[int, str, str]]:
    """Each square's bit, and how a man and a king on it are written."""
    bit_at = geometry_of(size).bit_at[turn]
    return [(1 << bit_at[square], str(square), f"K{square}") for square in sorted(bit_at)]


def _split(fen: str) -> tuple[Colour, dict[Colour, str]]:
    if len(fen) > MAX_FEN_LENGTH:
        raise FenError(f"A FEN is at most {MAX_FEN_LENGTH} characters long.")
    text = fen.strip().upper()
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1].strip()
    turn, *lists = (part.strip() for part in text.removesuffix(".").split(":"))
    if len(lists) != len(_COLOURS):
        raise FenError(
            f"A FEN has three parts with colons between, like B:W21,22:B1,K2, not {quoted(fen)}."
        )
    if turn not in _COLOURS:
        raise FenError(f"A FEN starts with the side to move, B or W, not {quoted(turn)}.")
    if {entries[:1] for entries in lists} != set(_COLOURS):
        raise FenError("A FEN needs one list of squares that starts with W and one with B.")
    return _COLOURS[turn], {_COLOURS[entries[0]]: entries[1:] for entries in lists}


@lru_cache(maxsize=1024)
def _read_entry(entry: str, colour: Colour, geometry: Geometry) -> tuple[range, Piece]:
    """Nearly every entry is one of a few hundred, so each is read once."""
    match = _ENTRY.fullmatch(entry.strip())
    if not match:
        raise FenError(f"{quoted(entry)} is not a square, a king (K5) or a range (1-12).")
    first, last = int(match[2]), int(match[3] or match[2])
    for square in (first, last):
        if square not in geometry.squares:
            raise FenError(
                f"Square {square} is off the board: squares run from 1 to {len(geometry.squares)}."
            )
    if first > last:
        raise FenError(f"The range {first}-{last} runs backwards.")
    return range(first, last + 1), Piece(colour, is_king=bool(match[1]))


def _check_pieces(pieces: dict[int, Piece], geometry: Geometry) -> None:
    if not pieces:
        raise FenError("The board is empty.")
    colours = [piece.colour for piece in pieces.values()]
    for colour in _COLOURS.values():
        if (count := colours.count(colour)) > geometry.men_per_side:
            raise FenError(
                f"{colour.title()} has too many pieces: {count}, "
                f"and a side has at most {geometry.men_per_side}."
            )
        man = Piece(colour, is_king=False)
        for square in geometry.back_row(colour.opponent):
            if pieces.get(square) == man:
                raise FenError(
                    f"{colour.title()} has a man on its crowning row, at square {square}. "
                    f"A king there is written K{square}."
                )
