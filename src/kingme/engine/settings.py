"""The switches and margins of the search. Matches set them by name."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Settings:
    """Zero turns a technique off."""

    uses_network: int = 1
    # Tables are used for positions with at most this many pieces.
    table_pieces: int = 6
    # Follow captures past the horizon, and count forced moves as no depth at all.
    follows_captures: int = 1
    # Each position is misjudged by up to this much, always the same way for one seed.
    misjudgement: int = 0
    seed: int = 0
    contempt: int = 0

    aspiration: int = 12
    skip_margin: int = 18
    skip_depth: int = 4
    cut_margin: int = 5
    cut_base: int = 10
    reduction: int = 45
    doubt_reduction: int = 40
    prune_doubt: int = 0
    futility: int = 0
    history_weight: int = 8
    singular_margin: int = 0
    threat_extension: int = 0
    shallow_without_hint: int = 0


# Alpha-beta alone: every move is searched to the full depth.
FULL_WIDTH = {
    "skip_margin": 0,
    "cut_margin": 0,
    "reduction": 0,
    "doubt_reduction": 0,
    "prune_doubt": 0,
    "futility": 0,
    "singular_margin": 0,
    "threat_extension": 0,
    "shallow_without_hint": 0,
}
