"""`kingme check` and `kingme review`: commands that read PDN files."""

from __future__ import annotations

from typing import Annotated

import typer

commands = typer.Typer()

PdnFile = Annotated[
    typer.FileBinaryRead, typer.Argument(metavar="FILE.pdn", help="A PDN file, or - for stdin.")
]


@commands.command()
def check(file: PdnFile) -> None:
    """Replay every record: its number, plies and final FEN, or an error. Exit 1 if any failed."""
    from kingme import pdn

    has_failed = False
    for record in pdn.parse(file.read()):
        if isinstance(record, pdn.PdnError):
            has_failed = True
            print(f"{record.number}\t\terror: {record.detail}")
        else:
            print(f"{record.number}\t{len(record.moves)}\t{record.board.fen()}")
    raise typer.Exit(int(has_failed))
