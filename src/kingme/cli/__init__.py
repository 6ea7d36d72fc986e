"""The `kingme` command."""

import typer

from kingme.cli import engine, ratings, records, serve

app = typer.Typer(help="Play and learn American checkers.", add_completion=False)
for module in (serve, records, engine, ratings):
    app.add_typer(module.commands)
