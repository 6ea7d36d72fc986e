"""Where the search looks less closely, or more. Each margin is a field of `Settings`."""

import numpy as np

from kingme.compiler.kernels import inlined
from kingme.compiler.memory import Record
from kingme.engine.evaluation import POLICY_UNIT
from kingme.engine.scores import MAN, PROVEN
from kingme.engine.state import MAX_PLY
from kingme.engine.transposition import (
    LOWER_BOUND,
    NO_MOVE,
    entry_bound,
    entry_depth,
    entry_move,
    entry_score,
)

_LOGS = np.log(np.maximum(np.arange(MAX_PLY + 1), 1)).astype(np.float32)
# Deeper than these, a static score says too little: a shot can turn any position.
_MAX_SKIP_DEPTH = 10
_MAX_FUTILITY_DEPTH = 6
# Shallower than these, there is too little to save or to learn.
_MIN_UNKNOWN_DEPTH = 4
_MIN_SINGULAR_DEPTH = 5
# An earlier pass's move counts as trusted if its search was at most this much shallower.
_SINGULAR_SLACK = 4
# So far ahead of the rest, it gets a second ply. Only near the root, or a line might never end.
_CLEAR_LEAD, _DOUBLY_EXTENDED_PLIES = 20, 24
# Each ply from the root needs two more of depth before strokes are looked for, up to this many.
_STROKE_DELAY = 10
# The static score errs by about this much, however little depth is left.
_LEAST_SKIP_MARGIN = 6
# Hundredths of a ply given back on the main line, and as well at the root, where a move is played.
_MAIN_LINE_RELIEF, _ROOT_RELIEF = 100, 150
# Half a man from the window, a position is as good as decided.
_WIDEST_SHORTFALL = MAN // 2


@inlined
def depth_given_entry(state: Record, entry: int, depth: int) -> int:
    """A position that no earlier pass found a move for is unlikely to matter."""
    is_unknown = entry_move(entry) == NO_MOVE and depth >= _MIN_UNKNOWN_DEPTH
    return int(depth - state.settings.unknown_reduction * is_unknown)


@inlined
def can_skip_by_margin(state: Record, static_score: int, beta: int, depth: int) -> bool:
    """So far ahead that a shallow search would not change it."""
    margin: int = state.settings.skip_margin * depth
    is_far_ahead = static_score - margin - _LEAST_SKIP_MARGIN >= beta > -PROVEN
    return margin > 0 and depth <= _MAX_SKIP_DEPTH and is_far_ahead


@inlined
def skipped_score(static_score: int, beta: int) -> int:
    """Only half the lead is vouched for, since a later pass may lean on it with a higher window."""
    return (static_score + beta) >> 1


@inlined
def may_be_singular(state: Record, entry: int, depth: int, ply: int) -> bool:
    """Whether an earlier pass's move is trusted enough to ask if it is the only good one."""
    return (
        state.settings.singular_margin > 0
        and depth >= _MIN_SINGULAR_DEPTH
        and entry_bound(entry) & LOWER_BOUND != 0
        and entry_depth(entry) >= depth - _SINGULAR_SLACK
        and abs(entry_score(entry, ply)) < PROVEN
    )


@inlined
def depth_for_rivals(depth: int) -> int:
    """A glance at the other moves is enough to tell whether one is singular."""
    return max(depth // 2 - 2, 1)


@inlined
def extension_for(lead: int, is_expected_to_cut: bool, on_main_line: bool, ply: int) -> int:
    """A move gets more plies for its `lead` over all others. With none, it can do with less."""
    if lead <= 0:
        return -int(is_expected_to_cut and not on_main_line)
    return 1 + int(lead > _CLEAR_LEAD and ply < _DOUBLY_EXTENDED_PLIES and not on_main_line)


@inlined
def wants_shot(state: Record, static_score: int, alpha: int, beta: int) -> bool:
    """At the horizon: whether winning a piece or two could change anything."""
    margin: int = state.settings.shot_margin
    return margin > 0 and alpha - margin < static_score < beta


@inlined
def wants_stroke(state: Record, taken: int, count: int, depth: int, ply: int) -> bool:
    """Only once the first move has failed to settle things, unless there is no other."""
    is_due = taken == min(1, count - 1) and state.excluded[ply] == NO_MOVE
    delay = min(2 * ply, _STROKE_DELAY)
    return bool(is_due and 0 < state.settings.stroke_depth <= depth - delay)


@inlined
def is_hopeless(state: Record, doubt: int, shortfall: int, depth: int) -> bool:
    """`doubt` is how far a step's priority is below the best; `shortfall`, the score's."""
    doubt_limit: int = state.settings.doubt_margin * (depth + 1)
    shortfall_limit: int = state.settings.futility_margin * depth
    is_futile = depth <= _MAX_FUTILITY_DEPTH and 0 < shortfall_limit < shortfall
    return is_futile or 0 < doubt_limit < doubt


@inlined
def reduction_for(
    state: Record, doubt: int, shortfall: int, taken: int, depth: int, on_main_line: bool, ply: int
) -> int:
    """Late and unlikely steps are searched less deeply, unless they surprise."""
    lateness = _LOGS[depth] * _LOGS[taken + 1] * state.settings.late_reduction
    hundredths: int = int(lateness) + doubt * state.settings.doubt_reduction // POLICY_UNIT
    gap = min(max(shortfall, -_WIDEST_SHORTFALL), _WIDEST_SHORTFALL)
    hundredths += gap * state.settings.shortfall_reduction
    hundredths -= _MAIN_LINE_RELIEF * on_main_line + _ROOT_RELIEF * (ply == 0)
    return max(min(hundredths // 100, depth - 1), 0)
