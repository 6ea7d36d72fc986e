"""The engine's games against itself, as training positions."""

import math

import numpy as np
from numpy.typing import NDArray

from kingme.compiler.bits import count_bits
from kingme.compiler.kernels import inlined, kernel
from kingme.compiler.memory import Record
from kingme.engine.evaluation import POLICY_UNIT
from kingme.engine.network import slot_of
from kingme.engine.ordering import fill_queue, take_next
from kingme.engine.search import set_root
from kingme.engine.transposition import NO_MOVE
from kingme.lab.samples import NO_STEP, SAMPLE, Samples, expected_result
from kingme.lab.scattering import scatter
from kingme.lab.thinking import new_thinker, think
from kingme.rules import Board
from kingme.rules.generator import captured_by, list_moves, makes_progress, play

# The fewest and most plies before a game is searched. With fewer, the same games keep coming back.
VARIED_OPENING = 7, 19

# The side to move's pieces, the other side's, and the kings among them.
Pieces = tuple[int, int, int]

_MAX_PLIES = 300
# A game opens with random moves as a ballot does, and goes on with plausible ones.
_BALLOT_PLIES = 3
# Above one, the policy's doubtful moves are drawn more often than it expects them to be best.
_TEMPERATURE = 1.6
# These games start from scattered pieces: odd endings, and positions full of strokes.
_SCATTERED_SHARE = 0.12
# Means, in those: the weaker side's pieces after its first, and the other side's lead.
_MORE_PIECES, _LEAD = 3.0, 0.6
# Random moves show the network the lopsided positions that a search meets and good play avoids.
_RANDOM_MOVE_CHANCE = 0.007
# Plausible ones keep games apart, and are what a search spends most of its nodes on.
_PLAUSIBLE_MOVE_CHANCE = 0.1
# A target is this share of the next position's target, and the rest is its own search score.
_FUTURE_WEIGHT = 0.85
# Most games stop once they are settled. The rest go on, to teach how a win is finished.
_PLAYED_OUT_SHARE = 0.08
_DECIDED_SCORE = 110
_DECIDED_PLIES = 3
_LEVEL_SCORE = 4
_LEVEL_PLIES = 14
_SHUFFLING_PLIES = 24
_TABLE_PLIES = 6
# Endings are long and their positions much alike, so at each of their plies a game may stop.
_ENDING_PIECES = 10
_ENDING_STOP_CHANCE = 0.14


def play_games(
    size: int,
    network: Record,
    nodes: int,
    count: int,
    seed: int,
    opening: tuple[int, int] = VARIED_OPENING,
) -> Samples:
    """At least `count` positions with no jump on offer, from searches of about `nodes`."""
    state, _buckets = new_thinker(size, network)
    samples = np.zeros(count + _MAX_PLIES, SAMPLE)
    start = Board(size=size).position[:3]
    return samples[: _play_games(state, start, nodes, samples, seed, opening)]


@inlined
def _plausible_place(state: Record, count: int) -> int:
    """Drawn by the policy's odds, as the highest priority is once Gumbel noise is added."""
    fill_queue(state, count, NO_MOVE, not captured_by(state.moves[0, 0]), 0)
    chosen, highest = 0, -math.inf
    for taken in range(count):
        place, priority = take_next(state, taken, count, 0)
        appeal = np.random.gumbel(priority / POLICY_UNIT, _TEMPERATURE)
        if appeal > highest:
            chosen, highest = place, appeal
    return chosen


@inlined
def _place_to_play(state: Record, count: int, in_tables: bool) -> int:
    if in_tables or np.random.random() < _RANDOM_MOVE_CHANCE:
        return np.random.randint(count)
    if np.random.random() < _PLAUSIBLE_MOVE_CHANCE:
        return _plausible_place(state, count)
    return int(state.root_index)


@inlined
def _scattered_start(squares: int, most_each: int) -> Pieces:
    fewer = min(1 + np.random.poisson(_MORE_PIECES), most_each)
    more = min(fewer + np.random.poisson(_LEAD), most_each)
    own_count = more if np.random.randint(2) else fewer
    return scatter(squares, own_count, more + fewer - own_count, np.random.random())


@kernel(allocates=True)
def _play_games(
    state: Record, start: Pieces, nodes: int, samples: Samples, seed: int, opening: tuple[int, int]
) -> int:
    np.random.seed(seed)
    count = 0
    while count + _MAX_PLIES <= len(samples):
        pieces, plies = start, np.random.randint(opening[0], opening[1] + 1)
        if np.random.random() < _SCATTERED_SHARE:
            pieces, plies = _scattered_start(state.squares, count_bits(start[0])), 0
        count += write_game(state, pieces, plies, nodes, samples[count : count + _MAX_PLIES])
    return count


@kernel(allocates=True)
def write_game(state: Record, start: Pieces, opening: int, nodes: int, samples: Samples) -> int:
    """Play at most as many plies as there are `samples`. Returns how many of those it filled."""
    game, is_random = np.zeros(len(samples), SAMPLE), np.zeros(len(samples), np.bool_)
    first, last = _play_game(state, start, opening, nodes, game, is_random)
    _look_back(game[first:last], is_random[first:last])
    count = 0
    for sample in game[first:last]:
        if sample.best_step != NO_STEP:
            samples[count] = sample
            count += 1
    return count


@kernel(allocates=True)
def _play_game(
    state: Record,
    start: Pieces,
    opening: int,
    nodes: int,
    game: Samples,
    is_random: NDArray[np.bool_],
) -> tuple[int, int]:
    """Fills `game`, and returns the range of plies that were searched."""
    positions = np.empty((len(game), 3), np.int64)
    own, other, kings = start
    plays_out = np.random.random() < _PLAYED_OUT_SHARE
    quiet_plies = level_plies = decided_plies = table_plies = 0
    for ply in range(len(game)):
        positions[ply] = own, other, kings
        count = list_moves(own, other, kings, state.squares, state.moves[0])
        if not count:
            return min(opening, ply), ply
        set_root(state, positions[: ply + 1], quiet_plies, ply & 1)
        if ply < opening:
            is_ballot = ply < _BALLOT_PLIES
            place = np.random.randint(count) if is_ballot else _plausible_place(state, count)
        else:
            think(state, nodes if count > 1 else nodes // 8)
            best, score, sample = state.moves[0, state.root_index], state.root_score, game[ply]
            sample.own, sample.other, sample.kings, sample.score = own, other, kings, score
            sample.best_step = NO_STEP if captured_by(best) else slot_of(best)
            in_tables = count_bits(own | other) <= state.table_pieces
            place = _place_to_play(state, count, in_tables)
            is_random[ply] = place != state.root_index or (in_tables and count > 1)

            table_plies += in_tables
            level_plies = level_plies + 1 if abs(score) <= _LEVEL_SCORE else 0
            decided_plies = decided_plies + 1 if abs(score) >= _DECIDED_SCORE else 0
            is_ending = count_bits(own | other) <= _ENDING_PIECES
            is_settled = (
                decided_plies >= _DECIDED_PLIES
                or (level_plies >= _LEVEL_PLIES and kings != 0)
                or (is_ending and np.random.random() < _ENDING_STOP_CHANCE)
            )
            is_over = table_plies >= _TABLE_PLIES or quiet_plies >= _SHUFFLING_PLIES * (
                1 + plays_out
            )
            if is_over or (is_settled and not plays_out):
                return opening, ply + 1
        move = state.moves[0, place]
        quiet_plies = 0 if makes_progress(move, kings) else quiet_plies + 1
        own, other, kings = play(own, other, kings, state.squares, move)
    return opening, len(game)


@kernel()
def _look_back(game: Samples, is_random: NDArray[np.bool_]) -> None:
    """Blend each score with what followed it, as far as the next move that was drawn by lot."""
    target = 0.0
    for ply in range(len(game) - 1, -1, -1):
        expected = expected_result(game[ply].score)
        if ply == len(game) - 1 or is_random[ply]:
            target = expected
        else:
            target = _FUTURE_WEIGHT * (1 - target) + (1 - _FUTURE_WEIGHT) * expected
        game[ply].target = target
