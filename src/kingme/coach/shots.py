"""Sentences for mistakes that turn on forced jumps."""

from kingme.coach.evidence import Evidence, Explanation, Kind
from kingme.coach.tactics import NEAR_PLIES, Stroke
from kingme.coach.words import bargain, number, pieces


def combination_allowed(evidence: Evidence) -> Explanation | None:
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


def shot_missed(evidence: Evidence) -> Explanation | None:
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


def shot_prepared(evidence: Evidence) -> Explanation | None:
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


def stroke_allowed(evidence: Evidence) -> Explanation | None:
    """A shot whose point is not in the run's own count: a king, a stranded piece, a won game."""
    played = evidence.played
    for start in range(1, min(NEAR_PLIES, len(played.moves)), 2):
        stroke = played.stroke(start)
        if not stroke or played.steps[start - 1].balance or evidence.best.stroke(start):
            continue
        if evidence.saves_material(stroke.end) if stroke.gain else _matters(stroke, evidence):
            how = "allows a shot: they" if start == 1 else "walks into a shot: soon they"
            sentence = (
                f"This {how} give up {pieces(stroke.given)}, you must jump, and they "
                f"{_reward(stroke, 'your')}."
            )
            return Explanation(Kind.SHOT_ALLOWED, sentence, played.moves[: stroke.end])
    return None


def stroke_missed(evidence: Evidence) -> Explanation | None:
    played, best = evidence.played, evidence.best
    stroke = best.stroke(0)
    if not stroke or best.moves[0].is_jump or played.stroke(0) or played.stroke(2):
        return None
    is_only_gain = max(played.balances(stroke.end)) < stroke.gain
    if not (is_only_gain if stroke.gain else _matters(stroke, evidence)):
        return None
    sentence = (
        f"This misses a shot: you give up {pieces(stroke.given)}, they must jump, and you "
        f"{_reward(stroke, 'their')}."
    )
    return Explanation(Kind.SHOT_MISSED, sentence, best.moves[: stroke.end])


def _matters(level: Stroke, evidence: Evidence) -> bool:
    return level.crowns or evidence.costs_a_piece


def _reward(stroke: Stroke, defenders: str) -> str:
    if stroke.gain:
        return f"end up gaining {pieces(stroke.gain)}"
    if stroke.crowns:
        return f"take {number(stroke.taken)} back and get a king"
    return f"take {number(stroke.taken)} back, which spoils {defenders} position"
