"""Alpha-beta search with a null window off the main line."""

import numpy as np
from numpy.typing import NDArray

from kingme.compiler.kernels import inlined, kernel, recursive
from kingme.compiler.memory import Record
from kingme.engine import transposition
from kingme.engine.descent import descend, is_stopped, set_position
from kingme.engine.endings import known_score, transposition_key
from kingme.engine.evaluation import evaluate
from kingme.engine.ordering import (
    fill_queue,
    find_shot,
    put_next,
    reward_cutoff,
    start_queue,
    take_next,
)
from kingme.engine.pruning import (
    can_skip_by_margin,
    depth_for_rivals,
    depth_given_entry,
    extension_for,
    is_hopeless,
    may_be_singular,
    reduction_for,
    skipped_score,
    wants_shot,
    wants_stroke,
)
from kingme.engine.scores import INFINITE, NO_SCORE, PROVEN, WIN
from kingme.engine.state import MAX_PLY, ROOT, STATE, UNLIMITED
from kingme.engine.strokes import find_stroke
from kingme.engine.transposition import EXACT, LOWER_BOUND, NO_MOVE, UPPER_BOUND, key_of
from kingme.rules.generator import count_steps, jumpers, list_moves, list_steps, threatens_jump

_MIN_ASPIRATION_DEPTH = 4
# Past this many, going back to Python after each depth costs nothing, and lets it hear Ctrl+C.
_UNBROKEN_NODES = 100_000


@inlined
def _extend_line(state: Record, move: int, ply: int) -> None:
    state.lines[ply, 0] = move
    for index in range(state.line_lengths[ply + 1]):
        state.lines[ply, index + 1] = state.lines[ply + 1, index]
    state.line_lengths[ply] = state.line_lengths[ply + 1] + 1


@inlined
def _accept(state: Record, place: int, score: int, ply: int) -> None:
    """A move on the main line is the best so far."""
    _extend_line(state, state.moves[ply, place], ply)
    if ply == 0:
        state.root_score, state.root_index = score, place


@inlined
def _remember(state: Record, score: int, beta: int, place: int, depth: int, ply: int) -> None:
    # With moves left out, the score is not the position's.
    if ply and state.excluded[ply] == NO_MOVE:
        bound = LOWER_BOUND if score >= beta else UPPER_BOUND if place == NO_MOVE else EXACT
        transposition.save_entry(
            state, transposition_key(state, ply), score, bound, max(depth, 0), place, ply
        )


@recursive(STATE)
def _search(state: Record, alpha: int, beta: int, depth: int, ply: int) -> int:
    """The score of the position at `ply`, which means nothing once the search is stopped.

    Every step that recurses has to stand here: Numba cannot cache functions that call each other.
    """
    settings, squares, key = state.settings, state.squares, state.keys[ROOT + ply]
    own, other, kings = state.positions[ply, 0], state.positions[ply, 1], state.positions[ply, 2]
    if ply:
        state.line_lengths[ply] = 0
        score = known_score(state, own, other, kings, key, depth, ply)
        if score != NO_SCORE:
            return score
    if ply == MAX_PLY - 1 or (depth <= 0 and not settings.follows_captures):
        return evaluate(state, own, other, kings, key, ply)

    on_main_line, excluded, moves = beta - alpha > 1, state.excluded[ply], state.moves[ply]
    must_jump, count = jumpers(own, other, kings, squares) != 0, 0
    # Many positions are settled without their steps, so a choice of those is listed later.
    if must_jump or (depth > 0 and count_steps(own, other, kings, squares) == 1):
        count = list_moves(own, other, kings, squares, moves)
    if count == 1 and ply and settings.follows_captures:
        descend(state, moves[0], ply)
        score = -_search(state, -beta, -alpha, depth, ply + 1)
        if on_main_line:
            _accept(state, 0, score, ply)
        return score

    # Evaluating first gives the entry time to arrive from memory.
    static_score = 0 if must_jump else evaluate(state, own, other, kings, key, ply)
    entry, hint = 0, state.root_index
    may_prune = not on_main_line and excluded == NO_MOVE
    if ply:
        entry = transposition.find_entry(state, transposition_key(state, ply))
        if may_prune and transposition.settles(entry, alpha, beta, depth, ply):
            return transposition.entry_score(entry, ply)
        hint, depth = transposition.entry_move(entry), depth_given_entry(state, entry, depth)

    if depth <= 0 and not must_jump:
        shot = find_shot(state, ply) if wants_shot(state, static_score, alpha, beta) else 0
        if not shot:
            return static_score
        descend(state, shot, ply)
        score = -_search(state, -beta, -max(alpha, static_score), 0, ply + 1)
        if on_main_line and score > static_score:
            _extend_line(state, shot, ply)
        return max(static_score, score)

    is_calm = not must_jump and not threatens_jump(own, other, kings, squares)
    if may_prune and is_calm and can_skip_by_margin(state, static_score, beta, depth):
        return skipped_score(static_score, beta)
    count = count or list_steps(own, other, kings, squares, moves)

    extension = 0
    if excluded == NO_MOVE and hint < count and may_be_singular(state, entry, depth, ply):
        expected = transposition.entry_score(entry, ply)
        target: int = expected - settings.singular_margin
        state.excluded[ply] = hint
        rival = _search(state, target - 1, target, depth_for_rivals(depth), ply)
        state.excluded[ply] = NO_MOVE
        if may_prune and rival >= target >= beta:
            return target
        extension = extension_for(target - rival, expected >= beta, on_main_line, ply)

    has_policy = not must_jump and settings.uses_network != 0
    queued, top_priority = start_queue(state, count, hint, ply), 0
    best_score, best_place, stroke = -INFINITE, NO_MOVE, NO_MOVE
    for taken in range(count):
        if taken == queued:
            queued, top_priority = count, fill_queue(state, count, hint, has_policy, ply)
        if wants_stroke(state, taken, count, depth, ply):
            stroke = find_stroke(state, alpha, depth, ply)
            put_next(state, stroke, taken, queued, ply)
        place, priority = take_next(state, taken, queued, ply)
        if place == excluded or (ply == 0 and state.barred_at_root[place]):
            continue
        is_first, doubt = best_score == -INFINITE, max(top_priority - priority, 0)
        shortfall = alpha - static_score
        is_ordinary = not must_jump and place != stroke
        may_skip = not on_main_line and is_ordinary and best_score > -PROVEN
        if may_skip and is_hopeless(state, doubt, shortfall * is_calm, depth):
            break

        descend(state, state.moves[ply, place], ply)
        next_depth = depth - 1 + extension * (place == hint)
        score = alpha + 1
        if not is_first and is_ordinary:
            reduction = reduction_for(state, doubt, shortfall, taken, depth, on_main_line, ply)
            if reduction:
                score = -_search(state, -alpha - 1, -alpha, next_depth - reduction, ply + 1)
        if score > alpha and not (is_first and on_main_line):
            score = -_search(state, -alpha - 1, -alpha, next_depth, ply + 1)
        if on_main_line and (is_first or alpha < score < beta) and not is_stopped(state):
            exact = -_search(state, -beta, -alpha, next_depth, ply + 1)
            if ply == 0 and not is_first and is_stopped(state):
                # It has beaten the best so far, though there was no time to learn by how much.
                _accept(state, place, score, ply)
            score = exact
        if is_stopped(state):
            return 0

        best_score = max(best_score, score)
        if score > alpha:
            alpha, best_place = score, place
            if on_main_line:
                _accept(state, place, score, ply)
            if score >= beta:
                if not must_jump:
                    reward_cutoff(state, taken, depth, ply)
                break
    _remember(state, best_score, beta, best_place, depth, ply)
    return best_score


@kernel()
def set_root(state: Record, positions: NDArray[np.int64], quiet_plies: int, side: int) -> None:
    """`positions` ends with the root. Before it come at least those that could be repeated."""
    for back in range(1, min(quiet_plies, ROOT) + 1):
        earlier = positions[-1 - back]
        state.keys[ROOT - back] = key_of(earlier[0], earlier[1], earlier[2])
    own, other, kings = positions[-1, 0], positions[-1, 1], positions[-1, 2]
    set_position(state, own, other, kings, 0)
    # A record may go on past the 40-move draw. Its players had no such rule, so start again.
    state.quiet_plies[0] = quiet_plies if quiet_plies < ROOT else 0
    state.root_side, state.root_index, state.excluded[0] = side, NO_MOVE, NO_MOVE
    state.nodes, state.node_limit, state.deadline = 0, UNLIMITED, UNLIMITED
    state.generation += 1
    state.table_pieces = min(state.tables.pieces, state.settings.table_pieces)


@kernel()
def search_to_depth(state: Record, depth: int) -> None:
    """Improve `root_index`, `root_score` and the first of `lines`, as far as the limit allows.

    The window opens around the last score, and widens until the new one falls inside it.
    """
    margin = state.settings.aspiration
    if depth < _MIN_ASPIRATION_DEPTH or not margin or abs(state.root_score) >= PROVEN:
        margin = 2 * INFINITE
    alpha = max(state.root_score - margin, -INFINITE)
    beta = min(state.root_score + margin, INFINITE)
    while True:
        score = _search(state, alpha, beta, depth, 0)
        if is_stopped(state) or alpha < score < beta:
            return
        margin *= 2
        if score <= alpha:
            alpha = max(score - margin, -INFINITE)
        else:
            beta = min(score + margin, INFINITE)


@kernel()
def search_depths(state: Record, first: int, last: int) -> int:
    """Each in turn while they are quick and prove nothing. Returns the last that was finished."""
    for depth in range(first, last + 1):
        search_to_depth(state, depth)
        if is_stopped(state):
            return depth - 1
        if WIN - abs(state.root_score) <= depth or state.nodes >= _UNBROKEN_NODES:
            return depth
    return last
