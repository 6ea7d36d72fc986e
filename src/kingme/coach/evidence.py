"""What the coach knows about a mistake, and the form of what it says."""

from dataclasses import dataclass
from enum import StrEnum

from kingme.coach.tactics import Play
from kingme.engine.scores import MAN
from kingme.rules import Move

_WORTH_A_PIECE = 0.6 * MAN


class Kind(StrEnum):
    POORER_JUMP = "poorer_jump"
    PIECE_HANGING = "piece_hanging"
    SHOT_ALLOWED = "shot_allowed"
    SHOT_MISSED = "shot_missed"
    PIECE_TRAPPED = "piece_trapped"
    TRAP_MISSED = "trap_missed"
    ENDING_THROWN = "ending_thrown"
    KING_LET_IN = "king_let_in"
    KING_MISSED = "king_missed"
    PIECE_LOST = "piece_lost"
    GAIN_MISSED = "gain_missed"
    CRAMPED = "cramped"
    FORCED_LOSS = "forced_loss"
    WIN_MISSED = "win_missed"
    BETTER_MOVE = "better_move"


@dataclass(frozen=True)
class Explanation:
    """`line` starts from the position before the mistake, with the played or the better move."""

    kind: Kind
    sentence: str
    line: tuple[Move, ...]


@dataclass(frozen=True)
class Evidence:
    """The lines after the played and the best move, and their exact values if those are known."""

    played: Play
    best: Play
    exact: tuple[str, str] | None = None  # "win", "draw" or "loss": the best move's first
    score_lost: int = 0
    # Whether the search saw to the end that the best move wins, and that the played one loses.
    misses_forced_win: bool = False
    loses_by_force: bool = False

    @property
    def costs_a_piece(self) -> bool:
        """By the score. A piece can be sold for a good position, so a count is not enough."""
        return self.score_lost >= _WORTH_A_PIECE

    def saves_material(self, end: int) -> bool:
        """Whether the best line is ahead of the played one in pieces, some plies after `end`."""
        return self.best.balances(end)[-1] > self.played.balances(end)[-1]
