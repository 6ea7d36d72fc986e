"""KingMe's own scale of strength, and where Buddy's stages and the ladder stand on it.

On each board it runs from a random mover to the full engine. No people were measured.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

RATING_RANGE = (200, 2200)
# Where a newcomer starts: low, since a first game that is too easy does no harm.
FIRST_RATING = 500

MEASURES_FILE = Path(__file__).parent / "data" / "calibration.json"


class Form(NamedTuple):
    """One game's play: its `waste`, from 0 to about 1 for a random mover, over so many choices."""

    waste: float
    choices: int


class FormLine(msgspec.Struct):
    """A rating is `flawless - fall * waste`, give or take `spread` over the root of the choices."""

    flawless: int
    fall: int
    spread: int


class Measures(msgspec.Struct):
    """One board's matches, as Elo above a random mover. `kingme.lab.calibration` writes them."""

    stages: list[int]
    # By opponent: at full strength, then giving a head start of one man, two men and so on.
    opponents: dict[str, list[int]]
    form: FormLine


@cache
def measures() -> dict[int, Measures]:
    return msgspec.json.decode(MEASURES_FILE.read_bytes(), type=dict[int, Measures])


def stage_for(rating: int, size: int) -> float:
    """The place among Buddy's stages that plays at a rating."""
    stages = measures()[size].stages
    elo = np.interp(rating, RATING_RANGE, (0, stages[-1]))
    return float(np.interp(elo, stages, range(len(stages))))


def rating_for(elo: int, stages: Sequence[int]) -> float:
    """The rating of so much Elo above a random mover, on a board with those `Measures.stages`."""
    return float(np.interp(elo, (0, stages[-1]), RATING_RANGE))


def rating_of(name: str, size: int = 8, men_given: int = 0) -> int:
    """The rating of an opponent on the ladder. Only a character can have `men_given`."""
    board = measures()[size]
    return round(int(rating_for(board.opponents[name][men_given], board.stages)), -1)


def rating_shown(form: Form, size: int) -> tuple[float, float]:
    """The rating that a game's form points to, and the deviation of that guess."""
    line = measures()[size].form
    return line.flawless - line.fall * form.waste, line.spread / form.choices**0.5
