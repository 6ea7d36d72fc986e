"""Step 2: confirm a candidate with far deeper searches than the one that found it."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from kingme.engine import Engine
from kingme.lab.puzzles.proof import Prover
from kingme.puzzles.answers import lead
from kingme.puzzles.judging import is_solution
from kingme.puzzles.puzzle import Kind, Puzzle
from kingme.rules import Board, Move

# Past the end of the longest solution. An odd and an even depth see different horizons.
DEFENCE_DEPTHS = (8, 9)


class Rejection(StrEnum):
    REPEATED = "the position is in the pool already"
    SURPLUS = "the pool has enough of this sort"
    NOT_KEPT = "the piece does not stay won"
    SECOND_SOLUTION = "another move wins a piece too"
    BETTER_DEFENCE = "another defence loses fewer pieces"
    NO_ADVANTAGE = "the engine does not find the solution winning"
    CLOSE_RIVAL = "the engine finds another move nearly as good"
    LOSING_JUMP = "the biggest jump loses"


@dataclass(frozen=True)
class Standard:
    """How hard to look, and what the engine must then say. A man is about 100."""

    # A gain can appear at one horizon and vanish at the next, so many depths are tried.
    depths: tuple[int, ...] = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12)
    nodes: int = 40_000
    least_winning_score: int = 70
    least_margin: int = 70
    least_jump_score: int = 20


class _Turn(NamedTuple):
    """A point in a solution, with every move that would leave it."""

    board: Board
    move: Move
    others: list[Move]


class Verifier:
    def __init__(self, engine: Engine, standard: Standard) -> None:
        self._engine = engine
        self._standard = standard
        self._prover = Prover()

    def fault(self, puzzle: Puzzle) -> Rejection | None:
        """Why the puzzle is unsound, or None."""
        self._prover.forget_habits()
        faults = self._jump_faults if puzzle.kind is Kind.JUMP else self._shot_faults
        return next(faults(puzzle), None)

    def _jump_faults(self, puzzle: Puzzle) -> Iterator[Rejection]:
        """The jump must not end up behind, or worse off than before, in pieces or in score."""
        (turn,), end = _turns(puzzle), puzzle.board(1)
        player = turn.board.turn
        wanted = max(0, lead(turn.board, player))
        for depth in self._standard.depths:
            if not self._prover.can_lead(end, player, wanted, depth - 1):
                yield Rejection.LOSING_JUMP
        if self._score(turn.board, [turn.move]) < self._standard.least_jump_score:
            yield Rejection.LOSING_JUMP

    def _shot_faults(self, puzzle: Puzzle) -> Iterator[Rejection]:
        """The cheap checks come first: the deepest count costs more than all the rest."""
        turns, end = _turns(puzzle), puzzle.board(len(puzzle.solution))
        *shallower, deepest = self._standard.depths
        for depth in shallower:
            yield from self._count_faults(turns[::2], end, depth)
        yield from self._defence_faults(turns[1::2], end)
        yield from self._engine_faults(turns[::2])
        yield from self._count_faults(turns[::2], end, deepest)

    def _count_faults(self, decisions: list[_Turn], end: Board, depth: int) -> Iterator[Rejection]:
        start = decisions[0].board
        if not self._prover.can_lead(end, start.turn, lead(end, start.turn), depth - 1):
            yield Rejection.NOT_KEPT
        for board, _, others in decisions:
            if self._prover.moves_that_lead(board, others, lead(start, start.turn) + 1, depth):
                yield Rejection.SECOND_SOLUTION

    def _defence_faults(self, replies: list[_Turn], end: Board) -> Iterator[Rejection]:
        for board, _, others in replies:
            better = lead(end, board.turn) + 1
            if any(self._prover.moves_that_lead(board, others, better, d) for d in DEFENCE_DEPTHS):
                yield Rejection.BETTER_DEFENCE

    def _engine_faults(self, decisions: list[_Turn]) -> Iterator[Rejection]:
        for board, move, others in decisions:
            if not others:
                continue
            score = self._score(board, [move])
            if score < self._standard.least_winning_score:
                yield Rejection.NO_ADVANTAGE
            if score - self._score(board, others) < self._standard.least_margin:
                yield Rejection.CLOSE_RIVAL

    def _score(self, board: Board, moves: list[Move]) -> int:
        return self._engine.search(board, nodes=self._standard.nodes, moves=moves).score


def _turns(puzzle: Puzzle) -> list[_Turn]:
    turns = []
    for ply, text in enumerate(puzzle.solution):
        board = puzzle.board(ply)
        others = [move for move in board.legal_moves if not is_solution(puzzle, ply, move)]
        turns.append(_Turn(board, board.parse_move(text), others))
    return turns
