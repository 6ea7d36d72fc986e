"""Engines in shared libraries, through CheckerBoard's `getmove` interface."""

import ctypes
from pathlib import Path

from kingme.rules import Board, Colour, Move
from kingme.rules.geometry import geometry_of

_COLOUR_CODES = {Colour.WHITE: 1, Colour.BLACK: 2}
_MAN, _KING = 4, 8
_NEW_GAME, _EXACT_TIME = 1, 2
_Grid = ctypes.c_int * 8 * 8
# The status text takes 1,024 bytes, and the move structure about 300.
_BUFFER_BYTES = 1024
# A library is never unloaded, and may go on using the addresses that its first call was given.
_STATUS, _MOVE = (ctypes.create_string_buffer(_BUFFER_BYTES) for _ in range(2))
_PLAY_NOW = ctypes.c_int(0)


class LibraryError(ValueError):
    """The library could not be loaded, or did not play a legal move."""


class LibraryEngine:
    """`exact` asks it to keep to its time on every move, rather than on average."""

    def __init__(self, path: Path, seconds: float, exact: bool) -> None:
        self._name, self._seconds = path.name, seconds
        self._flags = _EXACT_TIME if exact else 0
        self._is_new_game = True
        try:
            library = ctypes.CDLL(str(path.resolve()))
            self._getmove = library.getmove
        except (OSError, AttributeError) as error:
            raise LibraryError(f"{path} is not a CheckerBoard engine: {error}") from None
        if hasattr(library, "enginecommand"):
            command = ctypes.create_string_buffer(b"set book 0", _BUFFER_BYTES)
            library.enginecommand(command, _STATUS)

    def new_game(self, _seed: int = 0) -> None:
        self._is_new_game = True

    def choose(self, board: Board) -> Move:
        """The interface answers by changing the board, so the move is the one that fits."""
        if board.size != 8:
            raise LibraryError("CheckerBoard engines play only on the 8x8 board.")
        grid, flags = _grid_of(board), self._flags | (_NEW_GAME if self._is_new_game else 0)
        self._is_new_game = False
        colour, seconds = _COLOUR_CODES[board.turn], ctypes.c_double(self._seconds)
        # Some engines stop their own search by setting this.
        _PLAY_NOW.value = 0
        self._getmove(grid, colour, seconds, _STATUS, ctypes.byref(_PLAY_NOW), flags, 0, _MOVE)
        for move in board.legal_moves:
            board.push(move)
            fits = bytes(_grid_of(board)) == bytes(grid)
            board.pop()
            if fits:
                return move
        raise LibraryError(f"{self._name} played no legal move in {board.fen()}.")


def _grid_of(board: Board) -> ctypes.Array[ctypes.Array[ctypes.c_int]]:
    """Indexed by column, then row, from Black's left-hand corner."""
    grid = _Grid()
    for square, piece in board.pieces().items():
        row, column = geometry_of(8).coordinates(square)
        grid[7 - column][row] = _COLOUR_CODES[piece.colour] | (_KING if piece.is_king else _MAN)
    return grid
