"""The coach's questions to the engine and the endgame tables."""

from collections.abc import Sequence

from kingme.coach.tactics import FAR_PLIES, HOLD_PLIES, Play, must_jump
from kingme.coach.verdicts import Outlook
from kingme.engine import Engine, SearchResult, Stop, Tablebase
from kingme.rules import Board, Move, Position

# Long enough to show that what happens near the start of a line still holds afterwards.
LINE_PLIES = FAR_PLIES + HOLD_PLIES + 2
# The engine's own line is nearly always long enough, so its continuation need not be deep.
CONTINUATION_NODES = 10_000


def search(
    board: Board, engine: Engine, nodes: int, stop: Stop | None, moves: Sequence[Move] | None = None
) -> SearchResult:
    """The best line, or a line for each of `moves`, building on the engine's earlier searches."""
    lines = len(moves) if moves else 1
    return engine.search(board, nodes=nodes, moves=moves, lines=lines, stop=stop, remember=True)


def exact_outlook(board: Board) -> Outlook | None:
    """The result for the side to move, if the rules or the tables give it."""
    if outcome := board.outcome():
        return Outlook.certain("loss" if outcome.winner else "draw")
    entry = Tablebase(wait=False).probe(board)
    if entry is None:
        return None
    return Outlook.certain("draw" if entry.is_drawn_after(board.quiet_plies) else entry.value)


def outlook_after(board: Board, move: Move, score: int, nodes: int) -> Outlook:
    """The mover's outlook after a move to which a search of `nodes` gave this score."""
    after = board.copy()
    after.push(move)
    exact = exact_outlook(after)
    return exact.reversed() if exact else Outlook.estimated(score, board, nodes)


def full_line(position: Position, moves: Sequence[Move], engine: Engine, stop: Stop | None) -> Play:
    """The engine's line, lengthened if it was cut short, and never ending amid jumps."""
    board, waiting = Board.from_position(position), list(moves)
    while board.legal_moves and (len(board.move_stack) < LINE_PLIES or must_jump(board)):
        if not waiting:
            waiting = list(search(board, engine, CONTINUATION_NODES, stop).line)
        board.push(waiting.pop(0))
        if board.outcome():
            break
    return Play(position, board.move_stack)
