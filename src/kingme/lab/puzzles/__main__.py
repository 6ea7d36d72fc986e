"""The four steps as commands. Each reads the tables that the step before wrote in one folder."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Annotated

import typer
from rich.progress import track

from kingme.engine import Engine
from kingme.lab.puzzles import dealing
from kingme.lab.puzzles.mining import Miner
from kingme.lab.puzzles.selecting import Selection, sort_of
from kingme.lab.puzzles.tagging import tagged
from kingme.lab.puzzles.verifying import Standard, Verifier
from kingme.puzzles.puzzle import Puzzle, read_puzzles, write_puzzles

THREE_YEARS = 1100

Folder = Annotated[Path, typer.Argument(exists=True, file_okay=False)]

app = typer.Typer(add_completion=False, help="Make the puzzle pool.")


@app.command()
def mine(folder: Path, games: int = 500, first_seed: int = 0) -> None:
    """Play games, and write their candidates to mined-SEED.tsv. Run it again for more."""
    miner = Miner(Engine())
    seeds = track(range(first_seed, first_seed + games), "Mining")
    found = [puzzle for seed in seeds for puzzle in miner.mine_game(seed)]
    # Shuffled, so that the common sorts do not fill their quotas from the first few games.
    Random(first_seed).shuffle(found)
    _write(folder / f"mined-{first_seed}.tsv", found)
    _report(Counter(map(sort_of, found)))


@app.command()
def verify(folder: Folder) -> None:
    """Sort each new mined table into sound-SEED.tsv and rejected-SEED.tsv, which gives reasons."""
    selection, verifier = Selection(), Verifier(Engine(), Standard())
    for puzzle in _read_all(folder, "sound-*.tsv"):
        selection.add(puzzle)
    for mined in sorted(folder.glob("mined-*.tsv")):
        batch = mined.name.removeprefix("mined-")
        if (folder / f"sound-{batch}").exists():
            continue
        sound, rejected = [], []
        for puzzle in track(_read_all(folder, mined.name), f"Verifying {mined.name}"):
            if reason := selection.objection(puzzle) or verifier.fault(puzzle):
                rejected.append((puzzle.fen, reason))
            else:
                selection.add(puzzle)
                sound.append(puzzle)
        lines = "".join(f"{fen}\t{reason}\n" for fen, reason in [("fen", "reason"), *rejected])
        (folder / f"rejected-{batch}").write_text(lines, encoding="utf-8")
        _write(folder / f"sound-{batch}", sound)
        _report(Counter(f"rejected: {reason}" for _, reason in rejected))
    _report(selection.sorts)


@app.command()
def tag(folder: Folder) -> None:
    """Tag and grade the sound puzzles, into tagged.tsv."""
    puzzles = [tagged(puzzle) for puzzle in _read_all(folder, "sound-*.tsv")]
    _write(folder / "tagged.tsv", puzzles)
    _report(Counter(name for puzzle in puzzles for name in puzzle.tags))
    _report(Counter(f"level {puzzle.level}" for puzzle in puzzles))


@app.command()
def deal(
    folder: Folder, destination: Path, days: Annotated[int, typer.Option(min=1)] = THREE_YEARS
) -> None:
    """Deal the tagged puzzles into daily.tsv and reserve.tsv."""
    rivalry = Verifier(Engine(), Standard()).rivalry
    try:
        daily, reserve = dealing.deal(_read_all(folder, "tagged.tsv"), days, rivalry)
    except ValueError as error:
        raise typer.BadParameter(f"{error} Mine some more.") from error
    _write(destination / "daily.tsv", daily)
    _write(destination / "reserve.tsv", reserve)
    _report(Counter(daily=len(daily), reserve=len(reserve)))


def _read_all(folder: Path, pattern: str) -> list[Puzzle]:
    tables = (path.read_text(encoding="utf-8") for path in sorted(folder.glob(pattern)))
    return [puzzle for table in tables for puzzle in read_puzzles(table.splitlines())]


def _write(path: Path, puzzles: Iterable[Puzzle]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as table:
        write_puzzles(table, puzzles)


def _report(counts: Counter[str]) -> None:
    for name, count in counts.most_common():
        typer.echo(f"{count:7}  {name}")


if __name__ == "__main__":
    app()
