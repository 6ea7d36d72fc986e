"""Which candidates are worth verifying: a pool needs variety, and no position twice."""

from collections import Counter
from collections.abc import Mapping

from kingme.lab.puzzles.tagging import gives_a_piece
from kingme.lab.puzzles.verifying import Rejection
from kingme.puzzles.puzzle import Kind, Puzzle
from kingme.rules import Board

# The plainest sorts are by far the commonest, so each sort has a ceiling.
QUOTAS = {
    "double jump": 1500,
    "longer jump": 1150,
    "quiet shot": 550,
    "short shot": 1650,
    "long shot": 1900,
}
SHORT_SHOT_PLIES = 3
DOUBLE_JUMP_HOPS = 2
# Games often reach the same idea with a distant piece placed differently.
MAX_WITH_SAME_SOLUTION = 12


def sort_of(puzzle: Puzzle) -> str:
    if puzzle.kind is Kind.JUMP:
        is_double = puzzle.solution[0].count("x") == DOUBLE_JUMP_HOPS
        return "double jump" if is_double else "longer jump"
    if not gives_a_piece(puzzle):
        return "quiet shot"
    return "short shot" if len(puzzle.solution) == SHORT_SHOT_PLIES else "long shot"


def colourless(puzzle: Puzzle) -> tuple[int, int, int]:
    """The position as its player sees it, which is the same with the colours mirrored."""
    return Board(puzzle.fen).position[:3]


class Selection:
    def __init__(self, quotas: Mapping[str, int] = QUOTAS) -> None:
        self.sorts: Counter[str] = Counter()
        self._quotas = quotas
        self._positions: set[tuple[int, int, int]] = set()
        self._solutions: Counter[tuple[str, ...]] = Counter()

    def objection(self, puzzle: Puzzle) -> Rejection | None:
        if colourless(puzzle) in self._positions:
            return Rejection.REPEATED
        sort = sort_of(puzzle)
        is_common = self._solutions[puzzle.solution] >= MAX_WITH_SAME_SOLUTION
        is_full = self.sorts[sort] >= self._quotas[sort]
        return Rejection.SURPLUS if is_full or (is_common and puzzle.kind is Kind.SHOT) else None

    def add(self, puzzle: Puzzle) -> None:
        self.sorts[sort_of(puzzle)] += 1
        self._positions.add(colourless(puzzle))
        self._solutions[puzzle.solution] += 1
