import numpy as np
import pytest

from kingme.compiler.memory import new_record
from kingme.engine.network import NETWORK, shipped_network, write_parameters
from kingme.lab.recipe import Round, run_rounds
from kingme.lab.samples import read_samples
from kingme.lab.selfplay import play_games
from kingme.lab.sidelines import play_sidelines

OPENING = 3, 5


def sidelines(count):
    return play_sidelines(8, shipped_network(8), nodes=50, count=count, seed=1, opening=OPENING)


def test_sidelines_are_fixed_by_their_seed():
    first = sidelines(2000)
    assert len(first) >= 2000
    assert np.array_equal(first, sidelines(2000))


def test_sidelines_are_positions_that_whole_games_seldom_reach():
    def positions(samples):
        return set(samples[["own", "other", "kings"]].tolist())

    games = play_games(8, shipped_network(8), nodes=50, count=20_000, seed=1, opening=OPENING)
    beside = positions(sidelines(3000))
    assert len(beside) > 2000
    assert len(beside & positions(games)) < 0.1 * len(beside)


def test_a_network_that_sees_no_small_leads_is_refused():
    with pytest.raises(ValueError, match="Teach by whole games first"):
        play_sidelines(8, new_record(NETWORK), nodes=1, count=15, seed=1, opening=OPENING)


def test_a_round_of_sidelines_leaves_out_the_openings(tmp_path, monkeypatch):
    monkeypatch.setattr("kingme.lab.samples.BATCH_SAMPLES", 3000)
    write_parameters(tmp_path / "8-0.npz", shipped_network(8))
    games = Round(nodes=20, batches=1, window=1, epochs=1, rate=0, apart=True, opening=OPENING)
    list(run_rounds(tmp_path, 8, (games, games, games._replace(sidelines=True))))

    def share_with_every_piece(folder):
        samples = read_samples([tmp_path / folder])
        return np.mean(np.bitwise_count(samples["own"] | samples["other"]) == 24)

    assert share_with_every_piece("8-2") < share_with_every_piece("8-1") / 5
