"""A profile at the board."""

import random
from collections.abc import Sequence

from kingme.engine import BASIC_PIECES, Book, Stop, Tablebase
from kingme.opponents import draws
from kingme.opponents.lookahead import Lookahead
from kingme.opponents.profiles import Profile
from kingme.rules import Board, Colour, Move

# For each of the first plies, how much worse than the best a move may look and still be played.
# A search that is cut short overrates 11-15 by up to 15, and would open with nothing else.
_OPENING_TOLERANCES = (16, 8, 4, 4)
_OPENING_LINES = 4
# With this many pieces more than the tables hold, a search already leans on them.
_NEAR_TABLES = 2


class Opponent:
    """With the same seed it makes the same choices, unless it thinks by the clock."""

    def __init__(self, profile: Profile, seed: int | None = None) -> None:
        self.profile = profile
        self._random = random.Random(seed)

    def choose(self, board: Board, seconds: float | None = None, stop: Stop | None = None) -> Move:
        """`seconds` caps the thinking. Without it, an ending may first wait for the tables."""
        if not board.legal_moves:
            raise ValueError("The game is over: there is no legal move to choose.")
        board = board.copy()
        moves = self.profile.allows(board)
        if len(moves) == 1:
            return moves[0]
        if self.profile.uses_book and (
            from_book := Book().choose(board, self._random, _opening_tolerance(board))
        ):
            return from_book
        return self._decide(board, moves, seconds, stop)

    def accepts_draw(self, board: Board, colour: Colour | None = None) -> bool:
        """`colour` is the side that this opponent plays, by default the side to move."""
        return draws.accepts_draw(board, colour or board.turn)

    def _decide(
        self, board: Board, moves: Sequence[Move], seconds: float | None, stop: Stop | None
    ) -> Move:
        return self._search(self.profile.lookaheads[board.size], board, moves, seconds, stop)

    def _search(
        self,
        lookahead: Lookahead,
        board: Board,
        moves: Sequence[Move],
        seconds: float | None,
        stop: Stop | None,
    ) -> Move:
        if seconds is None and lookahead.settings.table_pieces:
            Tablebase(wait=sum(map(board.count, Colour)) <= BASIC_PIECES + _NEAR_TABLES)
        if lookahead.is_timed:
            seconds = min(seconds or self.profile.seconds, self.profile.seconds)

        prefers = self.profile.prefers
        tolerance = _opening_tolerance(board)
        count = len(moves) if prefers else _OPENING_LINES if tolerance else 1
        lines = lookahead.best_lines(board, moves, count, self._random, seconds, stop)
        sound = [line.move for line in lines if line.score >= lines[0].score - tolerance]
        self._random.shuffle(sound)
        if prefers and len(sound) > 1:
            return max(sound, key=lambda move: prefers(board, move))
        return sound[0]


def _opening_tolerance(board: Board) -> int:
    ply = len(board.move_stack)
    if ply >= len(_OPENING_TOLERANCES):
        return 0
    start = Board(size=board.size)
    is_opening = board.starting_fen == start.fen() and len(board.pieces()) == len(start.pieces())
    return _OPENING_TOLERANCES[ply] if is_opening else 0
