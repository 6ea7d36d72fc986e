"""Says why a move was a mistake, in a sentence that its line proves."""

from collections.abc import Callable

from kingme.coach import shots
from kingme.coach.evidence import Evidence, Explanation, Kind
from kingme.coach.tactics import NEAR_PLIES, Play
from kingme.coach.words import moves, number, pieces
from kingme.rules.geometry import geometry_of

# With so many safe moves a player is at ease.
_ROOMY = 3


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


def _piece_lost(evidence: Evidence) -> Explanation | None:
    played = evidence.played
    end = _slow_gain(evidence, played, 1)
    if end is None or min(evidence.best.balances_from(end)) < 0:
        return None
    lost = -max(played.balances_from(end))
    sentence = (
        f"This costs {pieces(lost)}: even against your best defence, they win {number(lost)} "
        f"within {moves(end // 2)}."
    )
    return Explanation(Kind.PIECE_LOST, sentence, played.moves[:end])


def _gain_missed(evidence: Evidence) -> Explanation | None:
    best = evidence.best
    end = _slow_gain(evidence, best, 0)
    if end is None or max(evidence.played.balances_from(end)) > 0:
        return None
    sentence = (
        f"This misses a chance: a better move wins {pieces(min(best.balances_from(end)))} within "
        f"{moves((end + 1) // 2)}, even against their best defence."
    )
    return Explanation(Kind.GAIN_MISSED, sentence, best.moves[:end])


def _slow_gain(evidence: Evidence, play: Play, start: int) -> int | None:
    """A first move that jumps may only be taking back a piece, which is no gain."""
    if play.moves[0].is_jump or not evidence.costs_a_piece:
        return None
    return play.lasting_gain(start)


def _king_missed(evidence: Evidence) -> Explanation | None:
    played, best = evidence.played, evidence.best
    ply = best.first_piece_crowning()
    if ply is None:
        return None
    if len(played.moves) < ply + NEAR_PLIES or played.moves[0].crowns or played.offers_crown(2):
        return None
    sentence = "This misses a king: your man had a way through to their back row."
    return Explanation(Kind.KING_MISSED, sentence, best.moves[: ply + 1])


def _cramped(evidence: Evidence) -> Explanation | None:
    played = evidence.played
    if played.safe_moves(2) != 1 or (evidence.best.safe_moves(2) or 0) < _ROOMY:
        return None
    if len(played.board_at(2).legal_moves) < _ROOMY:
        return None
    sentence = "This leaves you cramped: after their reply, every move but one loses a piece."
    return Explanation(Kind.CRAMPED, sentence, played.moves[:2])


def _decided_by_force(evidence: Evidence) -> Explanation | None:
    if evidence.loses_by_force:
        sentence = "This loses by force: now they can win whatever you play."
        return Explanation(Kind.FORCED_LOSS, sentence, evidence.played.moves)
    if evidence.misses_forced_win:
        sentence = "This misses a forced win: you could have won whatever they played."
        return Explanation(Kind.WIN_MISSED, sentence, evidence.best.moves)
    return None


_REASONS: tuple[Callable[[Evidence], Explanation | None], ...] = (
    _poorer_jump,
    shots.combination_allowed,
    shots.shot_missed,
    _ending_thrown,
    _piece_trapped,
    shots.shot_prepared,
    shots.stroke_allowed,
    shots.stroke_missed,
    _trap_missed,
    _king_let_in,
    _piece_lost,
    _gain_missed,
    _decided_by_force,
    _king_missed,
    _cramped,
)
