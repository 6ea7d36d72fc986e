"""What a game's form says about its player's rating."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from kingme.coach.form import form_of
from kingme.lab.calibration.keeping import kept_results
from kingme.lab.calibration.players import play_game
from kingme.opponents.buddy import Buddy
from kingme.opponents.scale import Form, FormLine, rating_for
from kingme.rules import Board, Colour

_GAMES_A_STAGE = 20
# The top stages are slow, and see more than the look that would judge them.
_STAGES_LEFT_OUT = 2


def fit_form(size: int, stages: Sequence[int], folder: Path, effort: float) -> FormLine:
    """`stages` has the Elo of each of Buddy's stages, which then plays itself."""
    games, played = max(round(_GAMES_A_STAGE * effort), 1), range(len(stages) - _STAGES_LEFT_OUT)
    by_stage = kept_results(
        folder / f"{size} form.json",
        list[Form],
        (list(_forms(size, stage, games)) for stage in played),
    )
    rows = [
        (rating_for(elo, stages), *form)
        for elo, forms in zip(stages, by_stage, strict=False)
        for form in forms
    ]
    ratings, wastes, choices = np.array(rows).T
    weights = np.sqrt(choices)
    slope, level = np.polyfit(ratings, wastes, 1, w=weights)
    misses = (wastes - level) / slope - ratings
    return FormLine(round(-level / slope), round(-1 / slope), round(np.std(misses * weights)))


def _forms(size: int, stage: int, games: int) -> Iterator[Form]:
    buddy = Buddy({size: stage}, seed=stage)
    for _ in range(games):
        board = Board(size=size)
        play_game(buddy.choose, buddy.choose, board, Colour.BLACK, adjudicates=True)
        yield from filter(None, (form_of(board, side) for side in Colour))
