"""`kingme check` and `kingme review`: commands that read PDN files."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from kingme.coach import Review
    from kingme.pdn import PdnError, Record

commands = typer.Typer()

PdnFile = Annotated[
    typer.FileBinaryRead, typer.Argument(metavar="FILE.pdn", help="A PDN file, or - for stdin.")
]


@commands.command()
def check(file: PdnFile) -> None:
    """Replay every record: its number, plies and final FEN, or an error. Exit 1 if any failed."""
    has_failed = False
    for record in _records(file):
        if isinstance(record, Exception):
            has_failed = True
            print(f"{record.number}\t\terror: {record.detail}")
        else:
            print(f"{record.number}\t{len(record.moves)}\t{record.board.fen()}")
    raise typer.Exit(int(has_failed))


@commands.command()
def review(
    file: PdnFile,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    as_pdn: Annotated[bool, typer.Option("--pdn", help="Print annotated PDN.")] = False,
    game: Annotated[
        list[int] | None, typer.Option(min=1, help="Only this record; may be repeated.")
    ] = None,
    effort: Annotated[
        float, typer.Option(min=0.01, max=1000, help="Search this many times as long.")
    ] = 1,
) -> None:
    """Judge every move, and explain each error. Exit 1 if any record could not be read."""
    from kingme.coach import annotate
    from kingme.coach.report import report
    from kingme.pdn import format_record

    if as_json and as_pdn:
        raise typer.BadParameter("choose either --json or --pdn")
    views, has_failed = [], False
    for record, found in _reviews(_chosen(_records(file), set(game or ())), effort):
        if isinstance(record, Exception) or found is None:
            has_failed = True
            print(f"error: {record}", file=sys.stderr)
            views.append({"number": record.number, "error": str(record), "moves": []})
        elif as_json:
            views.append(_view(record, found))
        else:
            text = format_record(annotate(record, found)) if as_pdn else report(record, found)
            print(text, flush=True)
    if as_json:
        print(json.dumps(views, indent=1))
    raise typer.Exit(int(has_failed))


def _records(file: typer.FileBinaryRead) -> Iterator[Record | PdnError]:
    from kingme import pdn

    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names come in any script, and Windows would write a redirected stream in its code page.
        sys.stdout.reconfigure(encoding="utf-8")
    return pdn.parse(file.read())


def _chosen(records: Iterator[Record | PdnError], numbers: set[int]) -> Iterator[Record | PdnError]:
    last = 0
    for record in records:
        last = record.number
        if not numbers or last in numbers:
            yield record
        if numbers and last == max(numbers):
            return
    if numbers:
        raise typer.BadParameter(f"the file's last record is number {last}", param_hint="--game")


def _reviews(
    records: Iterator[Record | PdnError], effort: float
) -> Iterator[tuple[Record | PdnError, Review | None]]:
    from rich.console import Console

    from kingme import coach
    from kingme.engine import Engine, Tablebase

    console = Console(stderr=True)
    with console.status("Loading the engine and the endgame tables"):
        engine = Engine()
        Tablebase()
    for record in records:
        if isinstance(record, Exception):
            yield record, None
            continue
        engine.clear()  # so that a game's review does not depend on the games before it
        with console.status(f"Reviewing game {record.number}"):
            found = coach.review(record.board, engine, result=record.result, effort=effort)
        yield record, found


def _view(record: Record, found: Review) -> dict[str, Any]:
    from kingme.coach.views import judgement_view, summary_view

    return {
        "number": record.number,
        "tags": record.tags,
        "result": record.result,
        **summary_view(found),
        "moves": [judgement_view(move) for move in found.moves],
    }
