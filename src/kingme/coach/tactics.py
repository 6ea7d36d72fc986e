"""What a line of play proves, by the rules alone."""

from collections.abc import Sequence
from typing import NamedTuple

from kingme.rules import Board, Move, Position

# A gain counts only if it is still there this many plies later: many pieces are merely lent.
HOLD_PLIES = 6
# Further off than this, a trap or a crowning is hard to see as the result of one move.
NEAR_PLIES = 6


class Step(NamedTuple):
    before: Position
    move: Move
    balance: int  # pieces taken so far by the side that began the line, less pieces lost
    is_quiet: bool  # no jump is waiting after this move


class Combination(NamedTuple):
    """A run of `Play.moves[:end]` in which the defender must jump, or loses a piece anyway."""

    end: int
    taken: int
    given: int
    starts_with_jump: bool


class Trap(NamedTuple):
    """A position where the defender has a free move, and every one of them loses a piece."""

    end: int
    attacked: int


class Play:
    """A line from a position. Its even plies belong to the side to move, "the player"."""

    def __init__(self, position: Position, moves: Sequence[Move]) -> None:
        self.moves = tuple(moves)
        self.steps: list[Step] = []
        board, balance = Board.from_position(position), 0
        for ply, move in enumerate(moves):
            before = board.position
            board.push(move)
            balance += _sign(ply) * len(move.captures)
            self.steps.append(Step(before, move, balance, not must_jump(board)))

    def exchange_end(self, ply: int = 0) -> int:
        """How many plies have been played once the jumps that follow this ply are over."""
        quiet = (end for end, step in enumerate(self.steps, 1) if end > ply and step.is_quiet)
        return next(quiet, len(self.steps))

    def balances(self, end: int) -> list[int]:
        """The player's balance at each lull from ply `end` until a gain has been held."""
        end = min(end, len(self.steps))
        lulls = [step.balance for step in self.steps[end - 1 : end + HOLD_PLIES] if step.is_quiet]
        return lulls or [self.steps[self.exchange_end(end - 1) - 1].balance]

    def combination(self, start: int) -> Combination | None:
        """The forcing run from ply `start` by which its mover wins pieces and keeps them."""
        taken = given = 0
        for ply, step in enumerate(self.steps[start:], start):
            attacks = (ply - start) % 2 == 0
            if not step.move.is_jump and (step.is_quiet or not attacks):
                # Many shots end by taking a piece that was left behind, which cannot be saved.
                defence = ply + attacks
                if not given or defence == len(self.steps) or not self._is_doomed(defence):
                    return None
            taken += len(step.move.captures) * attacks
            given += len(step.move.captures) * (not attacks)
            if step.is_quiet and taken > given and self._is_kept(start, ply + 1):
                return Combination(ply + 1, taken, given, self.moves[start].is_jump)
        return None

    def trap(self, start: int) -> Trap | None:
        """The trap by which the mover of ply `start` soon wins a piece and keeps it."""
        for ply in range(start + 1, min(start + NEAR_PLIES, len(self.steps) - 1), 2):
            step, end = self.steps[ply], self.exchange_end(ply)
            if step.move.is_jump or self.steps[ply - 1].balance or not self._is_kept(start, end):
                continue
            if self._is_doomed(ply):
                board = Board.from_position(step.before)
                return Trap(end, len(board.threatened_squares(board.turn)))
        return None

    def crowning(self, start: int) -> int | None:
        """The ply at which the mover of ply `start` soon gets a king that is not taken at once."""
        for ply in range(start, min(start + NEAR_PLIES, len(self.moves)), 2):
            if self.moves[ply].crowns:
                return ply if self._survives(ply) else None
        return None

    def offers_crown(self, start: int) -> bool:
        """Whether the mover of ply `start` could crown a man at any turn in this line."""
        boards = (Board.from_position(step.before) for step in self.steps[start::2])
        return any(move.crowns for board in boards for move in board.legal_moves)

    def route(self, ply: int) -> set[int]:
        """Every square that the piece moved at this ply has stood on in this line."""
        squares, origin = set(self.moves[ply].path), self.moves[ply].path[0]
        for move in reversed(self.moves[ply % 2 : ply : 2]):
            if move.path[-1] == origin:
                squares.update(move.path)
                origin = move.path[0]
        return squares

    def _is_doomed(self, ply: int) -> bool:
        """Whether every move that could be played at this ply loses a piece."""
        return best_capture_balance(Board.from_position(self.steps[ply].before)) < 0

    def _is_kept(self, start: int, end: int) -> bool:
        """Whether the mover of ply `start` stays ahead, over the whole line, from ply `end` on."""
        return all(_sign(start) * balance > 0 for balance in self.balances(end))

    def _survives(self, ply: int) -> bool:
        square = self.moves[ply].path[-1]
        for move in self.moves[ply + 1 : ply + 1 + HOLD_PLIES]:
            if square in move.captures:
                return False
            if move.path[0] == square:
                square = move.path[-1]
        return True


def _sign(ply: int) -> int:
    return -1 if ply % 2 else 1


def must_jump(board: Board) -> bool:
    return any(move.is_jump for move in board.legal_moves[:1])


def best_capture_balance(board: Board) -> int:
    """What the side to move gains by its best move, once every jump that follows is over."""
    balances = []
    for move in board.legal_moves:
        board.push(move)
        reply = best_capture_balance(board) if must_jump(board) else 0
        board.pop()
        balances.append(len(move.captures) - reply)
    return max(balances, default=0)
