"""What a score means for the result."""

import math

from kingme.engine.scores import plies_to_end
from kingme.rules import Board

# For each board: the lead that wins half of the engine's games against itself, and the spread.
# `python -m kingme.lab chances` fits them.
FITS = {8: (48, 17), 6: (84, 13)}


def chances(score: int, board: Board) -> tuple[float, float, float]:
    """The chances of a win, a draw and a loss for the side whose score this is."""
    if plies_to_end(score) is not None:
        return (1.0, 0.0, 0.0) if score > 0 else (0.0, 0.0, 1.0)
    lead, spread = FITS[board.size]
    win, loss = (0.5 + 0.5 * math.tanh((each - lead) / spread / 2) for each in (score, -score))
    return win, max(1 - win - loss, 0.0), loss
