"""American checkers: the rules, an engine, endgame tables and a ladder of opponents."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kingme.engine import Engine, Tablebase
    from kingme.opponents import opponent
    from kingme.rules import *  # noqa: F403

# Names load on first use, so that `kingme --help` does not wait for the compiler.
_HOMES = {"Engine": "engine", "Tablebase": "engine", "opponent": "opponents"}
__all__ = [  # noqa: F405
    "AmbiguousMoveError",
    "Board",
    "Colour",
    "Engine",
    "FenError",
    "IllegalMoveError",
    "InvalidMoveError",
    "Move",
    "MoveError",
    "Outcome",
    "Piece",
    "Position",
    "Reason",
    "Tablebase",
    "opponent",
    "perft",
]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'kingme' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"kingme.{_HOMES.get(name, 'rules')}"), name)
    return value
