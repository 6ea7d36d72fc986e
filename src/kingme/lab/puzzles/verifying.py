"""Step 2: confirm a candidate with far deeper searches than the one that found it."""

from dataclasses import dataclass
from enum import StrEnum

from kingme.engine import Engine
from kingme.lab.puzzles.proof import Prover
from kingme.puzzles.answers import lead
from kingme.puzzles.judging import is_solution
from kingme.puzzles.puzzle import Kind, Puzzle
from kingme.rules import Board, Colour, Move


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

    depth: int = 14
    nodes: int = 60_000
    least_winning_score: int = 70
    least_margin: int = 70
    least_jump_score: int = 20


class Verifier:
    def __init__(self, engine: Engine, standard: Standard) -> None:
        self._engine = engine
        self._standard = standard
        self._prover = Prover()

    def fault(self, puzzle: Puzzle) -> Rejection | None:
        """Why the puzzle is unsound, or None. Each depth is tried, so most faults cost little."""
        self._prover.forget_habits()
        if puzzle.kind is Kind.JUMP:
            return self._jump_fault(puzzle)
        for depth in range(1, self._standard.depth + 1):
            if fault := self._count_fault(puzzle, depth):
                return fault
        return self._engine_fault(puzzle)

    def _jump_fault(self, puzzle: Puzzle) -> Rejection | None:
        """The jump must not end up behind, or worse off than before, in pieces or in score."""
        start, end = puzzle.board(), puzzle.board(1)
        wanted = max(0, lead(start, start.turn))
        for depth in range(self._standard.depth):
            if not self._prover.can_lead(end, start.turn, wanted, depth):
                return Rejection.LOSING_JUMP
        score = self._score(start, [start.parse_move(puzzle.solution[0])])
        return Rejection.LOSING_JUMP if score < self._standard.least_jump_score else None

    def _count_fault(self, puzzle: Puzzle, depth: int) -> Rejection | None:
        start, end = puzzle.board(), puzzle.board(len(puzzle.solution))
        player, won = start.turn, lead(end, start.turn)
        if not self._prover.can_lead(end, player, won, depth):
            return Rejection.NOT_KEPT
        for ply in range(len(puzzle.solution)):
            board, others = puzzle.board(ply), _other_moves(puzzle, ply)
            if board.turn is player:
                if self._prover.moves_that_lead(board, others, lead(start, player) + 1, depth):
                    return Rejection.SECOND_SOLUTION
            elif depth >= len(puzzle.solution) and self._can_do_better(board, others, end, depth):
                return Rejection.BETTER_DEFENCE
        return None

    def _can_do_better(self, board: Board, others: list[Move], end: Board, depth: int) -> bool:
        defender: Colour = board.turn
        return bool(self._prover.moves_that_lead(board, others, lead(end, defender) + 1, depth))

    def _engine_fault(self, puzzle: Puzzle) -> Rejection | None:
        for ply in range(0, len(puzzle.solution), 2):
            board, others = puzzle.board(ply), _other_moves(puzzle, ply)
            if not others:
                continue
            score = self._score(board, [board.parse_move(puzzle.solution[ply])])
            if score < self._standard.least_winning_score:
                return Rejection.NO_ADVANTAGE
            if score - self._score(board, others) < self._standard.least_margin:
                return Rejection.CLOSE_RIVAL
        return None

    def _score(self, board: Board, moves: list[Move]) -> int:
        return self._engine.search(board, nodes=self._standard.nodes, moves=moves).score


def _other_moves(puzzle: Puzzle, ply: int) -> list[Move]:
    return [move for move in puzzle.board(ply).legal_moves if not is_solution(puzzle, ply, move)]
