"""The rounds of self-play and training that lead from a blank network to the shipped one."""

from collections.abc import Iterator
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kingme.compiler.memory import Record, new_record
from kingme.engine.network import NETWORK, PHASES, read_parameters, write_parameters
from kingme.lab.samples import Samples, phases_of, read_samples, write_batches
from kingme.lab.selfplay import VARIED_OPENING, play_games
from kingme.lab.sidelines import play_sidelines
from kingme.lab.training import Trainer
from kingme.lab.truth.games import correct_targets, play_endings
from kingme.lab.truth.solver import solved_results


class Round(NamedTuple):
    """Play `batches` at `nodes` a move, then train on the games of the last `window` rounds.

    While games are few, the phases learn better together, as one network, than each `apart`.
    A round of `sidelines` plays short games from what the searches of whole ones meet.
    A round with `solved_pieces` plays endings of so many under their exact results, and trains only
    the phase of the fewest pieces.
    """

    nodes: int
    batches: int
    window: int
    epochs: int
    rate: float = 0.003
    apart: bool = False
    opening: tuple[int, int] = VARIED_OPENING
    sidelines: bool = False
    solved_pieces: int = 0


ROUNDS = {
    8: (
        Round(nodes=150, batches=3, window=1, epochs=3),
        Round(nodes=250, batches=4, window=1, epochs=4),
        Round(nodes=300, batches=8, window=2, epochs=4),
        Round(nodes=400, batches=12, window=2, epochs=4),
        Round(nodes=500, batches=14, window=3, epochs=4),
        Round(nodes=500, batches=24, window=3, epochs=5),
        Round(nodes=500, batches=24, window=4, epochs=10),
        Round(nodes=500, batches=28, window=1, epochs=1, rate=0.001, apart=True),
        Round(nodes=300, batches=56, window=2, epochs=4, rate=0.001, apart=True),
        Round(nodes=700, batches=28, window=3, epochs=2, rate=0.0008, apart=True),
        Round(nodes=800, batches=38, window=1, epochs=2, apart=True),
        Round(nodes=600, batches=30, window=2, epochs=3, apart=True),
        Round(nodes=600, batches=46, window=2, epochs=2, rate=0.0025, apart=True),
        Round(nodes=1200, batches=6, window=4, epochs=2, rate=0.002, apart=True),
        # The lines that real games follow, searched deeply.
        Round(nodes=2000, batches=8, window=2, epochs=2, rate=0.0005, apart=True, opening=(3, 9)),
        # What searches meet beside those lines. The window keeps whole games from being forgotten.
        Round(
            nodes=550,
            batches=114,
            window=3,
            epochs=4,
            rate=0.0013,
            apart=True,
            opening=(3, 11),
            sidelines=True,
        ),
        Round(nodes=150, batches=10, window=7, epochs=2, apart=True, solved_pieces=7),
        Round(nodes=150, batches=10, window=8, epochs=2, apart=True, solved_pieces=7),
        Round(nodes=150, batches=10, window=9, epochs=4, apart=True, solved_pieces=7),
    ),
    6: (
        Round(nodes=100, batches=1, window=1, epochs=6, opening=(3, 12)),
        Round(nodes=200, batches=3, window=1, epochs=6, opening=(3, 12)),
        Round(nodes=300, batches=5, window=2, epochs=8, opening=(3, 12)),
    ),
}


def run_rounds(folder: Path, size: int, rounds: tuple[Round, ...]) -> Iterator[str]:
    """Yields lines of progress. What is already in the folder is not done again."""
    network = new_record(NETWORK)
    for number, step in enumerate(rounds):
        weights = folder / f"{size}-{number}.npz"
        if not weights.exists():
            games = [folder / f"{size}-{earlier}" for earlier in range(number + 1)]
            run = _run_ending_round if step.solved_pieces else _run_round
            for line in run(network, size, games[-step.window :], step):
                yield f"round {number}: {line}"
            write_parameters(weights, network)
        network = read_parameters(weights)
        yield f"round {number}: the weights are in {weights}"


def _run_round(network: Record, size: int, games: list[Path], step: Round) -> Iterator[str]:
    """The last of the folders of `games` is this round's."""
    player = play_sidelines if step.sidelines else play_games
    play = partial(player, size, network, step.nodes, opening=step.opening)
    yield from (f"played {path}" for path in write_batches(games[-1], step.batches, play))
    yield from train(network, size, read_samples(games), step)


def _run_ending_round(network: Record, size: int, games: list[Path], step: Round) -> Iterator[str]:
    results = solved_results(games[-1].parent, size, step.solved_pieces)
    seen = read_samples(games[:-1])
    seen = seen[phases_of(seen) == 0]
    play = partial(play_endings, size, network, results, seen, step.nodes)
    yield from (f"played {path}" for path in write_batches(games[-1], step.batches, play))
    endings = np.concatenate([seen, read_samples(games[-1:])])
    correct_targets(results, endings)
    yield from train(network, size, endings, step)


def train(network: Record, size: int, samples: Samples, step: Round) -> Iterator[str]:
    """Improve the network in place. A phase that no game reached is left as it was."""
    phases = phases_of(samples)
    reached = [phase for phase in range(PHASES) if phase in phases]

    def fit(together: list[int]) -> str:
        trainer = Trainer(size)
        if network["feature_weights"][together[0]].any():
            trainer.start_from(network, together[0])
        own_samples = samples[phases == together[0]] if step.apart else samples
        trained, held_out = trainer.fit(own_samples, step.epochs, step.rate)
        for phase in together:
            trainer.round_into(network, phase)
        return f"phases {together}: error {trained.value:.5f}, held out {held_out.value:.5f}"

    with ThreadPool() as pool:
        yield from pool.imap(fit, [[phase] for phase in reached] if step.apart else [reached])
