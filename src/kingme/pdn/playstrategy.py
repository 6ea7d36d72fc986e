"""What is particular to playstrategy.org.

Its games have algebraic squares, with Black at the bottom. Its studies and its analysis board use
its own numbers, which run from White's side. In all its FENs the letter W stands for Black.
"""

import re

from kingme.pdn.tokens import is_algebraic, squares_of

MOVE_COUNTERS = re.compile(r"(:[HF][0-9]{1,4}){1,2}\.?$")

_VARIANT = "american/english"
_OWN_FIRST_ORIGINS = range(21, 25)
_SQUARES = 32


def is_source_of(tags: dict[str, str]) -> bool:
    return (
        "P1" in tags
        or "playstrategy" in tags.get("Site", "").lower()
        or tags.get("Variant", "").lower() == _VARIANT
    )


def has_own_numbers(tags: dict[str, str], moves: list[str]) -> bool:
    """Whether the numbered squares of this record run from White's side."""
    if not is_source_of(tags):
        return False
    if "FEN" in tags:
        return bool(MOVE_COUNTERS.search(tags["FEN"]))
    return bool(moves) and squares_of(moves[0])[0] in _OWN_FIRST_ORIGINS


def standard_squares(move: str) -> tuple[int, ...]:
    """The squares of a move in a record that has the site's own numbers."""
    squares = squares_of(move)
    return squares if is_algebraic(move) else tuple(_SQUARES + 1 - square for square in squares)
