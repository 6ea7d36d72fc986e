"""The `kingme` command."""

import typer

from kingme.cli import engine, ratings, records, serve

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
for module in (serve, records, engine, ratings):
    app.add_typer(module.commands)


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """Play and learn American checkers. With no command, serves the game and opens it."""
    if context.invoked_subcommand is None:
        serve.serve()
