"""Signs of life during slow work."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from rich.progress import Progress

# A start from compiled kernels is usually over before this, and needs no progress line.
SLOW_START_SECONDS = 3.0
# A busy machine is slow at any start, so this does not say which start it is.
PREPARING = "Preparing the engine. This takes longest the first time, when it is compiled."


def progress_bar() -> "Progress":
    """On standard error, and only where that is a terminal."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    return Progress(console=console, transient=True, disable=not console.is_terminal)


@contextmanager
def preparing_engine(*, err: bool = True) -> Iterator[None]:
    """Around the engine's import and first use: shows signs of life, if that is slow."""
    finished = threading.Event()

    def report() -> None:
        if finished.wait(SLOW_START_SECONDS):
            return
        typer.echo(PREPARING, nl=False, err=err)
        while not finished.wait(1):
            typer.echo(".", nl=False, err=err)
        typer.echo(err=err)

    reporter = threading.Thread(target=report)
    reporter.start()
    try:
        with _dying_of_interrupts():
            yield
    finally:
        finished.set()
        reporter.join()


@contextmanager
def _dying_of_interrupts() -> Iterator[None]:
    """The compiler calls back from C, where a KeyboardInterrupt is printed and then ignored."""
    usual = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, signal.SIG_DFL if usual is signal.default_int_handler else usual)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
