"""`kingme analyse` and `kingme tablebase`."""

from __future__ import annotations

import signal
from typing import TYPE_CHECKING, Annotated

import typer

from kingme.cli import match
from kingme.cli.options import Size, progress_bar, refusing

if TYPE_CHECKING:
    from kingme.engine import SearchResult

commands = typer.Typer()
commands.command()(match.match)
tablebase = typer.Typer(help="The endgame tables.", no_args_is_help=True)
commands.add_typer(tablebase, name="tablebase")

_ANALYSIS_SECONDS = 5
_SHOWN_PLIES = 12


@commands.command()
def analyse(
    fen: Annotated[str, typer.Argument(metavar="FEN", help="Such as B:W21-32:B1-12.")],
    size: Size = 8,
    lines: Annotated[int, typer.Option(min=1, help="How many of the best moves to show.")] = 3,
    seconds: Annotated[float | None, typer.Option(help="5 unless another limit is given.")] = None,
    nodes: Annotated[int | None, typer.Option(min=1)] = None,
    depth: Annotated[int | None, typer.Option(min=1)] = None,
    threads: Annotated[int, typer.Option(min=1, max=256)] = 1,
) -> None:
    """Show the best lines as they deepen. Scores are for the side to move; 100 is about a man."""
    from concurrent.futures import ThreadPoolExecutor

    from kingme import Board
    from kingme.engine import Engine, Stop, Tablebase

    with refusing():
        board = Board(fen, size)
    print(board, end="\n\n")
    if outcome := board.outcome():
        print(f"The game is over, {outcome.result}: {board.turn.title()} has no move.")
        return
    if probe := Tablebase().probe(board):
        length = f" in {probe.plies} plies" if probe.plies else ""
        print(f"The tables say: a {probe.value} for {board.turn.title()}{length}.")
    if seconds is None and nodes is None and depth is None:
        seconds = _ANALYSIS_SECONDS

    # Python handles Ctrl-C only between kernels, so the search runs in a thread of its own.
    stop, engine = Stop(), Engine(threads=threads, megabytes=128)
    signal.signal(signal.SIGINT, lambda *_: stop.set())
    with ThreadPoolExecutor(1) as thread, refusing():
        found = thread.submit(
            lambda: engine.search(
                board,
                seconds=seconds,
                nodes=nodes,
                depth=depth,
                lines=lines,
                stop=stop,
                on_depth=_show,
            )
        ).result()
    print(f"Best move: {found.move}")


def _show(found: SearchResult) -> None:
    from kingme.engine import plies_to_end

    print(f"depth {found.depth}, {found.nodes:,} nodes, {found.seconds:.2f} s")
    for line in found.lines:
        plies = plies_to_end(line.score)
        verdict = "win" if line.score > 0 else "loss"
        score = f"{line.score:+}" if plies is None else f"{verdict} in {plies}"
        print(f"{score:>13}  {' '.join(map(str, line.line[:_SHOWN_PLIES]))}", flush=True)


@tablebase.command()
def build(
    pieces: Annotated[int, typer.Option(min=2, max=6, help="The most pieces on the board.")] = 4,
) -> None:
    """Build the tables for both boards. It can be stopped, and goes on where it left off."""
    from kingme.engine.tables.shelf import entries_up_to, shelf_for
    from kingme.rules.geometry import SIZES

    with progress_bar() as progress, refusing():
        task = progress.add_task("Solving", total=sum(entries_up_to(pieces, n) for n in SIZES))
        for size in SIZES:
            shelf_for(size).build(pieces, lambda entries: progress.advance(task, entries))
    print(f"The tables up to {pieces} pieces are in {shelf_for(8).folder}")
