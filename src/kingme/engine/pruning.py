"""Where the search looks less closely. Each margin is a field of `Settings`."""

import numpy as np

from kingme.engine.evaluation import POLICY_UNIT
from kingme.engine.memory import Record
from kingme.engine.scores import PROVEN
from kingme.engine.state import MAX_PLY
from kingme.engine.transposition import LOWER_BOUND, entry_bound, entry_depth, entry_score
from kingme.rules.compiler import inlined

_LOGS = np.log(np.maximum(np.arange(MAX_PLY + 1), 1)).astype(np.float32)
_MIN_CUT_DEPTH = 5
_MIN_SINGULAR_DEPTH = 6


@inlined
def can_skip_by_margin(state: Record, static_score: int, beta: int, depth: int) -> bool:
    """So far ahead, with nothing under attack, that a shallow search would not change it."""
    margin: int = state.settings.skip_margin * depth
    return margin > 0 and depth <= state.settings.skip_depth and static_score - margin >= beta


@inlined
def shallow_cut_target(state: Record, static_score: int, beta: int, depth: int) -> int:
    """The score that a much shallower search must reach to stand for this one, or `beta`."""
    if depth < _MIN_CUT_DEPTH or not state.settings.cut_margin or static_score < beta:
        return beta
    return int(beta + state.settings.cut_base + state.settings.cut_margin * depth)


@inlined
def may_be_singular(state: Record, entry: int, depth: int, ply: int) -> bool:
    """Whether the table's move is trusted enough to ask if it is the only good one."""
    return (
        state.settings.singular_margin > 0
        and depth >= _MIN_SINGULAR_DEPTH
        and entry_bound(entry) & LOWER_BOUND != 0
        and entry_depth(entry) >= depth - 3
        and abs(entry_score(entry, ply)) < PROVEN
    )


@inlined
def is_hopeless(state: Record, doubt: int, shortfall: int, depth: int) -> bool:
    """`doubt` is how far a step's priority is below the best; `shortfall`, the score's."""
    settings = state.settings
    if settings.prune_doubt and doubt > settings.prune_doubt * (depth + 1):
        return True
    return bool(settings.futility and depth <= 3 and shortfall > settings.futility * depth)


@inlined
def reduction_for(state: Record, doubt: int, taken: int, depth: int, on_main_line: bool) -> int:
    """Late and unlikely steps are searched less deeply, unless they surprise."""
    settings = state.settings
    lateness = _LOGS[depth] * _LOGS[taken + 1] * settings.reduction
    hundredths = int(lateness) + doubt * settings.doubt_reduction // POLICY_UNIT
    return max(min(hundredths // 100 - on_main_line, depth - 2), 0)
