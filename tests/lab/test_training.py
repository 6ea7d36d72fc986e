import numpy as np
import pytest

from kingme import Board, Engine
from kingme.compiler.memory import new_record
from kingme.engine.evaluation import evaluate
from kingme.engine.network import (
    NETWORK,
    PHASES,
    SCORE_SCALE,
    read_parameters,
    shipped_network,
    write_parameters,
)
from kingme.engine.search import search_to_depth, set_root
from kingme.engine.settings import Settings
from kingme.engine.state import ROOT, UNLIMITED, new_state, use_board
from kingme.engine.tables.index import new_directory
from kingme.engine.transposition import new_buckets, use_buckets
from kingme.lab.gradient import PARAMETERS, POLICY_SHARE, WORK, add_gradient
from kingme.lab.recipe import Round, run_rounds, train
from kingme.lab.samples import phases_of
from kingme.lab.selfplay import play_games
from kingme.lab.training import Trainer
from kingme.rules.geometry import geometry_of

SQUARES = geometry_of(8).mask


@pytest.fixture(scope="module")
def samples():
    return play_games(8, shipped_network(8), nodes=50, count=12_000, seed=1)


@pytest.fixture(scope="module")
def trainer(samples):
    trainer = Trainer(8)
    before = trainer.losses(samples)
    trainer.fit(samples, epochs=12, rate=0.01)
    trainer.improvement = np.divide(trainer.losses(samples), before)
    return trainer


def network_of(trainer):
    network = new_record(NETWORK)
    for phase in range(PHASES):
        trainer.round_into(network, phase)
    return network


def state_for(network):
    state = new_state(Settings())
    use_board(state, network, new_directory(8))
    return state


def fresh_score(state, own, other, kings):
    set_root(state, np.array([[own, other, kings]]), 0, 0)
    return evaluate(state, own, other, kings, state["keys"][ROOT], 0)


def test_self_play_is_fixed_by_its_seed(samples):
    again = play_games(8, shipped_network(8), nodes=50, count=500, seed=1)
    assert (again[:500] == samples[:500]).all()


def test_self_play_seldom_plays_a_position_twice():
    played = play_games(8, shipped_network(8), nodes=20, count=60_000, seed=2)
    middle_games = played[np.isin(phases_of(played), (5, 6))][["own", "other", "kings"]]
    assert len(np.unique(middle_games)) > 0.95 * len(middle_games)


def test_training_lowers_both_losses(trainer):
    assert (trainer.improvement < 0.95).all()


@pytest.mark.parametrize("name", PARAMETERS.names)
def test_the_gradient_is_the_slope_of_the_loss(samples, name):
    net, slopes, batch = Trainer(8).parameters, new_record(PARAMETERS), samples[::100].copy()
    net["policy_weights"] = np.random.default_rng(1).normal(0, 0.3, net["policy_weights"].shape)
    add_gradient(net, slopes, new_record(WORK), batch, SQUARES)
    length, start = np.linalg.norm(slopes[name]), net[name].copy()

    def loss_after(step):
        net[name] = start + step * slopes[name] / length
        value, policy = add_gradient(net, new_record(PARAMETERS), new_record(WORK), batch, SQUARES)
        return value + POLICY_SHARE * policy

    assert (loss_after(0.002) - loss_after(-0.002)) / 0.004 == pytest.approx(length, rel=0.03)


def test_the_engine_evaluates_as_the_trainer_does(trainer, samples):
    state, batch = state_for(network_of(trainer)), samples[::20].copy()
    scores = np.array([fresh_score(state, *sample.item()[:3]) for sample in batch])
    batch["target"] = 1 / (1 + np.exp(-scores / SCORE_SCALE))
    assert trainer.losses(batch).value ** 0.5 < 0.01


def test_sums_updated_move_by_move_equal_sums_made_afresh(samples):
    state, fresh, buckets = (
        state_for(shipped_network(8)),
        state_for(shipped_network(8)),
        new_buckets(1),
    )
    use_buckets(state, buckets)
    compared = 0
    for sample in samples[::60]:
        set_root(state, np.array([sample.item()[:3]]), 0, 0)
        state["node_limit"], state["has_sums"][1:] = UNLIMITED, 0
        search_to_depth(state, 4)
        for ply in np.flatnonzero(state["has_sums"])[1:]:
            fresh_score(fresh, *state["positions"][ply])
            assert (fresh["sums"][0] == state["sums"][ply]).all()
            compared += 1
    assert compared > 300


def test_each_phase_is_judged_by_its_own_weights(samples):
    network = new_record(NETWORK)
    network["output_biases"] = np.arange(PHASES) / 2
    state, blank = state_for(network), state_for(new_record(NETWORK))
    added = {
        (
            (own | other).bit_count(),
            fresh_score(state, own, other, kings) - fresh_score(blank, own, other, kings),
        )
        for own, other, kings, *_ in samples[::10].tolist()
    }
    assert {(7, 0), (8, 20), (9, 20), (10, 40), (19, 120), (20, 140), (24, 140)} <= added
    assert len(added) == len(dict(added))


def test_a_network_comes_back_whole_from_the_trainer():
    trainer, network = Trainer(8), new_record(NETWORK)
    for phase in range(PHASES):
        trainer.start_from(shipped_network(8), phase)
        trainer.round_into(network, phase)
    assert network == shipped_network(8)


def test_phases_trained_apart_learn_only_from_their_own_positions(trainer, samples):
    network, before = network_of(trainer), network_of(trainer)
    some = samples[np.isin(phases_of(samples), (2, 7))]
    list(train(network, 8, some, Round(0, 0, 0, epochs=40, rate=0.05, apart=True)))
    changes = network["feature_weights"] != before["feature_weights"]
    assert np.flatnonzero(changes.any(axis=(1, 2))).tolist() == [2, 7]
    assert (network["feature_weights"][2] != network["feature_weights"][7]).any()


def test_self_play_reaches_endings_of_many_kings(samples):
    pieces, kings = (
        np.bitwise_count(samples["own"] | samples["other"]),
        np.bitwise_count(samples["kings"]),
    )
    assert ((pieces >= 7) & (kings >= pieces - 1)).sum() > 20


def test_a_file_of_another_shape_is_refused(trainer, tmp_path):
    write_parameters(tmp_path / "floats.npz", trainer.parameters)
    with pytest.raises(ValueError, match="does not hold a network"):
        read_parameters(tmp_path / "floats.npz")


def test_a_weight_that_is_no_number_is_refused(trainer, tmp_path):
    network = network_of(trainer)
    network["output_biases"][0] = np.nan
    write_parameters(tmp_path / "diverged.npz", network)
    with pytest.raises(ValueError, match="not a finite number: see output_biases"):
        Engine(weights=tmp_path / "diverged.npz")


def test_a_recipe_resumes_where_it_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr("kingme.lab.samples.BATCH_SAMPLES", 2000)
    rounds = (Round(nodes=20, batches=1, window=1, epochs=1),) * 2
    list(run_rounds(tmp_path, 6, rounds[:1]))
    assert not any("round 0: played" in line for line in run_rounds(tmp_path, 6, rounds))
    assert Engine(weights=tmp_path / "6-1.npz").search(Board(size=6), depth=3).depth == 3
