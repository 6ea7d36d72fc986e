"""A game as requests send it, and a position as pages are given it."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta

from kingme.rules import Board, Colour, FenError, Move, MoveError, Outcome, Reason
from kingme.rules.fen import MAX_FEN_LENGTH
from kingme.rules.geometry import Size
from kingme.rules.starts import opening_name
from kingme.solo.limits import MAX_MOVE_LENGTH, MAX_PLIES
from kingme.solo.operation import RefusalError, Request

Result = Literal["1-0", "0-1", "1/2-1/2", "*"]
MoveText = Annotated[str, Meta(max_length=MAX_MOVE_LENGTH)]

STANDARD_START = Board().fen()
_USUAL_START = Board().position


class Game(Request, kw_only=True):
    """A starting position and the moves played from it."""

    size: Size = 8
    fen: Annotated[str, Meta(max_length=MAX_FEN_LENGTH)] | None = None
    moves: Annotated[tuple[MoveText, ...], Meta(max_length=MAX_PLIES)] = ()

    def replay(self, *, play_on: bool = False) -> Board:
        """The board after the moves, or a refusal that names the first fault.

        A game stops at a draw by rule, unless `play_on` lets it go on as real records do.
        """
        try:
            board = Board(self.fen, size=self.size)
        except FenError as error:
            raise RefusalError(422, str(error)) from error
        for number, text in enumerate(self.moves, 1):
            if not play_on and board.outcome():
                raise RefusalError(422, f"Move {number} comes after the end of the game.")
            try:
                board.push(text)
            except MoveError as error:
                raise RefusalError(422, f"Move {number}: {error}") from error
        return board


class MoveView(TypedDict):
    """`move` is the whole path as text. `captures` has one square for each hop, in order."""

    move: str
    path: tuple[int, ...]
    captures: tuple[int, ...]
    crowns: bool


class LegalMove(MoveView):
    next: NotRequired["PositionView"]


class PlayedMove(MoveView):
    fen: str


class OutcomeView(TypedDict):
    winner: Colour | None
    reason: Reason


class PositionView(TypedDict):
    fen: str
    size: int
    turn: Colour
    legal: list[LegalMove]
    result: str | None
    outcome: OutcomeView | None
    quiet_plies: int
    repetitions: int
    opening: str | None
    threatened: list[int]
    starting_fen: NotRequired[str]
    history: NotRequired[list[PlayedMove]]


def legal_move(board: Board, text: str) -> Move:
    try:
        return board.parse_move(text)
    except MoveError as error:
        raise RefusalError(422, str(error)) from error


def move_view(move: Move) -> MoveView:
    return {"move": move.text, "path": move.path, "captures": move.captures, "crowns": move.crowns}


def outcome_view(outcome: Outcome | None) -> OutcomeView | None:
    return {"winner": outcome.winner, "reason": outcome.reason} if outcome else None


def position_view(
    board: Board,
    *,
    history: bool = False,
    lookahead: bool = False,
    play_on: bool = False,
    view_of: Callable[[Move], Any] = move_view,
) -> PositionView:
    """All that a page needs to show a position and take a move, with no rule of its own.

    `history` adds each move played with the FEN after it. `lookahead` gives each legal move the
    position that follows it, as `next`. A finished game has no legal moves, unless `play_on`.
    """
    outcome, turn = board.outcome(), board.turn
    moves = board.legal_moves if play_on or not outcome else ()
    view: PositionView = {
        "fen": board.fen(),
        "size": board.size,
        "turn": turn,
        "legal": list(map(view_of, moves)),
        "result": outcome.result if outcome else None,
        "outcome": outcome_view(outcome),
        "quiet_plies": board.quiet_plies,
        "repetitions": board.repetitions(),
        "opening": _opening(board),
        "threatened": board.threatened_squares(turn),
    }
    if lookahead:
        for move, entry in zip(moves, view["legal"], strict=True):
            board.push(move)
            entry["next"] = position_view(board, play_on=play_on)
            board.pop()
    if history:
        view["starting_fen"], view["history"] = board.starting_fen, _history(board)
    return view


def _opening(board: Board) -> str | None:
    return opening_name(board.move_stack) if board.starting_position == _USUAL_START else None


def _history(board: Board) -> list[PlayedMove]:
    replayed = Board(board.starting_fen, size=board.size)
    return [{**move_view(replayed.push(move)), "fen": replayed.fen()} for move in board.move_stack]
