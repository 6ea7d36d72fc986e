import random

import pytest
from hypothesis import given

import kingme
from kingme import Board, Colour, Piece, Position
from kingme.rules.generator import MAX_MOVES
from kingme.rules.geometry import geometry_of
from tests.support.positions import boards, read_facts


@pytest.mark.parametrize("case", read_facts("rule-cases"), ids=lambda case: case["shows"])
def test_legal_moves_are_those_of_the_rules(case):
    board = Board(case["fen"], size=int(case["size"]))
    assert sorted(map(str, board.legal_moves)) == sorted(case["legal_moves"].split())


@pytest.mark.parametrize("case", read_facts("perft"), ids=lambda case: case["fen"])
def test_perft_agrees_with_independent_counts(case):
    board = Board(case["fen"], size=int(case["size"]))
    counts = [1, *map(int, case["counts_from_depth_1"].split()[:11])]
    assert [kingme.perft(board, depth) for depth in range(len(counts))] == counts


def test_perft_refuses_a_negative_depth():
    with pytest.raises(ValueError, match="depth"):
        kingme.perft(Board(), -1)


@given(boards())
def test_the_colours_have_the_same_rules(board):
    last = len(geometry_of(board.size).squares) + 1
    mirrored = {tuple(last - square for square in move.path) for move in board.mirror().legal_moves}
    assert mirrored == {move.path for move in board.legal_moves}


@given(boards())
def test_a_move_does_just_what_it_says(board):
    for move in board.legal_moves:
        expected = board.pieces()
        mover = expected.pop(move.path[0])
        for square in move.captures:
            assert expected.pop(square).colour is not mover.colour
        far_row = geometry_of(board.size).back_row(mover.colour.opponent)
        assert move.crowns == (not mover.is_king and move.path[-1] in far_row)
        expected[move.path[-1]] = Piece(mover.colour, mover.is_king or move.crowns)
        board.push(move)
        assert board.pieces() == expected
        board.pop()


def test_the_most_tangled_positions_fit_the_move_list():
    """Climbs towards the most paths. Kernels do not check bounds, so the margin matters."""
    chance, most, pieces = random.Random(1), 0, {}
    contents = (None, Piece(Colour.BLACK, True), Piece(Colour.WHITE, True))
    for _ in range(15_000):
        changes = {chance.randint(1, 32): chance.choice(contents) for _ in range(3)}
        trial = {square: piece for square, piece in (pieces | changes).items() if piece}
        board = Board.from_position(Position.from_pieces(trial, Colour.BLACK, 8))
        moves = board.legal_moves
        if (
            max(map(board.count, Colour)) <= 12
            and moves
            and moves[0].is_jump
            and len(moves) >= most
        ):
            most, pieces = len(moves), trial
    assert 20 < most < MAX_MOVES // 2
