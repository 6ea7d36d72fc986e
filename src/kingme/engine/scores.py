"""What scores mean. They are for the side to move, and 100 is about a man."""

MAN = 100
KING = 130
DRAW = 0
# A proven win scores this, less the plies to the end of the game.
WIN = 30_000
PROVEN = 29_000
INFINITE = 31_000
NO_SCORE = -32_000


def plies_to_end(score: int) -> int | None:
    """The length of the forced win or loss that a score stands for, if it is proven."""
    return WIN - abs(score) if abs(score) >= PROVEN else None
