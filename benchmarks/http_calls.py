"""Each call of a solo game, in short games and long ones: `python -m benchmarks.http_calls`."""

import random
import time

import httpx

from benchmarks.serving import spread, temporary_server
from kingme.opponents import OPPONENTS
from kingme.rules import Board, Move
from kingme.web.games import Json

GAME_LENGTHS = (30, 600)
SECONDS_PER_CALL = 1.5
QUIET_PLIES_BEFORE_PROGRESS = 60


def dawdle(board: Board, chance: random.Random) -> Move:
    """A move that keeps the game going: it offers no capture, and moves a king while it may."""

    def haste(move: Move) -> tuple[bool, bool, bool, float]:
        wants_progress = board.quiet_plies >= QUIET_PLIES_BEFORE_PROGRESS
        board.push(move)
        ends, trades = bool(board.outcome()), any(reply.is_jump for reply in board.legal_moves)
        mistimed = wants_progress == bool(board.quiet_plies)
        board.pop()
        return ends, mistimed, trades, chance.random()

    return min(board.legal_moves, key=haste)


def game_of(plies: int) -> list[str]:
    """A game of this length that is not over, and whose next move is not forced."""
    for seed in range(10_000):
        board, chance = Board(), random.Random(seed)
        for _ in range(plies):
            if board.outcome():
                break
            board.push(dawdle(board, chance))
        if not board.outcome() and len(board.legal_moves) > 1:
            return [str(move) for move in board.move_stack]
    raise RuntimeError(f"No game lasted {plies} plies")


def time_call(http: httpx.Client, route: str, body: Json) -> str:
    seconds: list[float] = []
    while sum(seconds) < SECONDS_PER_CALL:
        began = time.perf_counter()
        http.post(f"/api/{route}", json=body).raise_for_status()
        seconds.append(time.perf_counter() - began)
    return spread(seconds)


def main() -> None:
    calls: dict[str, tuple[str, Json]] = {
        "position": ("position", {}),
        "position with extras": ("position", {"history": True, "lookahead": True}),
        **{f"reply of {name}": ("reply", {"opponent": name}) for name in OPPONENTS},
        "hint": ("hint", {}),
        "draw offer": ("draw-offer", {"opponent": "hard"}),
    }
    with temporary_server() as server, httpx.Client(base_url=server.url, trust_env=False) as http:
        for plies in GAME_LENGTHS:
            moves = game_of(plies)
            print(f"After {plies} plies")
            for label, (route, body) in calls.items():
                print(f"  {label:21} {time_call(http, route, body | {'moves': moves})}")


if __name__ == "__main__":
    main()
