"""Ways to begin a game, and what the beginnings are called."""

import csv
from collections.abc import Iterable
from importlib.resources import files
from typing import NamedTuple

from kingme.rules.board import Board
from kingme.rules.colour import Colour
from kingme.rules.fen import write_fen
from kingme.rules.geometry import geometry_of
from kingme.rules.move import Move
from kingme.rules.position import Position

MAX_HEAD_START = 4


class Ballot(NamedTuple):
    """A three-move opening on 8x8, with its American Checker Federation number."""

    number: int
    moves: tuple[str, ...]
    in_deck: bool


def _read_table(name: str) -> list[dict[str, str]]:
    text = (files("kingme.rules") / "data" / name).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


BALLOTS = tuple(
    Ballot(int(row["acf_number"]), tuple(row["moves"].split()), row["status"] == "deck")
    for row in _read_table("ballots.tsv")
)
OPENINGS = {tuple(row["moves"].split()): row["name"] for row in _read_table("opening-names.tsv")}


class _Line(dict[str, "_Line"]):
    """The moves by which named openings go on from here."""

    name: str | None = None


def _tree_of_openings() -> _Line:
    start = _Line()
    for moves, name in OPENINGS.items():
        line = start
        for move in moves:
            line = line.setdefault(move, _Line())
        line.name = name
    return start


_START = _tree_of_openings()


def opening_name(moves: Iterable[Move | str]) -> str | None:
    """The name of the longest named line that a game from the usual 8x8 start follows."""
    name, line = None, _START
    for move in map(str, moves):
        if move not in line:
            break
        line = line[move]
        name = line.name or name
    return name


def head_start_fen(size: int, giver: Colour, men: int) -> str:
    """The start without some of the giver's men. They leave from the front, so the back holds."""
    if not 0 <= men <= MAX_HEAD_START:
        raise ValueError(f"A head start takes from 0 to {MAX_HEAD_START} men, not {men}.")
    pieces = Board(size=size).pieces()
    for square in geometry_of(size).home_squares(Colour(giver))[::-1][:men]:
        del pieces[square]
    return write_fen(Position.from_pieces(pieces, Colour.BLACK, size))
