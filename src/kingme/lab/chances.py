"""Fitting `kingme.engine.chances` to the engine's games against itself."""

from collections.abc import Iterator
from itertools import islice, product

import numpy as np

from kingme.engine.scores import PROVEN
from kingme.lab.matches.games import Game, Match, play_match
from kingme.lab.matches.openings import Openings, openings
from kingme.lab.matches.players import Limits
from kingme.rules import Colour

_LEADS = range(10, 150, 2)
_SPREADS = range(4, 60)
# A few long endings would otherwise supply most of the positions.
_LAST_PLY = 70


def fit_chances(size: int, pairs: int, nodes: int) -> tuple[int, int]:
    """The lead and spread under which the games' results are likeliest."""
    # With equal limits, the two games of a pair would be the same game.
    players = (f"engine,nodes={nodes}", f"engine,nodes={nodes + nodes // 10}")
    match = Match(players, Limits(), size, adjudicates=True)
    played = play_match(match, islice(openings(Openings.RANDOM, size, seed=0), pairs))
    seen = [each for pair in played for game in pair for each in _scores_and_results(game)]
    distinct, counts = np.unique(seen, axis=0, return_counts=True)
    scores, results = distinct.T

    def surprise(fit: tuple[int, int]) -> float:
        lead, spread = fit
        win, loss = (1 / (1 + np.exp((lead - each) / spread)) for each in (scores, -scores))
        chance = np.choose(results + 1, (loss, 1 - win - loss, win))
        return -float(counts @ np.log(np.maximum(chance, 1e-9)))

    return min(product(_LEADS, _SPREADS), key=surprise)


def _scores_and_results(game: Game) -> Iterator[tuple[int, int]]:
    winner = game.outcome.winner
    for ply, score in game.scores.items():
        mover = Colour.WHITE if ply % 2 else Colour.BLACK
        if abs(score) < PROVEN and ply < _LAST_PLY:
            yield score, 0 if winner is None else 1 if winner is mover else -1
