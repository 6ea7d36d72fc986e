"""Fitting `kingme.engine.chances` to the engine's games against itself."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product

from kingme.engine import Engine
from kingme.engine.chances import Fit, win_chance
from kingme.engine.scores import MAN, PROVEN
from kingme.lab.matches.games import Game, Match, play_match
from kingme.lab.matches.openings import Openings, openings
from kingme.lab.matches.players import Limits
from kingme.rules import Colour

_LEADS = range(10, 150, 2)
_SPREADS = range(4, 60)
# A few long endings would otherwise supply most of the positions.
_LAST_PLY = 70
# Growth is measured where the chances still move, against a search so many times as long.
_UNSETTLED = range(25, 131)
_LONGER = 100
# A proven win must not outweigh all the other scores.
_SETTLED = 2 * MAN


def fit_chances(size: int, pairs: int, nodes: int) -> Fit:
    # With equal limits, the two games of a pair would be the same game.
    players = (f"engine,nodes={nodes}", f"engine,nodes={nodes + nodes // 10}")
    match = Match(players, Limits(), size, adjudicates=True)
    played = play_match(match, islice(openings(Openings.RANDOM, size, seed=0), pairs))
    games = [game for pair in played for game in pair]
    return Fit(nodes, *_likeliest_curve(games), _growth(games, size, nodes))


def _likeliest_curve(games: Sequence[Game]) -> tuple[int, int]:
    """The lead and spread under which the games' results are likeliest."""
    seen = Counter(each for game in games for each in _scores_and_results(game))

    def surprise(curve: tuple[int, int]) -> float:
        total = 0.0
        for (score, result), times in seen.items():
            win, loss = win_chance(score, *curve), win_chance(-score, *curve)
            total -= times * math.log(max((loss, 1 - win - loss, win)[result + 1], 1e-9))
        return total

    return min(product(_LEADS, _SPREADS), key=surprise)


def _growth(games: Sequence[Game], size: int, nodes: int) -> float:
    """From one unsettled position of each game, searched briefly and at length."""
    engine, chance, short_total, long_total = Engine(), random.Random(0), 0, 0
    for game in games:
        plies = [ply for ply, score in _early_scores(game) if abs(score) in _UNSETTLED]
        if plies:
            board = game.board(size, chance.choice(plies))
            short, long = (engine.search(board, nodes=nodes * k).score for k in (1, _LONGER))
            short_total += min(abs(short), _SETTLED)
            long_total += max(min(long if short > 0 else -long, _SETTLED), -_SETTLED)
    return round(math.log(long_total / short_total, _LONGER), 3)


def _early_scores(game: Game) -> list[tuple[int, int]]:
    return [(ply, score) for ply, score in game.scores.items() if ply < _LAST_PLY]


def _scores_and_results(game: Game) -> Iterator[tuple[int, int]]:
    winner = game.outcome.winner
    for ply, score in _early_scores(game):
        mover = Colour.WHITE if ply % 2 else Colour.BLACK
        if abs(score) < PROVEN:
            yield score, 0 if winner is None else 1 if winner is mover else -1
