"""Judges one move against the best."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from kingme.coach.explanations import Evidence, Explanation, explain
from kingme.coach.study import full_line, outlook_after, search
from kingme.coach.verdicts import BLUNDER, INACCURACY, Outlook, Verdict, cost_of, verdict_for
from kingme.engine import Engine, Stop
from kingme.rules import Board, Colour, Move, Reason


class Look(NamedTuple):
    """A search, made only if the look before it put the move's cost between these bounds."""

    nodes: int
    least_cost: float = 0.0
    most_cost: float = 1.0
    keeps_best: bool = False  # spends nothing on looking for a still better move


# Most moves are plainly fine, so the time goes to those whose verdict is in doubt.
LOOKS = (
    Look(40_000),
    Look(150_000, least_cost=INACCURACY / 2),
    Look(1_000_000, least_cost=BLUNDER / 2, most_cost=BLUNDER * 1.5, keeps_best=True),
)
FORCED_NODES = 20_000
SHOWN_PLIES = 8


@dataclass(frozen=True)
class Judgement:
    """`before` and `after` are the mover's outlook with the best move and with the played one."""

    move: Move
    colour: Colour
    verdict: Verdict
    cost: float
    before: Outlook
    after: Outlook
    depth: int
    nodes: int
    best_line: tuple[Move, ...]
    played_line: tuple[Move, ...]
    explanation: Explanation | None = None

    @property
    def best(self) -> Move:
        return self.best_line[0]

    @property
    def is_exact(self) -> bool:
        return self.before.exact and self.after.exact


def judge(
    board: Board, move: Move | str, engine: Engine, *, effort: float = 1, stop: Stop | None = None
) -> Judgement:
    """The verdict on playing `move` on `board`, with an explanation if it is an error.

    `effort` multiplies the length of every search. The board is left as it was.
    """
    played = board.parse_move(move)
    if len(board.legal_moves) == 1:
        forced = _compare(board, played, engine, round(FORCED_NODES * effort), stop)
        return replace(forced, verdict=Verdict.FORCED)
    first, *deeper = LOOKS
    judgement = _compare(board, played, engine, round(first.nodes * effort), stop)
    for look in deeper:
        if look.least_cost <= judgement.cost <= look.most_cost and not judgement.is_exact:
            rival = judgement.best if look.keeps_best else None
            closer = _compare(board, played, engine, round(look.nodes * effort), stop, rival)
            judgement = replace(closer, nodes=judgement.nodes + closer.nodes)
    return _explained(board, judgement, engine, stop) if judgement.verdict.is_error else judgement


def _compare(
    board: Board,
    move: Move,
    engine: Engine,
    nodes: int,
    stop: Stop | None,
    rival: Move | None = None,
) -> Judgement:
    """Weighs `move` against `rival`, or without one against the engine's choice."""
    # Records go on past draws by rule, so the history counts only where it ends the game.
    fresh = Board.from_position(board.position)
    repeats = _draws_by_repetition(board, move)
    searched = board if repeats else fresh
    found = search(searched, engine, nodes, stop, [rival, move] if rival else None)
    spent = found.nodes
    if not rival and found.move != move:
        # One search for both moves, so that their scores come from the same depth.
        found = search(searched, engine, nodes, stop, [found.move, move])
        spent += found.nodes
    best = found.lines[0]
    played = next((line for line in found.lines if line.move == move), best)
    before = outlook_after(fresh, best.move, best.score)
    after = outlook_after(fresh, move, played.score)
    if repeats:
        after = Outlook.certain("draw")
        before = after if best.move == move else before
    cost = 0.0 if best.move == move else cost_of(before, after)
    verdict = Verdict.BEST if best.move == move else verdict_for(cost)
    lines = tuple(best.line), tuple(played.line)
    return Judgement(move, board.turn, verdict, cost, before, after, found.depth, spent, *lines)


def _draws_by_repetition(board: Board, move: Move) -> bool:
    after = board.copy()
    after.push(move)
    outcome = after.outcome()
    return outcome is not None and outcome.reason is Reason.REPETITION


def _explained(board: Board, judgement: Judgement, engine: Engine, stop: Stop | None) -> Judgement:
    played = full_line(board.position, judgement.played_line, engine, stop)
    best = full_line(board.position, judgement.best_line, engine, stop)
    exact = (judgement.before.likeliest, judgement.after.likeliest) if judgement.is_exact else None
    explanation = explain(Evidence(played, best, exact))
    return replace(
        judgement,
        explanation=explanation,
        best_line=best.moves[: best.exchange_end(max(SHOWN_PLIES, len(explanation.line)) - 1)],
        played_line=played.moves[: played.exchange_end(SHOWN_PLIES - 1)],
    )
