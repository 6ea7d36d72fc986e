"""Judges one move against the best."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from kingme.coach.evidence import Evidence, Explanation
from kingme.coach.explanations import explain
from kingme.coach.study import full_line, outlook_after, search
from kingme.coach.verdicts import BLUNDER, INACCURACY, Outlook, Verdict, cost_of, verdict_for
from kingme.engine import Engine, Stop
from kingme.rules import Board, Colour, Move


class Look(NamedTuple):
    """A search, made only if the look before it put the points lost between these bounds."""

    nodes: int
    least_lost: float = 0.0
    most_lost: float = 1.0
    keeps_best: bool = False  # spends nothing on looking for a still better move


# Most moves are plainly fine or plainly fatal, so the time goes to those whose verdict is in doubt.
LOOKS = (
    Look(30_000),
    Look(180_000, least_lost=INACCURACY / 3, most_lost=BLUNDER * 1.7),
    Look(1_200_000, least_lost=BLUNDER * 0.45, most_lost=BLUNDER * 1.5, keeps_best=True),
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
    if board.outcome():
        # A record may go on past a draw by rule. Its players had no such rule, so start again.
        board = Board.from_position(board.position)
    if len(board.legal_moves) == 1:
        forced = _compare(board, played, engine, round(FORCED_NODES * effort), stop)
        return replace(forced, verdict=Verdict.FORCED)
    first, *deeper = LOOKS
    judgement = _compare(board, played, engine, round(first.nodes * effort), stop)
    for look in deeper:
        points_lost = judgement.before.points - judgement.after.points
        if look.least_lost <= points_lost <= look.most_lost and not judgement.is_exact:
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
    found = search(board, engine, nodes, stop, [rival, move] if rival else None)
    spent = found.nodes
    if not rival and found.move != move:
        # One search for both moves, so that their scores come from the same depth.
        found = search(board, engine, nodes, stop, [found.move, move])
        spent += found.nodes
    best = found.lines[0]
    played = next((line for line in found.lines if line.move == move), best)
    before = outlook_after(board, best.move, best.score, found.nodes)
    after = outlook_after(board, move, played.score, found.nodes)
    cost = 0.0 if best.move == move else cost_of(before, after)
    verdict = Verdict.BEST if best.move == move else verdict_for(cost)
    lines = tuple(best.line), tuple(played.line)
    return Judgement(move, board.turn, verdict, cost, before, after, found.depth, spent, *lines)


def _explained(board: Board, judgement: Judgement, engine: Engine, stop: Stop | None) -> Judgement:
    played = full_line(board.position, judgement.played_line, engine, stop)
    best = full_line(board.position, judgement.best_line, engine, stop)
    before, after = judgement.before, judgement.after
    exact = (before.likeliest, after.likeliest) if judgement.is_exact else None
    evidence = Evidence(
        played,
        best,
        exact,
        score_lost=before.score - after.score,
        misses_forced_win=before.proven == "win" != after.proven,
        loses_by_force=after.proven == "loss" != before.proven,
    )
    explanation = explain(evidence)
    return replace(
        judgement,
        explanation=explanation,
        best_line=best.moves[: best.exchange_end(max(SHOWN_PLIES, len(explanation.line)) - 1)],
        played_line=played.moves[: played.exchange_end(SHOWN_PLIES - 1)],
    )
