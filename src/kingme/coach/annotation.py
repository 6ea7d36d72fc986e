"""Writes a review into a game's record."""

from dataclasses import replace

from kingme.coach.judging import Judgement
from kingme.coach.reviews import Review
from kingme.coach.verdicts import Verdict
from kingme.pdn import Note, Record, Variation
from kingme.pdn.record import MARKS

VERDICT_MARKS = {Verdict.INACCURACY: "?!", Verdict.MISTAKE: "?", Verdict.BLUNDER: "??"}


def annotate(record: Record, review: Review) -> Record:
    """A copy of the record in which each error has a mark, a comment and the better line.

    The record's own comments and variations are kept.
    """
    notes = dict(record.notes)
    turning_point = review.turning_point
    for index, judgement in enumerate(review.moves):
        if judgement.verdict.is_error:
            old = notes.get(index) or Note()
            is_marked = any(nag in MARKS.values() for nag in old.nags)
            nags = old.nags if is_marked else [MARKS[VERDICT_MARKS[judgement.verdict]], *old.nags]
            comment = f"{old.comment} {remark(judgement, index == turning_point)}".strip()
            better = Variation(list(judgement.best_line))
            notes[index] = Note(comment, nags, [*old.variations, better])
    return replace(record, notes=notes, tags={"Annotator": "KingMe"} | record.tags)


def remark(judgement: Judgement, is_turning_point: bool) -> str:
    """The verdict on an error and its explanation, with the line that follows it."""
    words = [f"{judgement.verdict.title()}{' (exact)' if judgement.is_exact else ''}."]
    if explanation := judgement.explanation:
        # The better line is printed anyway, so it need not be printed here too.
        is_better = explanation.line[0] == judgement.best
        line = judgement.played_line if is_better else explanation.line
        words += [explanation.sentence, f"Line: {' '.join(map(str, line))}."]
    if is_turning_point:
        words.append("This move changed the result.")
    return " ".join(words)
