"""Holding the engine to exact results: its chances just beyond the tables, and its long wins."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from kingme.engine import Engine, Settings, Tablebase, chances
from kingme.engine.tables.table_set import DEFAULT_PIECES
from kingme.lab.truth.results import DRAW, LOSS, WIN, Results, probe
from kingme.rules import Board, Colour, Piece, Position
from kingme.rules.geometry import geometry_of

# In the order of `chances`.
RESULTS = {WIN: "win", DRAW: "draw", LOSS: "loss"}

_SIZE = 8
_LONG_WIN = 45
# Inside the tables, one ply is all that a search needs.
_FINISHING_NODES = 1000


def calm_endings(own: int, other: int, seed: int) -> Iterator[Board]:
    """Endless. Pieces on random squares, half of them kings, with no jump for either side."""
    geometry, chance = geometry_of(_SIZE), random.Random(seed)
    colours = [Colour.BLACK] * own + [Colour.WHITE] * other
    while True:
        placed = zip(chance.sample(geometry.squares, len(colours)), colours, strict=True)
        pieces = {
            square: Piece(
                colour, square in geometry.back_row(colour.opponent) or chance.random() < 0.5
            )
            for square, colour in placed
        }
        board = Board.from_position(Position.from_pieces(pieces, Colour.BLACK, _SIZE))
        if board.legal_moves and not any(map(board.threatened_squares, Colour)):
            yield board


def likeliest_results(
    results: Results, count: int, nodes: int, seed: int
) -> Counter[tuple[str, str]]:
    """How often each true result went with each that `chances` thought likeliest.

    The endings have as many pieces as the results, shared as evenly as can be.
    """
    engine = Engine(settings=Settings(table_pieces=DEFAULT_PIECES))
    fewer, seen = results.most_pieces // 2, Counter[tuple[str, str]]()
    for board in islice(calm_endings(fewer, results.most_pieces - fewer, seed), count):
        odds = chances(engine.search(board, nodes=nodes).score, board, nodes)
        _, likeliest = max(zip(odds, RESULTS.values(), strict=True))
        seen[RESULTS[probe(results, *board.position[:3])], likeliest] += 1
    return seen


def finished_wins(count: int, own: int, other: int, seed: int) -> int:
    """How many of `count` long wins the engine finishes against perfect defence."""
    tables, won = Tablebase(), 0
    engine = Engine(tables=tables)
    if own + other > tables.pieces():
        raise ValueError(f"This needs `kingme tablebase build --pieces {own + other}` to have run.")

    def is_long_win(board: Board) -> bool:
        known = tables.probe(board)
        return bool(known and known.value == "win" and (known.plies or 0) >= _LONG_WIN)

    for board in islice(filter(is_long_win, calm_endings(own, other, seed)), count):
        while not (outcome := board.outcome()):
            defence = tables.best_move(board) if board.turn is Colour.WHITE else None
            board.push(defence or engine.search(board, nodes=_FINISHING_NODES).move)
        won += outcome.winner is Colour.BLACK
    return won
