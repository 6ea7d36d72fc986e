"""The coach: reviews games, and says why a move is good or bad."""

from kingme.coach.annotation import annotate
from kingme.coach.evidence import Explanation, Kind
from kingme.coach.hints import Hint, hint
from kingme.coach.judging import Judgement, judge
from kingme.coach.reviews import Review, review
from kingme.coach.verdicts import Verdict

__all__ = [
    "Explanation",
    "Hint",
    "Judgement",
    "Kind",
    "Review",
    "Verdict",
    "annotate",
    "hint",
    "judge",
    "review",
]
