"""Random positions, with pieces on any squares, as no game would leave them."""

import numpy as np

from kingme.compiler.kernels import inlined
from kingme.rules.generator import crowning_row, jumpers, turn_round
from kingme.rules.geometry import BIT_COUNT


@inlined
def scatter(squares: int, own_count: int, other_count: int, crowned: float) -> tuple[int, int, int]:
    """About the share `crowned` are kings. The side to move has no jump."""
    last_row = crowning_row(squares)
    own = other = kings = tries = 0
    own_left, other_left = own_count, other_count
    while own_left + other_left:
        square, is_own = 1 << np.random.randint(BIT_COUNT) & squares, own_left >= other_left
        ours, theirs = (own | square, other) if is_own else (own, other | square)
        with_king = kings | square * (np.random.random() < crowned)
        barred = (last_row if is_own else turn_round(last_row, squares)) & ~with_king
        tries += 1
        # Checking piece by piece, or few crowded positions would pass.
        if square & ~(own | other | barred) and not jumpers(ours, theirs, with_king, squares):
            own, other, kings, tries = ours, theirs, with_king, 0
            own_left, other_left = own_left - is_own, other_left - (not is_own)
        elif tries > BIT_COUNT:
            own = other = kings = tries = 0
            own_left, other_left = own_count, other_count
    return own, other, kings
