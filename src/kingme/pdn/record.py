"""A game with its tags and annotations."""

from __future__ import annotations

from dataclasses import dataclass, field

from kingme.rules import Board, Move

UNFINISHED = "*"

# Each spelling of a result, with spaces and dashes already tidied. Black's score comes first.
RESULTS = {
    "1-0": "1-0",
    "2-0": "1-0",
    "0-1": "0-1",
    "0-2": "0-1",
    "1/2-1/2": "1/2-1/2",
    "½-½": "1/2-1/2",
    "1/2": "1/2-1/2",
    "0.5-0.5": "1/2-1/2",
    "1-1": "1/2-1/2",
    "0-0": UNFINISHED,
    "*": UNFINISHED,
}

# The marks that may follow a move, and the numeric annotation glyph that each one stands for.
MARKS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}
ONLY_MOVE = 7  # checkers books put a star on the only move that holds


@dataclass(slots=True)
class Note:
    """What an annotator wrote about one move. Each variation is played instead of that move."""

    comment: str = ""
    nags: list[int] = field(default_factory=list)
    variations: list[Variation] = field(default_factory=list)


@dataclass(slots=True)
class Variation:
    """A side line. `notes` is keyed by index in `moves`; `comment` precedes the first move."""

    moves: list[Move]
    notes: dict[int, Note] = field(default_factory=dict)
    comment: str = ""


@dataclass(slots=True)
class Record:
    """One game or problem: `Record(board, {"Black": "Ann"})` records the moves made on `board`.

    `board` stands after the last move. `notes` is keyed by index in `moves`, `comment` precedes
    the first move, and `number` counts the records of a file from 1.
    """

    board: Board
    tags: dict[str, str] = field(default_factory=dict)
    notes: dict[int, Note] = field(default_factory=dict)
    comment: str = ""
    number: int = field(default=1, compare=False)

    @property
    def moves(self) -> list[Move]:
        return self.board.move_stack

    @property
    def black(self) -> str:
        return self.tags.get("Black", self.tags.get("Red")) or self.tags.get("P1", "")

    @property
    def white(self) -> str:
        # Red moves first against White, and second against Black.
        red = "Black" in self.tags and self.tags.get("Red")
        return self.tags.get("White") or red or self.tags.get("P2", "")

    @property
    def result(self) -> str:
        """The `Result` tag, or without one the board's outcome: "1-0", "0-1", "1/2-1/2" or "*"."""
        if stated := standard_result(self.tags.get("Result", "")):
            return stated
        outcome = self.board.outcome()
        return outcome.result if outcome else UNFINISHED

    def starting_board(self) -> Board:
        """A new board that stands before the first move."""
        return Board(self.board.starting_fen, size=self.board.size)


DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212"
_TIDY_DASHES = str.maketrans(f"{DASHES}:", "-" * (len(DASHES) + 1), " ")


def standard_result(text: str) -> str | None:
    """The standard spelling of a result, or None if `text` is no result."""
    return RESULTS.get(text.translate(_TIDY_DASHES))


_BRACES_TO_BRACKETS = str.maketrans("{}", "()")


def plain_comment(text: str) -> str:
    """Text that can stand between braces: PDN has no way to escape one."""
    return " ".join(text.translate(_BRACES_TO_BRACKETS).split())
