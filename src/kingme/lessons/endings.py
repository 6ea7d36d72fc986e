"""An attempt at an ending, which the endgame tables judge and defend."""

from kingme.engine import Tablebase
from kingme.lessons.attempt import Attempt
from kingme.lessons.course import LEARNER, Aim, Step
from kingme.puzzles.answers import Answer, Verdict, play_consequences
from kingme.rules import Board, Move, Reason

_DRAWN = {
    Reason.REPETITION: "That makes the same position for the third time, which is a draw.",
    Reason.FORTY_MOVES: "That is too slow: the 40-move draw would come first.",
}


class TablesNotReadyError(RuntimeError):
    """The endgame tables are still being built."""


class Ending(Attempt):
    """Every move that keeps the win, or the draw, is right."""

    def __init__(self, step: Step, aim: Aim) -> None:
        super().__init__(step, aim)
        self._tables = Tablebase(wait=False)
        if self._tables.probe(self.board) is None:
            raise TablesNotReadyError("The endgame tables are nearly ready.")

    def hint(self) -> Move:
        return self._defence(self.board)

    def _is_right(self, move: Move) -> bool:
        board = self._after(move)
        probe = self._tables.probe(board)
        assert probe is not None
        if self.aim.tables == "draw":
            return probe.value != "win"
        return probe.value == "loss" and self._draw_by_rule(move) is None

    def _draw_by_rule(self, move: Move) -> Reason | None:
        """The rule that would save the defender after this move, although it has a lost game."""
        board = self._after(move)
        probe = self._tables.probe(board)
        if probe is None or probe.value != "loss":
            return None
        if probe.is_drawn_after(board.quiet_plies):
            return Reason.FORTY_MOVES
        if not board.outcome():
            board.push(self._defence(board))
        outcome = board.outcome()
        return outcome.reason if outcome and not outcome.winner else None

    def _is_met(self) -> bool:
        outcome = self.board.outcome()
        if self.aim.tables == "draw":
            return outcome is not None or self._moves_left() == 0
        return outcome is not None and outcome.winner is LEARNER

    def _defence(self, board: Board) -> Move:
        move = self._tables.best_move(board)
        assert move is not None
        return move

    def _encouragement(self) -> str:
        probe = self._tables.probe(self.board)
        if self.aim.tables == "draw" or probe is None or probe.plies is None:
            return super()._encouragement()
        moves = (probe.plies + 1) // 2
        return "One more move wins!" if moves == 1 else f"You can win in {moves} more moves."

    def _refute(self, move: Move) -> Answer:
        reason = self._draw_by_rule(move)
        message = _DRAWN[reason] if reason else self.step.retry
        return Answer(Verdict.WRONG, message, play_consequences(self._after(move), self._defence))

    def _after(self, move: Move) -> Board:
        board = self.board.copy()
        board.push(move)
        return board


def attempt_at(step: Step, aim: Aim) -> Attempt:
    return Ending(step, aim) if aim.tables else Attempt(step, aim)
