"""Which games a calibration plays, and what it makes of them."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, cycle, pairwise
from pathlib import Path

from kingme.engine import Tablebase
from kingme.lab.calibration.fitting import Result, fit_elo
from kingme.lab.calibration.form import fit_form
from kingme.lab.calibration.keeping import kept_results
from kingme.lab.calibration.players import Chooser, counting_player, play_game
from kingme.opponents import OPPONENTS, Profile, opponent
from kingme.opponents.buddy import Buddy
from kingme.opponents.lookahead import Lookahead
from kingme.opponents.scale import Measures
from kingme.opponents.stages import STAGES
from kingme.rules import Board, Colour
from kingme.rules.starts import MAX_HEAD_START, head_start_fen

# Yardsticks, as their depth and the share of moves on which they look ahead. A scale fitted to
# Buddy's games against itself alone would be true of no other kind of player.
OUTSIDERS = ((2, 0.5), (2, 0.85), (2, 1.0), (4, 0.8), (4, 0.95), (4, 1.0), (6, 1.0))
# A pairing ends at so many games or so much processor time, but not before the fewest games.
_GAMES, _SECONDS, _FEWEST_GAMES = 300, 4, 30
# Chance can put a stage below the one before it, or Owl above the full engine. With a
# smaller step, a few points of rating would skip a whole stage.
_LEAST_STEP = 20

Pairing = Callable[[], Iterator[Result]]


def calibrate(size: int, folder: Path, effort: float, report: Callable[[str], object]) -> Measures:
    """Each pairing's games are kept in `folder`, and not played again."""
    Tablebase()
    folder.mkdir(parents=True, exist_ok=True)
    results: list[Result] = []
    for name, pairing in _pairings(size):
        path = folder / f"{size} {name}.json"
        games = kept_results(path, Result, _limited(pairing(), effort))
        report(f"{path.stem}: {sum(game.points for game in games)} of {len(games)}")
        results += games
    stages, opponents = _places(size, fit_elo(results, zero=_stage_name(0)))
    return Measures(stages, opponents, fit_form(size, stages, folder, effort))


def _pairings(size: int) -> Iterator[tuple[str, Pairing]]:
    for upper in range(1, len(STAGES[size])):
        for lower in range(max(upper - 2, 0), upper):
            yield f"stage {upper} v {lower}", partial(_duel, size, upper, lower)
    for depth, diligence in OUTSIDERS:
        name, player = f"depth {depth} on {diligence:.0%}", counting_player(depth, diligence, 1)
        yield name, partial(_staircase, size, name, player)
    for profile in OPPONENTS.values():
        for men in _head_starts(profile, size):
            name, player = _giver_name(profile, men), opponent(profile.name, seed=men).choose
            yield name, partial(_staircase, size, name, player, men)
    # Two who fare alike against Buddy are told apart by meeting.
    ladder = [profile for profile in OPPONENTS.values() if _head_starts(profile, size)]
    for below, above in pairwise(ladder):
        yield f"{above.name} v {below.name}", partial(_meeting, size, above, below)


def _head_starts(profile: Profile, size: int) -> range:
    """Whoever thinks by the clock is the full engine, and so the top of the scale."""
    if profile.lookaheads[size].is_timed:
        return range(0)
    return range(1 + MAX_HEAD_START * profile.is_character)


def _limited(games: Iterator[Result], effort: float) -> Iterator[Result]:
    deadline = time.process_time() + _SECONDS * effort
    for count, game in enumerate(games, 1):
        yield game
        is_enough = count >= _GAMES * effort or time.process_time() > deadline
        if is_enough and count >= _FEWEST_GAMES * min(effort, 1) and count % 2 == 0:
            return


def _duel(size: int, upper: int, lower: int) -> Iterator[Result]:
    stronger, weaker = (
        Buddy({size: stage}, seed=upper * lower + stage) for stage in (upper, lower)
    )
    stage = STAGES[size][lower]
    are_engines = isinstance(stage, Lookahead) and stage.nodes is not None
    for colour in cycle(Colour):
        board = Board(size=size)
        points = play_game(stronger.choose, weaker.choose, board, colour, adjudicates=are_engines)
        yield Result(_stage_name(upper), _stage_name(lower), points)


def _meeting(size: int, above: Profile, below: Profile) -> Iterator[Result]:
    first, second = (opponent(each.name, seed=each.rank).choose for each in (above, below))
    for colour in cycle(Colour):
        points = play_game(first, second, Board(size=size), colour)
        yield Result(_giver_name(above, 0), _giver_name(below, 0), points)


def _staircase(size: int, name: str, player: Chooser, men_given: int = 0) -> Iterator[Result]:
    """Buddy goes up a stage when it loses and down when it wins, so most games are close."""
    top = len(STAGES[size]) - 1
    stage, stride = top // 2, top // 4
    for seed, colour in enumerate(cycle(Colour)):
        board = Board(head_start_fen(size, colour, men_given), size)
        buddy = Buddy({size: stage}, seed)
        points = play_game(player, buddy.choose, board, colour, adjudicates=stage >= top - 2)
        yield Result(name, _stage_name(stage), points)
        stage = min(max(stage + round(stride * (2 * points - 1)), 0), top)
        stride = max(stride - 1, 1)


def _places(size: int, elo: dict[str, float]) -> tuple[list[int], dict[str, list[int]]]:
    fitted = (round(elo[_stage_name(stage)]) for stage in range(len(STAGES[size])))
    stages = list(accumulate(fitted, lambda below, own: max(own, below + _LEAST_STEP)))
    opponents = {}
    for profile in OPPONENTS.values():
        by_men = (round(elo[_giver_name(profile, men)]) for men in _head_starts(profile, size))
        below_top = (min(each, stages[-1] - _LEAST_STEP) for each in by_men)
        opponents[profile.name] = list(accumulate(below_top, min)) or [stages[-1]]
    return stages, opponents


def _stage_name(stage: int) -> str:
    return f"stage {stage}"


def _giver_name(profile: Profile, men: int) -> str:
    return f"{profile.name} less {men}"
