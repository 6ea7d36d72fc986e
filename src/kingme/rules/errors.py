"""What the rules refuse. Each message names the cause in words fit to show a player."""

from kingme.rules.move import Move

_QUOTED_LENGTH = 40


def quoted(text: str) -> str:
    """Someone's input, short and printable enough to stand in a message."""
    return repr(text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "…")


class FenError(ValueError):
    """The text describes no position."""


class MoveError(ValueError):
    """The move was not played."""


class InvalidMoveError(MoveError):
    """The text is not a move at all."""


class IllegalMoveError(MoveError):
    """The rules do not allow the move in this position."""


class AmbiguousMoveError(MoveError):
    """More than one jump fits the squares given."""

    def __init__(self, message: str, candidates: tuple[Move, ...] = ()) -> None:
        super().__init__(message)
        self.candidates = candidates
