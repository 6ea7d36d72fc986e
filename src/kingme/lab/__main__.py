"""`python -m kingme.lab`: making the networks and the book, and measuring the engine."""

from itertools import islice
from pathlib import Path

import typer

from kingme.engine import Book, Engine, Tablebase, plies_to_end
from kingme.engine.chances import FITS
from kingme.engine.tables.index import materials
from kingme.lab import endings as ending_checks
from kingme.lab.book import grow_book
from kingme.lab.chances import fit_chances
from kingme.lab.counts import compare_results, count_results
from kingme.lab.recipe import ROUNDS, run_rounds
from kingme.lab.strokes import random_strokes
from kingme.lab.truth.solver import solved_results
from kingme.rules import Board
from kingme.rules.geometry import Size
from kingme.rules.starts import BALLOTS

app = typer.Typer(add_completion=False, no_args_is_help=True)


@app.command()
def train(folder: Path, size: Size = 8) -> None:
    """Follow the recipe from a blank network. Run it again to go on where it stopped."""
    for line in run_rounds(folder, size, ROUNDS[size]):
        print(line, flush=True)


@app.command()
def book(folder: Path, positions: int = 52_000, nodes: int = 80_000, threads: int = 1) -> None:
    """Grow an opening book, as book.npz in the folder. Run it again to go on where it stopped."""
    for count in grow_book(folder, positions, nodes, threads):
        print(f"{count:,} positions", flush=True)


@app.command()
def ballots() -> None:
    """List the ballots by the book's score for White, the most one-sided first."""
    scored = []
    for ballot in BALLOTS:
        board = Board()
        board.push_all(ballot.moves)
        scored.append((Book().moves(board)[0].score, ballot))
    for score, ballot in sorted(scored, key=lambda each: -abs(each[0])):
        print(f"{score:+5}  {' '.join(ballot.moves)}{'' if ballot.in_deck else '  barred'}")


@app.command()
def chances(size: Size = 8, pairs: int = 200, nodes: int | None = None) -> None:
    """Print the fit for kingme.engine.chances."""
    print(fit_chances(size, pairs, nodes or FITS[size].nodes))


@app.command()
def strokes(count: int = 200, nodes: int = 200_000, seed: int = 2) -> None:
    """Count the random strokes that the engine proves. Tune on another seed than the default."""
    engine, missed = Engine(), 0
    for board, plies in islice(random_strokes(seed), count):
        score = engine.search(board, nodes=nodes).score
        if score < 0 or plies_to_end(score) is None:
            missed += 1
            print(f"Missed a win in {plies}: {board.fen()}", flush=True)
    print(f"Proved {count - missed} of {count}")


@app.command()
def counts(pieces: int, size: Size = 8) -> None:
    """Count the wins, draws and losses in each table of so many pieces."""
    positions = 0
    for material in materials(pieces):
        found = count_results(Tablebase(), size, material)
        positions += found.wins + found.draws + found.losses
        print(material, found, flush=True)
    print(f"{positions:,} positions")


@app.command()
def compare(folder: Path, pieces: int, size: Size = 8) -> None:
    """Compare the tables of so many pieces with results solved another way, kept in the folder."""
    results, compared, differing = solved_results(folder, size, pieces), 0, 0
    for material in materials(pieces):
        positions, differences = compare_results(Tablebase(), size, material, results)
        compared, differing = compared + positions, differing + differences
    print(f"{differing:,} of {compared:,} positions differ")


@app.command()
def endings(
    folder: Path, pieces: int = 6, count: int = 2000, nodes: int = 30_000, seed: int = 2
) -> None:
    """Compare the likeliest result with the true one, which is solved and kept in the folder."""
    seen = ending_checks.likeliest_results(solved_results(folder, 8, pieces), count, nodes, seed)
    for (result, likeliest), times in sorted(seen.items()):
        print(f"A {result} was thought a {likeliest}: {times}")
    print(f"Right in {sum(seen[each, each] for each in ending_checks.RESULTS.values())} of {count}")


@app.command()
def wins(own: int, other: int, count: int = 100, seed: int = 2) -> None:
    """Play long wins of so many pieces against so many, with the tables defending."""
    print(f"Finished {ending_checks.finished_wins(count, own, other, seed)} of {count}")


if __name__ == "__main__":
    app()
