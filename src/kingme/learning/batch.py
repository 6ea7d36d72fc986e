"""Many games at once, each seen by its side to move."""

import operator
from collections.abc import Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kingme.learning import kernels
from kingme.learning.kernels import ACTIONS_PER_SQUARE, FIELDS, HISTORY_WORDS, PLANES, Words
from kingme.rules import Board, Colour, Move, Position
from kingme.rules.generator import DIRECTIONS
from kingme.rules.geometry import BIT_COUNT, geometry_of


class Step(NamedTuple):
    """`rewards` is 1 where the side that acted has just won, and `done` where a game is over."""

    rewards: NDArray[np.int8]
    done: NDArray[np.bool_]


class Batch:
    """So many boards at the start, or a copy of each board given.

    With `restarts`, a game that ends begins again at the usual start within the same step.
    Without, it stays as it ended, and its action is ignored.
    """

    def __init__(
        self, boards: int | Iterable[Board], size: int = 8, *, restarts: bool = True
    ) -> None:
        if isinstance(boards, Iterable):
            given = list(boards)
            count = len(given)
        else:
            given, count = [Board(size=size)], operator.index(boards)
        if others := [board for board in given if not isinstance(board, Board)]:
            raise TypeError(f"A batch takes a count or some boards, and {others[0]!r} is no Board.")
        if count < 1 or len({board.size for board in given}) > 1:
            raise ValueError("A batch needs at least one board, and all of one size.")
        self.size = given[0].size
        self._mask, self._places = geometry_of(self.size).mask, _places(self.size)
        self._restart = _state(Board(size=self.size)) if restarts else np.empty(0, np.int64)
        copies = count // len(given)
        self._states = np.tile(np.concatenate([_state(board) for board in given]), copies)
        self._legal = np.tile(np.concatenate([_legal(board) for board in given]), copies)
        self._histories = np.zeros(count * HISTORY_WORDS, np.int64)
        for history, board in zip(self._histories.reshape(count, -1), given, strict=False):
            earlier = np.ravel(board.repeatable_positions())[:HISTORY_WORDS]
            history[: len(earlier)] = earlier
        self._count = count

    def __len__(self) -> int:
        return self._count

    def planes(self, *, for_waiting_side: bool = False) -> NDArray[np.int8]:
        """Ones and zeros by board, row, column and plane, with the viewer's back row as row 0.

        The planes are the viewer's men and kings, the other side's, and a piece in mid-jump.
        """
        planes = np.zeros((self._count, self.size, self.size, PLANES), np.int8)
        cells = _cells(self.size, for_waiting_side)
        kernels.draw_planes(self._states, cells, for_waiting_side, planes.ravel())
        return planes

    def legal(self) -> NDArray[np.bool_]:
        """By board and action, whether it may be played."""
        return self._legal.reshape(self._count, -1).astype(np.bool_)

    def turns(self) -> NDArray[np.int64]:
        """0 where Black is to act, and 1 where White is."""
        return self._states[kernels.IS_WHITE :: FIELDS].copy()

    def quiet_plies(self) -> NDArray[np.int64]:
        return self._states[kernels.QUIET_PLIES :: FIELDS].copy()

    def step(self, actions: ArrayLike) -> Step:
        """Plays one action on each board. If any is illegal, none is played."""
        chosen = np.ascontiguousarray(actions)
        if chosen.shape != (self._count,) or chosen.dtype.kind not in "iu":
            raise ValueError(
                f"A step takes {self._count} whole numbers, not {chosen.dtype} {chosen.shape}."
            )
        endings = self._play(chosen.astype(np.int64, copy=False))
        return Step(endings[: self._count], endings[self._count :].view(np.bool_))

    def _play(self, chosen: Words) -> kernels.Flags:
        """Each board's reward, and then whether each game is over."""
        endings = np.empty(2 * self._count, np.int8)
        refused = kernels.step(
            self._states,
            self._histories,
            self._legal,
            self._restart,
            self._mask,
            self._places,
            chosen,
            endings,
        )
        if refused != kernels.ALL_LEGAL:
            legal = np.flatnonzero(self.legal()[refused]).tolist()
            raise ValueError(
                f"Action {chosen[refused]} is illegal on board {refused}, "
                f"{self.board(refused).fen()}, which allows {legal}."
            )
        return endings

    def random_actions(self, generator: np.random.Generator) -> NDArray[np.int64]:
        """For each board, the first action of a move that is drawn evenly from the legal ones."""
        draws = generator.integers(1 << 32, size=self._count, dtype=np.int64)
        kernels.pick_legal(self._states, self._mask, self._places, draws)
        return draws

    def board(self, index: int) -> Board:
        """One position, without its history. In mid-jump, the hops so far have been made."""
        own, other, kings, _, is_white, *_ = self._states.reshape(-1, FIELDS)[index].tolist()
        turn = Colour.WHITE if is_white else Colour.BLACK
        return Board.from_position(Position(own, other, kings, turn, self.size))


class SingleGame(Batch):
    """One board that stays as it ends, stepped in plain numbers: arrays of one cost too much."""

    def __init__(self, board: Board) -> None:
        super().__init__([board], restarts=False)
        self._action = np.zeros(1, np.int64)

    def act(self, action: int) -> tuple[int, int, int]:
        """The reward, whether the game is over, and who acts next."""
        try:
            self._action[0] = operator.index(action)
        except (TypeError, OverflowError):
            raise ValueError(f"An action is a small whole number, not {action!r}.") from None
        reward, is_over = self._play(self._action).tolist()
        return reward, is_over, self._states.item(kernels.IS_WHITE)


def actions_of(board: Board, move: Move | str) -> list[int]:
    """The actions that make up a legal move: one for a step, and one for each hop of a jump."""
    played = board.parse_move(move)
    bits = [geometry_of(board.size).bit_at[board.turn][square] for square in played.path]
    stride, places = 2 if played.is_jump else 1, _places(board.size)
    return [
        ACTIONS_PER_SQUARE * int(places[start]) + DIRECTIONS.index((end - start) // stride)
        for start, end in pairwise(bits)
    ]


def _state(board: Board) -> Words:
    own, other, kings, turn, _ = board.position
    is_white, is_over = turn is Colour.WHITE, board.outcome() is not None
    return np.array([own, other, kings, 0, is_white, board.quiet_plies, is_over], np.int64)


def _legal(board: Board) -> kernels.Flags:
    legal = np.zeros(ACTIONS_PER_SQUARE * len(geometry_of(board.size).squares), np.int8)
    if not board.outcome():
        legal[[actions_of(board, move)[0] for move in board.legal_moves]] = 1
    return legal


@cache
def _places(size: int) -> Words:
    """For each bit, its square counted from 0 and from the mover's side."""
    bits, places = geometry_of(size).bits, np.zeros(BIT_COUNT, np.int64)
    places[list(bits)] = range(len(bits))
    return places


@cache
def _cells(size: int, is_turned: bool) -> Words:
    """For each bit, its place in a plane."""
    rows, columns = np.transpose([geometry_of(size).coordinates(1 + at) for at in _places(size)])
    cells: Words = (rows * size + columns).astype(np.int64)
    return size * size - 1 - cells if is_turned else cells
