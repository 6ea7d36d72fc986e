"""The two sides."""

from enum import StrEnum


class Colour(StrEnum):
    """Black moves first, as in PDN, whatever a theme paints."""

    BLACK = "black"
    WHITE = "white"

    @property
    def opponent(self) -> "Colour":
        return Colour.WHITE if self is Colour.BLACK else Colour.BLACK
