"""The switches and margins of the search. Matches set them by name."""

from dataclasses import dataclass, fields

# A hundred men: no margin means more, and scores stay clear of the proven ones.
_LARGEST = 10_000
_LARGEST_SEED = 2**63 - 1


@dataclass(frozen=True, slots=True)
class Settings:
    """Zero turns a technique off. Each was kept for its gain in self-play."""

    uses_network: int = 1
    # Endgame tables are used for positions with at most this many pieces.
    table_pieces: int = 6
    # Follow captures past the horizon, and count forced moves as no depth at all.
    follows_captures: int = 1
    # Each position is misjudged by up to this much, always the same way for one seed.
    misjudgement: int = 0
    seed: int = 0

    # Half the width of the first window around the last depth's score.
    aspiration: int = 8
    # How far past success can outweigh the policy in ordering moves.
    history_weight: int = 5
    # For each ply of depth left: the lead that needs no search, and the gap too wide to close.
    skip_margin: int = 10
    futility_margin: int = 30
    # For each ply of depth left: how far below the best priority a step is dropped unsearched.
    doubt_margin: int = 90
    # Hundredths of a ply: for a step's place in the order, and for each unit of policy it lacks.
    late_reduction: int = 40
    doubt_reduction: int = 64
    # And for each point by which the position falls short of what is needed.
    shortfall_reduction: int = 2
    # Plies taken from a position for which no earlier pass found a move.
    unknown_reduction: int = 1
    # A move that beats all others by this much is searched deeper.
    singular_margin: int = 6
    # At the horizon, a shot is looked for where the position falls short by less than this.
    shot_margin: int = 300
    # From this depth on, every line of forcing sacrifices is followed: first at the root.
    stroke_depth: int = 10

    def __post_init__(self) -> None:
        for name in (setting.name for setting in fields(self)):
            value, largest = getattr(self, name), _LARGEST_SEED if name == "seed" else _LARGEST
            if not 0 <= value <= largest:
                raise ValueError(f"The setting `{name}` is from 0 to {largest:,}, not {value!r}.")


# Alpha-beta alone: every move is searched to the full depth.
FULL_WIDTH = {
    "skip_margin": 0,
    "futility_margin": 0,
    "doubt_margin": 0,
    "late_reduction": 0,
    "doubt_reduction": 0,
    "shortfall_reduction": 0,
    "unknown_reduction": 0,
    "singular_margin": 0,
    "shot_margin": 0,
    "stroke_depth": 0,
}
# Counts pieces at a fixed depth, and knows nothing else.
PLAIN = Settings(uses_network=0, follows_captures=0, table_pieces=0, **FULL_WIDTH)
