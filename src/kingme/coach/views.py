"""A review as JSON, for the command line and the HTTP API alike."""

from collections.abc import Callable, Iterable
from typing import Any

from kingme.coach.annotation import VERDICT_MARKS
from kingme.coach.judging import Judgement
from kingme.coach.reviews import Review
from kingme.coach.verdicts import Outlook
from kingme.rules import Colour, Move

Json = dict[str, Any]


def outlook_view(outlook: Outlook, of: Colour) -> Json:
    """One side's outlook, as the chances of each result."""
    black = outlook if of is Colour.BLACK else outlook.reversed()
    shares = {"black": black.win, "draw": black.draw, "white": black.loss}
    return {name: round(share, 3) for name, share in shares.items()} | {"exact": black.exact}


def judgement_view(judgement: Judgement, show_move: Callable[[Move], object] = str) -> Json:
    """`show_move` gives the form that the moves of each line take."""

    def line(moves: Iterable[Move]) -> list[object]:
        return [show_move(move) for move in moves]

    explanation = judgement.explanation
    return {
        "move": str(judgement.move),
        "side": judgement.colour,
        "verdict": judgement.verdict,
        "mark": VERDICT_MARKS.get(judgement.verdict, ""),
        "cost": round(judgement.cost, 3),
        "exact": judgement.is_exact,
        "depth": judgement.depth,
        "before": outlook_view(judgement.before, judgement.colour),
        "after": outlook_view(judgement.after, judgement.colour),
        "best": str(judgement.best),
        "best_line": line(judgement.best_line if explanation else judgement.best_line[:1]),
        "explanation": explanation
        and {
            "kind": explanation.kind,
            "sentence": explanation.sentence,
            "line": line(explanation.line),
        },
    }


def summary_view(review: Review) -> Json:
    accuracies = {colour: review.accuracy(colour) for colour in Colour}
    return {
        "accuracy": {colour: value and round(value, 1) for colour, value in accuracies.items()},
        "turning_point": review.turning_point,
    }
