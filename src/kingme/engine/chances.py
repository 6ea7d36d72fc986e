"""What a score means for the result."""

import math
from typing import NamedTuple

from kingme.engine.scores import plies_to_end
from kingme.rules import Board


class Fit(NamedTuple):
    """Fitted to the engine's games against itself, at `nodes` a move.

    A score of `lead` wins half of them. A longer search gives the same position a bigger score,
    since it sees the advantage ripen: scores grow as the nodes to the power of `growth`.
    """

    nodes: int
    lead: int
    spread: int
    growth: float


# `python -m kingme.lab chances` prints these.
FITS = {
    8: Fit(nodes=8000, lead=50, spread=17, growth=0.063),
    6: Fit(nodes=2000, lead=34, spread=5, growth=0.112),
}


def chances(score: int, board: Board, nodes: int = 0) -> tuple[float, float, float]:
    """The chances of a win, a draw and a loss for the side whose score this is.

    `nodes` is the length of the search that gave the score; without it, a short one.
    """
    if plies_to_end(score) is not None:
        return (1.0, 0.0, 0.0) if score > 0 else (0.0, 0.0, 1.0)
    fit = FITS[board.size]
    lead = score / max(nodes / fit.nodes, 1) ** fit.growth
    win, loss = (win_chance(each, fit.lead, fit.spread) for each in (lead, -lead))
    return win, max(1 - win - loss, 0.0), loss


def win_chance(score: float, lead: int, spread: int) -> float:
    return 0.5 + 0.5 * math.tanh((score - lead) / spread / 2)
