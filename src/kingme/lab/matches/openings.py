"""Where a match's games begin."""

import random
from collections.abc import Iterator
from enum import StrEnum
from itertools import cycle

from kingme.engine import Engine
from kingme.rules import Board
from kingme.rules.starts import BALLOTS

Opening = tuple[str, ...]

# Long enough to leave the ballots behind, which are kept for measuring.
_RANDOM_PLIES = {8: range(6, 11), 6: range(2, 7)}
_CHECK_DEPTH = 8
_LEAD_LIMIT = 50


class Openings(StrEnum):
    BALLOTS = "ballots"
    RANDOM = "random"
    START = "start"


def openings(kind: Openings, size: int, seed: int) -> Iterator[Opening]:
    """Endless. Ballots are shuffled, so that a short match is a fair sample of the deck."""
    chance = random.Random(seed)
    if kind is Openings.START:
        return cycle([()])
    if kind is Openings.RANDOM:
        return _random_openings(size, chance)
    if size != 8:
        raise ValueError("Ballots are for the 8x8 board. Choose random openings, or the start.")
    deck = [ballot.moves for ballot in BALLOTS if ballot.in_deck]
    chance.shuffle(deck)
    return cycle(deck)


def _random_openings(size: int, chance: random.Random) -> Iterator[Opening]:
    """Random moves that lose no piece by force. Many are lopsided, so fewer games are drawn."""
    engine = Engine(evaluation="material", megabytes=1)
    while True:
        board = Board(size=size)
        for _ in range(chance.choice(_RANDOM_PLIES[size])):
            if board.legal_moves:
                board.push(chance.choice(board.legal_moves))
        if board.legal_moves and abs(engine.search(board, depth=_CHECK_DEPTH).score) < _LEAD_LIMIT:
            yield tuple(map(str, board.move_stack))
