"""A position with the moves that led to it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import cycle, repeat
from operator import call, getitem
from typing import NoReturn

import numpy as np

from kingme.rules import notation
from kingme.rules.calls import NUMBERS_IN_A_PLY, advance, capturable, follow, legal_codes
from kingme.rules.colour import Colour
from kingme.rules.diagram import Diagram, PaletteName, draw
from kingme.rules.errors import MoveError
from kingme.rules.fen import read_fen, write_fen
from kingme.rules.geometry import SIZES, geometry_of
from kingme.rules.move import Move, MoveCatalogue
from kingme.rules.outcome import QUIET_PLY_LIMIT, REPETITION_LIMIT, Outcome, Reason
from kingme.rules.position import Piece, Position

# Own pieces, the other side's, kings, and plies since the last progress.
_State = tuple[int, int, int, int]

_COLOURS = (Colour.BLACK, Colour.WHITE)
_MOVE_FOR_CODE: dict[int, tuple[Callable[[int], Move], ...]] = {
    size: tuple(MoveCatalogue(geometry_of(size), colour).__getitem__ for colour in _COLOURS)
    for size in SIZES
}
_OUTLINES: dict[int, tuple[notation.Outlines, ...]] = {
    size: tuple(notation.Outlines(geometry_of(size), colour) for colour in _COLOURS)
    for size in SIZES
}
# A kernel that is given a whole line repays its call only past this many moves.
_LONGEST_LINE_PUSHED = 2
# Nearly all games begin in one of a few ways.
_starting_fen = lru_cache(write_fen)
# A position cannot come again until each side has gone and come back.
_SHORTEST_CYCLE = 4


@cache
def _opponent_of(colour: Colour | str) -> Colour:
    return Colour(colour).opponent


@cache
def _opening_position(size: int) -> Position:
    home_squares = geometry_of(size).home_squares
    men = {square: Piece(colour, False) for colour in Colour for square in home_squares(colour)}
    return Position.from_pieces(men, Colour.BLACK, size)


class Board:
    """A game of American checkers, from the usual start or from a FEN, on 8x8 or 6x6."""

    __slots__ = ("_first_mover", "_legal", "_mask", "_past", "_start", "_state", "size")

    def __init__(self, fen: str | None = None, size: int = 8) -> None:
        if not isinstance(fen, str | None):
            raise TypeError(f"A FEN is text, not {fen!r}. The Quick board is Board(size=6).")
        size = geometry_of(size).size
        self._set_up(_opening_position(size) if fen is None else read_fen(fen, size))

    @classmethod
    def from_position(cls, position: Position) -> "Board":
        board = cls.__new__(cls)
        board._set_up(position)
        return board

    def _set_up(self, position: Position) -> None:
        self.size = position.size
        self._start = position
        self._mask = geometry_of(position.size).mask
        self._first_mover = _COLOURS.index(position.turn)
        # Both are worked out when first needed: a walk of the game tree never looks at its leaves.
        self._state: _State | None = (position.own, position.other, position.kings, 0)
        self._legal: tuple[Move, ...] | None = None
        self._past: list[tuple[_State, tuple[Move, ...] | None, Move]] = []

    def _now(self) -> _State:
        state = self._state
        if state is None:
            (own, other, kings, quiet_plies), _, move = self._past[-1]
            state = self._state = advance(own, other, kings, self._mask, quiet_plies, move.code)
        return state

    @property
    def turn(self) -> Colour:
        return _COLOURS[self._first_mover ^ len(self._past) & 1]

    @property
    def position(self) -> Position:
        own, other, kings, _ = self._now()
        return Position(own, other, kings, self.turn, self.size)

    @property
    def quiet_plies(self) -> int:
        """Plies since the last capture or move of a man. At 80 the game is drawn."""
        return self._now()[3]

    @property
    def move_stack(self) -> list[Move]:
        """The moves played, oldest first."""
        return [move for _, _, move in self._past]

    @property
    def last_move(self) -> Move | None:
        return self._past[-1][2] if self._past else None

    @property
    def starting_position(self) -> Position:
        return self._start

    @property
    def starting_fen(self) -> str:
        return _starting_fen(self._start)

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        legal = self._legal
        if legal is None:
            own, other, kings, _ = self._now()
            codes = legal_codes(own, other, kings, self._mask)
            move_for = _MOVE_FOR_CODE[self.size][self._first_mover ^ len(self._past) & 1]
            legal = self._legal = tuple(map(move_for, codes))
        return legal

    def parse_move(self, move: Move | str) -> Move:
        """The legal move meant. A jump may leave out landings if that leaves no doubt."""
        if isinstance(move, Move):
            move = move.text
        legal_moves = self._legal or self.legal_moves
        for legal in legal_moves:
            if legal.text == move:
                return legal
        return notation.find_move(str(move), legal_moves)

    def moves_through(self, squares: Sequence[int]) -> tuple[Move, ...]:
        """Every legal move that these squares could mean."""
        return notation.moves_through(squares, self.legal_moves)

    def push(self, move: Move | str) -> Move:
        """Play a move, even past a draw by rule. A refused move changes nothing."""
        legal_moves = self._legal or self.legal_moves
        for played in legal_moves:
            if played is move:
                break
        else:
            played = self.parse_move(move)
        self._past.append((self._state or self._now(), legal_moves, played))
        self._state = self._legal = None
        return played

    def push_all(self, moves: Sequence[str]) -> None:
        """Play a line of moves, much faster than one by one. If one is refused, none is played."""
        before = len(self._past)
        try:
            while (done := len(self._past) - before) < len(moves):
                if len(moves) - done <= _LONGEST_LINE_PUSHED or not self._follow(moves[done:]):
                    self.push(moves[done])
        except MoveError:
            while len(self._past) > before:
                self.pop()
            raise

    def _follow(self, moves: Sequence[str]) -> int:
        """Plays the moves up to the first that is in any doubt, and says how many."""
        in_turn = slice(None, None, 1 if self.turn is Colour.BLACK else -1)
        outlines = map(getitem, cycle(_OUTLINES[self.size][in_turn]), moves)
        own, other, kings, quiet_plies = state = self._now()
        line = follow(
            own, other, kings, self._mask, quiet_plies, np.fromiter(outlines, np.int64, len(moves))
        )
        codes, *after = (line[start::NUMBERS_IN_A_PLY] for start in range(NUMBERS_IN_A_PLY))
        states = [state, *zip(*after, strict=True)]
        played = map(call, cycle(_MOVE_FOR_CODE[self.size][in_turn]), codes)
        self._past += zip(states, repeat(None), played, strict=False)
        self._state, self._legal = states[-1], None
        return len(codes)

    def pop(self) -> Move:
        """Take back the last move, and return it."""
        try:
            self._state, self._legal, move = self._past.pop()
        except IndexError:
            raise IndexError("There is no move to take back.") from None
        return move

    def position_after(self, plies: int) -> Position:
        """The position that stood once so many of the moves had been played."""
        if not 0 <= plies <= len(self._past):
            raise IndexError(f"{len(self._past)} moves have been played, not {plies}.")
        own, other, kings, _ = self._past[plies][0] if plies < len(self._past) else self._now()
        return Position(own, other, kings, _COLOURS[self._first_mover ^ plies & 1], self.size)

    def fen(self) -> str:
        return write_fen(self.position)

    def pieces(self) -> dict[int, Piece]:
        return self.position.pieces()

    def piece_at(self, square: int) -> Piece | None:
        return self.pieces().get(square)

    def count(self, colour: Colour) -> int:
        return self._now()[Colour(colour) is not self.turn].bit_count()

    def threatened_squares(self, colour: Colour) -> list[int]:
        """That side's pieces that the other could capture if it were the other's turn."""
        own, other, kings, _ = self._now()
        prey = capturable(own, other, kings, self._mask, colour != self.turn)
        return geometry_of(self.size).to_squares(prey, _opponent_of(colour))

    def repeatable_positions(self) -> list[tuple[int, int, int]]:
        """The bits of each earlier position that could still come again, oldest first."""
        since_progress = self._past[len(self._past) - self.quiet_plies :]
        return [state[:3] for state, _, _ in since_progress]

    def repetitions(self) -> int:
        """How often this position has stood with this side to move, counting now."""
        state = self._now()
        if state[3] < _SHORTEST_CYCLE:
            return 1
        return 1 + self.repeatable_positions()[-2::-2].count(state[:3])

    def outcome(self) -> Outcome | None:
        own, _, _, quiet_plies = self._state or self._now()
        if not (self._legal or self.legal_moves):
            return Outcome(self.turn.opponent, Reason.BLOCKED if own else Reason.NO_PIECES)
        if quiet_plies >= QUIET_PLY_LIMIT:
            return Outcome(None, Reason.FORTY_MOVES)
        if quiet_plies and self.repetitions() >= REPETITION_LIMIT:
            return Outcome(None, Reason.REPETITION)
        return None

    def copy(self) -> "Board":
        twin = Board.__new__(Board)
        twin.size, twin._mask = self.size, self._mask
        twin._start, twin._first_mover = self._start, self._first_mover
        twin._state, twin._legal = self._state, self._legal
        twin._past = self._past.copy()
        return twin

    __copy__ = copy

    def mirror(self) -> "Board":
        """This position with the colours swapped and the board turned round, with no history."""
        return Board.from_position(self.position._replace(turn=self.turn.opponent))

    def key(self) -> Position:
        """What equal boards share, for dictionaries and sets. A board itself changes."""
        return self.position

    def __eq__(self, other: object) -> bool:
        """Boards are equal when size, pieces and turn are, whatever moves led there."""
        return self.position == other.position if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> NoReturn:
        raise TypeError(
            "A board changes, so it cannot be a key. Use board.key() for its position, or "
            "id(board) for this very board."
        )

    def diagram(
        self,
        *,
        arrows: Iterable[Move | str | Sequence[int]] = (),
        marks: Iterable[int] = (),
        bottom: Colour | str = Colour.BLACK,
        numbers: bool = False,
        palette: PaletteName = "wood",
        label: str | None = None,
    ) -> Diagram:
        """An SVG picture. Arrows need not be legal moves, and `marks` are squares to ring.

        `label` is what a screen reader says, in place of a list of the pieces.
        """
        return draw(
            self.position,
            arrows=map(self._path_of, arrows),
            marks=marks,
            bottom=Colour(bottom),
            numbers=numbers,
            palette=palette,
            label=label,
        )

    def _path_of(self, arrow: Move | str | Sequence[int]) -> Sequence[int]:
        if not isinstance(arrow, Move | str):
            return arrow
        squares = notation.squares_in(str(arrow))
        meant = self.moves_through(squares)
        return meant[0].path if len(meant) == 1 else squares

    def _repr_svg_(self) -> str:
        return str(self.diagram(arrows=self.move_stack[-1:], numbers=True))

    def __str__(self) -> str:
        """A diagram with Black at the top. Capitals are kings."""
        geometry, pieces = geometry_of(self.size), self.pieces()
        rows = [[" "] * self.size for _ in range(self.size)]
        for square in geometry.squares:
            row, column = geometry.coordinates(square)
            piece = pieces.get(square)
            letter = piece.colour[0] if piece else "."
            rows[row][column] = letter.upper() if piece and piece.is_king else letter
        return "\n".join(" ".join(row).rstrip() for row in rows)

    def __repr__(self) -> str:
        return f"Board({self.fen()!r}, size={self.size})"
