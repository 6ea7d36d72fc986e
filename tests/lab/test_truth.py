import random

import numpy as np
import pytest

from kingme import Tablebase
from kingme.compiler.memory import new_record
from kingme.engine.network import NETWORK, read_parameters, shipped_network
from kingme.engine.tables.index import materials
from kingme.lab.counts import compare_results
from kingme.lab.recipe import Round, run_rounds
from kingme.lab.selfplay import play_games
from kingme.lab.truth.games import correct_targets, play_endings
from kingme.lab.truth.results import DRAW, LOSS, LOST, WIN, WON, blank_results, probe
from kingme.lab.truth.solver import solved_results
from tests.support.positions import read_facts, scattered


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("work")


@pytest.fixture(scope="module")
def results(folder):
    """Two pieces beyond the tables that the tests use."""
    return solved_results(folder, 6, 6)


@pytest.fixture(scope="module")
def seen():
    return play_games(6, shipped_network(6), nodes=20, count=5000, seed=1)


def results_of(results, samples):
    return np.array([probe(results, *sample[:3]) for sample in samples.tolist()])


def differences_from_the_tables(results, size):
    found = [compare_results(Tablebase(), size, each, results) for each in materials(4)]
    return np.sum(found, axis=0)


@pytest.mark.parametrize("size", [8, 6])
def test_the_counts_equal_those_of_independent_solvers(folder, size):
    rows = [row for row in read_facts("endgame-counts") if int(row["size"]) == size]
    bits = np.bitwise_count(solved_results(folder, size, 4).lines.view(np.uint64))
    assert bits[:, WON].sum() == sum(int(row["wins"]) for row in rows)
    assert bits[:, LOST].sum() == sum(int(row["losses"]) for row in rows)


def test_the_results_are_those_of_the_tables(folder):
    compared, differing = differences_from_the_tables(solved_results(folder, 8, 4), 8)
    assert (compared > 10**6, differing) == (True, 0)


def test_wrong_results_are_noticed():
    assert differences_from_the_tables(blank_results(6, 4), 6)[1] > 0


@pytest.mark.parametrize("pieces", [1, 8])
def test_too_few_pieces_or_too_many_are_refused(tmp_path, pieces):
    with pytest.raises(ValueError, match="2 to 7 pieces"):
        solved_results(tmp_path, 8, pieces)


def test_a_file_of_other_results_is_refused(tmp_path):
    solved_results(tmp_path, 6, 2)
    (tmp_path / "6-results-2.npy").rename(tmp_path / "6-results-3.npy")
    with pytest.raises(ValueError, match="does not hold these results"):
        solved_results(tmp_path, 6, 3)


def test_each_result_follows_from_the_positions_one_move_on(results):
    chance = random.Random(1)
    for _ in range(2000):
        board = scattered(chance, 6, *chance.choice([(3, 3), (3, 3), (4, 2), (2, 3), (4, 1)]))
        best = LOSS
        for move in board.legal_moves:
            board.push(move)
            best = max(best, -probe(results, *board.position[:3]))
            board.pop()
        assert probe(results, *board.position[:3]) == best, board.fen()


def test_corrected_targets_agree_with_the_results_and_keep_their_order(results, seen):
    pieces = np.bitwise_count(seen["own"] | seen["other"])
    evenly = np.bitwise_count(seen["own"]) == np.bitwise_count(seen["other"])
    samples = seen.copy()
    samples["target"] = before = np.linspace(0, 1, len(seen), dtype=np.float32)
    correct_targets(results, samples)
    assert (samples["target"] == before)[pieces > 6].all()
    endings = samples[(pieces <= 6) & evenly]
    truths = results_of(results, endings)
    for result, lowest, highest in ((WIN, 0.9, 1), (DRAW, 0.3, 0.7), (LOSS, 0, 0.1)):
        targets = endings["target"][truths == result]
        assert lowest <= targets[0] < targets[-1] <= highest
        assert (np.diff(targets) >= 0).all()


def test_endings_go_on_where_they_are_misjudged(results, seen):
    network = new_record(NETWORK)
    played = play_endings(6, network, results, seen, nodes=10, count=5000, seed=1)

    def fortress_share(samples):
        """Counting pieces, as a blank network does, takes these for wins."""
        five = samples[np.bitwise_count(samples["own"] | samples["other"]) == 5]
        near = five[np.isin(np.bitwise_count(five["own"]), (2, 3))]
        return np.mean((results_of(results, near) == DRAW) & (abs(near["score"]) > 50))

    ordinary = play_games(6, network, nodes=10, count=20_000, seed=1)
    assert fortress_share(played) > 2 * fortress_share(ordinary) > 0


def test_a_round_of_endings_changes_only_the_last_phase(folder, results, monkeypatch):
    monkeypatch.setattr("kingme.lab.samples.BATCH_SAMPLES", 2000)
    first = Round(nodes=20, batches=1, window=1, epochs=1)
    endings = first._replace(window=2, epochs=40, rate=0.05, apart=True, solved_pieces=6)
    list(run_rounds(folder, 6, (first, endings)))
    before, after = (read_parameters(folder / f"6-{number}.npz") for number in range(2))
    changes = before["feature_weights"] != after["feature_weights"]
    assert np.flatnonzero(changes.any(axis=(1, 2))).tolist() == [0]
