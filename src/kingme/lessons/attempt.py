"""A learner's attempt at a step's aim.

No lesson lists its answers. A move is right if the aim is met, or can still be met whatever the
other side does, so every move that meets the aim is accepted.
"""

from kingme.coach.tactics import best_capture_balance, must_jump
from kingme.lessons.course import LEARNER, Aim, Step
from kingme.puzzles.answers import Answer, Verdict, describe_loss, lead, play_consequences
from kingme.rules import Board, Move

KEEP_GOING = "Good. Your turn again."


class Attempt:
    """`board` holds the moves so far. It is the learner's turn between calls."""

    def __init__(self, step: Step, aim: Aim) -> None:
        self.step = step
        self.aim = aim
        self.board = step.board()
        self._start = self.board.copy()

    def hint(self) -> Move:
        """A right move, and of those the one that gets there soonest."""
        return next(
            move
            for moves_left in range(self._moves_left())
            for move in self.board.legal_moves
            if self._works(move, moves_left)
        )

    def play(self, move: Move | str) -> Answer:
        """Plays the learner's move and the reply. A wrong move leaves the board as it was."""
        move = self.board.parse_move(move)
        if not self._is_right(move):
            return self._refute(move)
        self.board.push(move)
        if self._is_met():
            return Answer(Verdict.SOLVED, self.step.praise)
        reply = self.board.push(self._defence(self.board))
        return Answer(Verdict.RIGHT, self._encouragement(), [reply])

    def _is_right(self, move: Move) -> bool:
        return self._works(move, self._moves_left() - 1)

    def _encouragement(self) -> str:
        return KEEP_GOING

    def _moves_left(self) -> int:
        plies = len(self.board.move_stack) - len(self._start.move_stack)
        return self.aim.moves - (plies + 1) // 2

    def _works(self, move: Move, moves_left: int) -> bool:
        """Whether this move meets the aim, or makes sure of it in so many more."""
        board = self.board
        board.push(move)
        works = self._is_met() or (
            moves_left > 0
            and not board.outcome()
            and not any(self._escapes(reply, moves_left) for reply in board.legal_moves)
        )
        board.pop()
        return works

    def _escapes(self, reply: Move, moves_left: int) -> bool:
        self.board.push(reply)
        escapes = not any(self._works(move, moves_left - 1) for move in self.board.legal_moves)
        self.board.pop()
        return escapes

    def _is_met(self) -> bool:
        """Asked just after a move by the learner."""
        aim, board = self.aim, self.board
        last, outcome = board.move_stack[-1], board.outcome()
        taken = self._start.count(LEARNER.opponent) - board.count(LEARNER.opponent)
        own = {square for square, piece in board.pieces().items() if piece.colour is LEARNER}
        return (
            taken >= aim.takes
            and (not aim.lands or last.path[-1] in aim.lands)
            and own.issuperset(aim.keeps)
            and (last.crowns or not aim.crowns)
            and (board.quiet_plies == 0 or not aim.resets_count)
            and (aim.ends is None or (outcome is not None and outcome.reason is aim.ends))
            and (aim.gains is None or self._gain(board) - best_capture_balance(board) >= aim.gains)
        )

    def _gain(self, board: Board) -> int:
        return lead(board, LEARNER) - lead(self._start, LEARNER)

    def _defence(self, board: Board) -> Move:
        return _greediest(board)

    def _refute(self, move: Move) -> Answer:
        """Shows the reply only if it makes the point: a capture, a crown or an escape."""
        board = self.board.copy()
        board.push(move)
        if not must_jump(board) and best_capture_balance(board) <= 0:
            return Answer(Verdict.WRONG, self.step.retry, self._escape_from(move))
        line = play_consequences(board, _greediest)
        loss = describe_loss(-self._gain(board)) if self._gain(board) < 0 else ""
        return Answer(Verdict.WRONG, f"{loss} {self.step.retry}".strip(), line)

    def _escape_from(self, move: Move) -> list[Move]:
        self.board.push(move)
        moves_left = self._moves_left()
        replies = self.board.legal_moves if moves_left and self.aim.takes else ()
        escapes = [reply for reply in replies if self._escapes(reply, moves_left)]
        self.board.pop()
        return escapes[:1]


def _greediest(board: Board) -> Move:
    """The move that comes out best once the jumps that could follow it are over."""

    def balance(move: Move) -> int:
        board.push(move)
        reply = best_capture_balance(board)
        board.pop()
        return len(move.captures) - reply

    return max(board.legal_moves, key=balance)
