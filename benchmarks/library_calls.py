"""Each feature through the library: `python -m benchmarks.library_calls`."""

import io
from collections import deque
from functools import partial

from benchmarks.inputs import EXPORTED_GAMES, FILE_GAMES, NODES, PLIES, file_of, game_of, moves_of
from benchmarks.timing import Table, Work
from kingme import coach, pdn
from kingme.engine import Engine, Tablebase
from kingme.opponents import OPPONENTS, opponent
from kingme.rules import Board


def replay(moves: list[str]) -> None:
    board = Board()
    for move in moves:
        board.push(move)
        board.outcome()


def choosing(name: str, plies: int) -> Work:
    return partial(opponent(name, seed=1).choose, game_of(plies))


def reading(games: int) -> Work:
    file = file_of(games)
    return lambda: deque(pdn.parse(file), maxlen=0)


def writing(games: int) -> Work:
    records = [pdn.Record(game_of(PLIES[0]))] * games
    return lambda: pdn.write(records, io.StringIO())


def main() -> None:
    Tablebase()
    engine, table = Engine(), Table(__doc__)
    table.single("Read a FEN and write it", lambda: Board("B:W21-32:B1-12").fen())
    table.row(
        "Play {} plies from text, with outcomes", PLIES, lambda n: partial(replay, moves_of(n))
    )
    table.single("Make an engine", Engine)
    table.row("Search {} nodes", NODES, lambda n: partial(engine.search, Board(), nodes=n))
    for name, profile in OPPONENTS.items():
        table.row(f"A move of {profile.title} after {{}} plies", PLIES, partial(choosing, name))
    table.row("A hint after {} plies", PLIES, lambda n: partial(coach.hint, game_of(n), engine))
    table.row("Review {} plies", PLIES, lambda n: partial(coach.review, game_of(n)))
    table.row("Read {} games", FILE_GAMES, reading)
    table.row("Write {} games", EXPORTED_GAMES, writing)


if __name__ == "__main__":
    main()
