"""The puzzles that ship with the package."""

from collections.abc import Sequence
from datetime import date
from functools import cache
from importlib.resources import files

from kingme.puzzles.puzzle import LEVELS, Puzzle, read_puzzles

PUZZLES_A_DAY = 5
FIRST_DAY = date(2027, 1, 1)


class Pool:
    """The days in order, and a reserve that no day draws on."""

    def __init__(self, daily: Sequence[Puzzle], reserve: Sequence[Puzzle]) -> None:
        self.daily = daily
        self.reserve = reserve
        self.days = len(daily) // PUZZLES_A_DAY
        self.by_id = {puzzle.id: puzzle for puzzle in (*daily, *reserve)}
        self._levels = {level: [p for p in reserve if p.level == level] for level in LEVELS}

    def for_day(self, day: date) -> Sequence[Puzzle]:
        """Five puzzles, easiest first. The days go round, so any date has some."""
        first = (day - FIRST_DAY).days % self.days * PUZZLES_A_DAY
        return self.daily[first : first + PUZZLES_A_DAY]

    def extra(self, level: int, number: int) -> Puzzle:
        """A puzzle from the reserve. Counting up `number` meets all of a level before a repeat."""
        puzzles = self._levels[level]
        return puzzles[number % len(puzzles)]


@cache
def shipped_pool() -> Pool:
    return Pool(_read("daily.tsv"), _read("reserve.tsv"))


def _read(name: str) -> list[Puzzle]:
    text = (files("kingme.puzzles") / "data" / name).read_text(encoding="utf-8")
    return read_puzzles(text.splitlines())
