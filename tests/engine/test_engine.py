import _thread
import random
import threading

import pytest

from kingme import Board, Colour, Engine, IllegalMoveError
from kingme.engine import Settings, Stop, chances, plies_to_end
from kingme.engine.settings import PLAIN
from tests.support.positions import (
    FIRST_POSITION,
    after_random_moves,
    played,
    scattered,
    with_quiet_plies,
)

# 10-14 17x10 gives a man, and 6x15x22 takes two.
TWO_FOR_ONE = "B:W17,18,21,29,32:B1,3,5,6,9,10"
NO_TABLES = Settings(table_pieces=0)


def material(board):
    worth = [
        (130 if piece.is_king else 100) * (1 if piece.colour is board.turn else -1)
        for piece in board.pieces().values()
    ]
    return sum(worth)


def minimax(board, depth, ply=0):
    if not board.legal_moves:
        return ply - 30_000
    if depth == 0:
        return material(board)
    scores = []
    for move in board.legal_moves:
        board.push(move)
        scores.append(-minimax(board, depth - 1, ply + 1))
        board.pop()
    return max(scores)


@pytest.mark.parametrize("size", [8, 6])
def test_a_plain_search_scores_every_move_as_minimax_does(size):
    engine, chance = Engine(settings=PLAIN), random.Random(size)
    for _ in range(25):
        board = Board(after_random_moves(chance, size, chance.randrange(4 * size)).fen(), size)
        if not board.legal_moves:
            continue
        for line in engine.search(board, depth=4, lines=99).lines:
            board.push(line.move)
            assert line.score == -minimax(board, 3, ply=1), board
            board.pop()


def test_it_finds_a_two_for_one():
    found = Engine().search(Board(TWO_FOR_ONE), nodes=20_000)
    assert list(map(str, found.line[:3])) == ["10-14", "17x10", "6x15x22"]


def test_a_timed_search_builds_on_the_last_until_the_engine_is_cleared():
    engine = Engine()
    boards = [played(str(move)) for move in Board().legal_moves]

    def nodes_needed():
        return sum(engine.search(board, seconds=60, depth=10).nodes for board in boards)

    first = nodes_needed()
    engine.search(played("9-13"), seconds=0.0001)
    assert nodes_needed() < first / 2
    engine.clear()
    assert nodes_needed() == first


def test_a_node_limit_gives_the_same_result_every_time():
    engine, board = Engine(), played("11-15 23-19")
    first = engine.search(board, nodes=30_000)
    engine.search(Board(size=6), seconds=0.01)
    for again in (engine.search(board, nodes=30_000), Engine().search(board, nodes=30_000)):
        assert (again.lines, again.nodes) == (first.lines, first.nodes)
    assert 30_000 <= first.nodes < 30_200


@pytest.mark.parametrize("threads", [1, 2])
def test_lines_are_distinct_ordered_and_legal(threads):
    board = Board()
    found = Engine(threads=threads).search(board, nodes=50_000, lines=3)
    assert len({line.move for line in found.lines}) == 3
    assert [line.score for line in found.lines] == sorted(
        (x.score for x in found.lines), reverse=True
    )
    assert (found.move, board.move_stack) == (found.lines[0].move, [])
    for line in found.lines:
        assert played(" ".join(map(str, line.line))).move_stack[0] == line.move


def test_the_choice_can_be_narrowed():
    assert str(Engine().search(Board(), depth=5, moves=["9-13"]).move) == "9-13"
    with pytest.raises(IllegalMoveError):
        Engine().search(Board(), depth=5, moves=["9-18"])


def test_ctrl_c_is_heard_long_before_the_limit():
    engine, limit = Engine(), 200_000_000
    interrupt = threading.Timer(0.05, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        interrupt.start()
        engine.search(Board(), nodes=limit)
    assert engine._states[0]["nodes"] < limit / 2


def test_a_stop_ends_a_search_that_has_no_limit():
    stop = Stop()
    threading.Timer(0.05, stop.set).start()
    assert Engine().search(Board(), stop=stop).move in Board().legal_moves
    assert Engine().search(Board(), stop=stop).depth == 1


@pytest.mark.parametrize("limit", [{"seconds": 0}, {"seconds": float("nan")}, {"nodes": -1}])
def test_a_senseless_limit_is_refused(limit):
    with pytest.raises(ValueError, match="above zero"):
        Engine().search(Board(), **limit)


def test_a_depth_is_a_whole_number():
    assert Engine().search(Board(), depth=3.0).depth == 3
    with pytest.raises(ValueError, match="whole number"):
        Engine().search(Board(), depth=2.5)


def test_moves_may_be_one_text():
    assert str(Engine().search(Board(), depth=3, moves="12-16").move) == "12-16"


def test_a_finished_game_is_refused():
    with pytest.raises(ValueError, match="no legal move"):
        Engine().search(Board("W:W21:B14,17"), depth=1)


def test_a_losing_side_takes_the_third_repetition():
    board = played("1-5 32-28 5-1 28-32 1-5 32-28 5-1", "B:WK32:BK1,K2,K3,K4")
    found = Engine().search(board, nodes=5000)
    assert (str(found.move), found.score) == ("28-32", 0)


def test_a_winning_side_moves_a_man_before_the_40_move_draw():
    found = Engine().search(with_quiet_plies("B:WK32:BK1,K2,K3,4", 79), nodes=5000)
    assert str(found.move) == "4-8"
    assert found.score > 100


def test_the_search_proves_what_the_tables_say(tables):
    engine, chance, proved = Engine(evaluation="material", settings=NO_TABLES), random.Random(3), 0
    while proved < 30:
        board = scattered(chance, 8, 2, 2)
        probe = tables.probe(board)
        if probe.plies and probe.plies <= 7:
            score = engine.search(board, depth=9).score
            assert (plies_to_end(score), score > 0) == (probe.plies, probe.value == "win")
            proved += 1


def test_it_wins_first_position_with_only_just_enough_time(tables):
    needed = tables.probe(Board(FIRST_POSITION)).plies_to_progress
    board, engine = with_quiet_plies(FIRST_POSITION, 80 - needed), Engine()
    while not board.outcome():
        attacks = board.turn is Colour.WHITE
        board.push(engine.search(board, nodes=100).move if attacks else tables.best_move(board))
    assert board.outcome().winner is Colour.WHITE


def test_chances_add_up_and_mirror():
    win, draw, loss = chances(40, Board())
    assert (win + draw + loss, win > loss) == (pytest.approx(1), True)
    assert chances(-40, Board()) == pytest.approx((loss, draw, win))
    assert chances(29_990, Board()) == (1, 0, 0)


@pytest.mark.parametrize("nodes", [3000, 100_000, 2_000_000])
@pytest.mark.parametrize(
    ("fen", "result"),
    [
        # Fourth Position is drawn if the defender is to move, and won otherwise.
        ("B:WK5,K10,K11,12:BK1,K2,3", "draw"),
        ("W:W30,K31,K32:B21,K22,K23,K28", "draw"),
        ("W:WK5,K10,K11,12:BK1,K2,3", "win"),
        # Four kings beat three, even in the double corners.
        ("B:WK14,K15,K18,K19:BK1,K5,K28", "loss"),
    ],
)
def test_a_fortress_beyond_the_tables_is_told_from_a_slow_win(fen, result, nodes):
    board = Board(fen)
    odds = chances(Engine().search(board, nodes=nodes).score, board, nodes)
    assert dict(zip(("win", "draw", "loss"), odds, strict=True))[result] > 0.5


def test_the_same_score_from_a_longer_search_promises_less():
    assert chances(60, Board(), nodes=10**6)[0] < chances(60, Board(), nodes=1000)[0]


@pytest.mark.parametrize("limit", [{"seconds": 1e308}, {"seconds": 10**400}, {"nodes": 10**400}])
def test_a_huge_limit_is_no_limit(limit):
    assert Engine().search(Board(), depth=3, **limit).depth == 3


@pytest.mark.parametrize("size", [{"threads": 10**6}, {"megabytes": 1e308}, {"megabytes": -1}])
def test_an_impossible_engine_is_refused(size):
    with pytest.raises(ValueError, match=r"from [01] to"):
        Engine(**size)


@pytest.mark.parametrize("setting", [{"aspiration": -1}, {"skip_margin": 10**30}, {"seed": 2**63}])
def test_an_impossible_setting_is_refused(setting):
    with pytest.raises(ValueError, match=f"`{next(iter(setting))}` is from 0 to"):
        Settings(**setting)
