"""Says why a move was a mistake, in a sentence that its line proves."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from kingme.coach.tactics import NEAR_PLIES, Play
from kingme.coach.words import bargain, number, pieces
from kingme.rules import Move
from kingme.rules.geometry import geometry_of


class Kind(StrEnum):
    POORER_JUMP = "poorer_jump"
    PIECE_HANGING = "piece_hanging"
    SHOT_ALLOWED = "shot_allowed"
    SHOT_MISSED = "shot_missed"
    PIECE_TRAPPED = "piece_trapped"
    TRAP_MISSED = "trap_missed"
    ENDING_THROWN = "ending_thrown"
    KING_LET_IN = "king_let_in"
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

    def saves_material(self, end: int) -> bool:
        """Whether the best line is ahead of the played one in pieces, some plies after `end`."""
        return self.best.balances(end)[-1] > self.played.balances(end)[-1]


def explain(evidence: Evidence) -> Explanation:
    """The most concrete thing that the evidence proves or, failing that, just the better move."""
    for reason in _REASONS:
        if explanation := reason(evidence):
            return explanation
    best = evidence.best
    line = best.moves[: best.exchange_end(2)]
    return Explanation(Kind.BETTER_MOVE, "There was a better move here.", line)


def _poorer_jump(evidence: Evidence) -> Explanation | None:
    played, best = evidence.played, evidence.best
    if not played.moves[0].is_jump:
        return None
    played_end, best_end = played.exchange_end(), best.exchange_end()
    margin = best.steps[best_end - 1].balance - played.steps[played_end - 1].balance
    if margin <= 0 or min(best.balances(best_end)) <= max(played.balances(played_end)):
        return None
    took, could_take = len(played.moves[0].captures), len(best.moves[0].captures)
    if could_take > took:
        why = f"it takes {pieces(took)}, and another jump takes {number(could_take)}"
    else:
        why = f"when the jumping is over, another one leaves you {pieces(margin)} better off"
    is_punished = could_take <= took and played_end > 1
    line = played.moves[:played_end] if is_punished else best.moves[:best_end]
    return Explanation(Kind.POORER_JUMP, f"This is the poorer jump: {why}.", line)


def _combination_allowed(evidence: Evidence) -> Explanation | None:
    played = evidence.played
    shot = played.combination(1)
    if not shot or not evidence.saves_material(shot.end):
        return None
    line = played.moves[: shot.end]
    if not shot.given:
        if played.moves[0].is_jump:
            sentence = f"This jump lets them take {pieces(shot.taken)} in return."
            return Explanation(Kind.SHOT_ALLOWED, sentence, line)
        them = "it" if shot.taken == 1 else "them"
        sentence = (
            f"This leaves {pieces(shot.taken)} hanging: they jump {them}, and you get nothing back."
        )
        return Explanation(Kind.PIECE_HANGING, sentence, line)
    if shot.starts_with_jump:
        how = f"they jump, you must jump back, and they take {number(shot.taken)} in all"
    else:
        how = (
            f"they give up {pieces(shot.given)}, you must jump, and they take {number(shot.taken)}"
        )
    sentence = f"This allows a {bargain(shot.taken, shot.given)}: {how}."
    return Explanation(Kind.SHOT_ALLOWED, sentence, line)


def _shot_missed(evidence: Evidence) -> Explanation | None:
    shot = evidence.best.combination(0)
    if not shot or not shot.given or shot.starts_with_jump:
        return None
    if max(evidence.played.balances(shot.end)) >= shot.taken - shot.given:
        return None
    sentence = (
        f"This misses a {bargain(shot.taken, shot.given)}: you give up {pieces(shot.given)}, "
        f"they must jump, and you take {number(shot.taken)}."
    )
    return Explanation(Kind.SHOT_MISSED, sentence, evidence.best.moves[: shot.end])


def _piece_trapped(evidence: Evidence) -> Explanation | None:
    trap = evidence.played.trap(1)
    if not trap or not evidence.saves_material(trap.end):
        return None
    how = {0: "you run out of safe moves", 1: "they attack it, and you have no safe way out"}.get(
        trap.attacked, f"they attack {number(trap.attacked)} at once, and you must lose one"
    )
    line = evidence.played.moves[: trap.end]
    return Explanation(Kind.PIECE_TRAPPED, f"This gets a piece trapped: {how}.", line)


def _trap_missed(evidence: Evidence) -> Explanation | None:
    trap = evidence.best.trap(0)
    if not trap or max(evidence.played.balances(trap.end)) > 0:
        return None
    sentence = "This misses a trap: you could have left them no way to save a piece."
    return Explanation(Kind.TRAP_MISSED, sentence, evidence.best.moves[: trap.end])


def _shot_prepared(evidence: Evidence) -> Explanation | None:
    """A shot that comes a move or two later, against the best defence."""
    played = evidence.played
    for start in range(3, min(NEAR_PLIES, len(played.moves)), 2):
        shot = played.combination(start)
        is_level = played.steps[start - 1].balance == 0
        if shot and shot.given and is_level and evidence.saves_material(shot.end):
            sentence = (
                f"This walks into a {bargain(shot.taken, shot.given)}: even against your best "
                f"defence, they soon give up {pieces(shot.given)} and take {number(shot.taken)}."
            )
            return Explanation(Kind.SHOT_ALLOWED, sentence, played.moves[: shot.end])
    return None


_THROWN_ENDINGS = {
    ("win", "draw"): "This throws away a won ending: now they can hold a draw.",
    ("win", "loss"): "This throws away a won ending: now they can force a win.",
    ("draw", "loss"): "This throws away a drawn ending: now they can force a win.",
}


def _ending_thrown(evidence: Evidence) -> Explanation | None:
    if evidence.exact not in _THROWN_ENDINGS:
        return None
    proof = evidence.played if evidence.exact[1] == "loss" else evidence.best
    return Explanation(Kind.ENDING_THROWN, _THROWN_ENDINGS[evidence.exact], proof.moves)


def _king_let_in(evidence: Evidence) -> Explanation | None:
    played, best = evidence.played, evidence.best
    ply = played.crowning(1)
    if ply is None or len(best.moves) < ply + NEAR_PLIES or best.offers_crown(1):
        return None
    position, left = played.steps[0].before, played.moves[0].path[0]
    if left in geometry_of(position.size).back_row(position.turn):
        how = "it opens your back row, and their man gets through"
    elif left in played.route(ply) or played.moves[ply].is_jump:
        how = "it opens a way for their man to reach your back row"
    else:
        return None
    return Explanation(Kind.KING_LET_IN, f"This lets in a king: {how}.", played.moves[: ply + 1])


_REASONS: tuple[Callable[[Evidence], Explanation | None], ...] = (
    _poorer_jump,
    _combination_allowed,
    _shot_missed,
    _ending_thrown,
    _piece_trapped,
    _shot_prepared,
    _trap_missed,
    _king_let_in,
)
