"""Which candidates are worth verifying: a pool needs variety, and no position twice."""

from collections import Counter
from collections.abc import Mapping

from kingme.lab.puzzles.tagging import tags_of
from kingme.lab.puzzles.verifying import Rejection
from kingme.puzzles.puzzle import Kind, Puzzle
from kingme.rules import Board

# The plainest sorts are by far the commonest, so each sort has a ceiling.
QUOTAS = {
    "double jump": 1600,
    "longer or branching jump": 1100,
    "quiet shot": 220,
    "short shot": 2300,
    "long shot": 1150,
    "breeches or in-and-out": 400,
}
SHORT_SHOT_PLIES = 3
# Games often reach the same idea with a distant piece placed differently.
MAX_WITH_SAME_SOLUTION = 20


def sort_of(puzzle: Puzzle) -> str:
    tags = tags_of(puzzle)
    if puzzle.kind is Kind.JUMP:
        is_plain = "takes-two" in tags and "branching" not in tags
        return "double jump" if is_plain else "longer or branching jump"
    if "breeches" in tags or "in-and-out" in tags:
        return "breeches or in-and-out"
    if not any("x" in reply for reply in puzzle.solution[1::2]):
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
