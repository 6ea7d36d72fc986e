"""Who can play in a match, and how each is named: `fox`, `engine,nodes=5000`, `./cake.so`."""

import random
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from kingme.engine import Engine, Settings
from kingme.engine.settings import PLAIN
from kingme.lab.matches.checkerboard import LibraryEngine
from kingme.opponents import OPPONENTS, opponent
from kingme.rules import Board, Move

DEFAULT_SECONDS = 0.05
BEGINNER_DEPTH = 2

_SETTINGS = {setting.name for setting in fields(Settings)}
_LIMIT_READERS: dict[str, Any] = {"seconds": float, "nodes": int, "depth": int}
_LIMITS_TAKEN: dict[str, tuple[str, ...]] = {
    "engine": tuple(_LIMIT_READERS),
    **dict.fromkeys(OPPONENTS, ("seconds",)),
    "random": (),
    "beginner": (),
    "yardstick": ("depth",),
}


class Choice(NamedTuple):
    """Only this project's engine gives its score."""

    move: Move
    score: int | None = None


class Player(Protocol):
    def new_game(self, seed: int) -> None: ...

    def choose(self, board: Board) -> Choice: ...


@dataclass(frozen=True)
class Limits:
    seconds: float | None = None
    nodes: int | None = None
    depth: int | None = None


class EnginePlayer:
    def __init__(self, engine: Engine, limits: Limits) -> None:
        self._engine = engine
        self._limits = Limits(seconds=DEFAULT_SECONDS) if limits == Limits() else limits

    def new_game(self, seed: int) -> None:
        self._engine.clear()

    def choose(self, board: Board) -> Choice:
        if len(board.legal_moves) == 1:
            return Choice(board.legal_moves[0])
        found = self._engine.search(board, remember=True, **vars(self._limits))
        return Choice(found.move, found.score)


class OpponentPlayer:
    def __init__(self, name: str, seconds: float | None) -> None:
        self._opponent, self._seconds = opponent(name), seconds

    def new_game(self, seed: int) -> None:
        self._opponent = opponent(self._opponent.profile.name, seed)

    def choose(self, board: Board) -> Choice:
        return Choice(self._opponent.choose(board, self._seconds))


class Yardstick:
    """Counts pieces at a fixed depth, and draws lots among equals. At depth 0, a random mover."""

    def __init__(self, depth: int) -> None:
        self._depth, self._random = depth, random.Random()
        self._engine = Engine(megabytes=1, settings=PLAIN)

    def new_game(self, seed: int) -> None:
        self._random.seed(seed)

    def choose(self, board: Board) -> Choice:
        moves = list(board.legal_moves)
        if self._depth and len(moves) > 1:
            found = self._engine.search(board, depth=self._depth, lines=len(moves))
            moves = [line.move for line in found.lines if line.score == found.score]
        return Choice(self._random.choice(moves))


class LibraryPlayer:
    def __init__(self, engine: LibraryEngine) -> None:
        self._engine = engine

    def new_game(self, seed: int) -> None:
        self._engine.new_game()

    def choose(self, board: Board) -> Choice:
        return Choice(self._engine.choose(board))


def make_player(description: str, limits: Limits) -> Player:
    """A name, then any `,option=value`. A player's own limit replaces the match's `limits`."""
    name, *pairs = map(str.strip, description.split(","))
    options = dict(pair.partition("=")[::2] for pair in pairs)
    if name.lower() in _LIMITS_TAKEN:
        name = name.lower()
    try:
        player = _build(name, options, _own_limits(name, options) or limits)
    except (ValueError, OSError) as error:
        raise ValueError(f"Cannot use the player {description!r}: {error}") from None
    if options:
        raise ValueError(f"The player {name!r} has no option {next(iter(options))!r}.")
    return player


def _own_limits(name: str, options: dict[str, str]) -> Limits | None:
    taken = options.keys() & _LIMITS_TAKEN.get(name, _LIMIT_READERS)
    given = {limit: _LIMIT_READERS[limit](options.pop(limit)) for limit in taken}
    return Limits(**given) if given else None


def _build(name: str, options: dict[str, str], limits: Limits) -> Player:
    """Removes from `options` those that it uses."""
    if name == "engine":
        settings = Settings(**{key: int(options.pop(key)) for key in _SETTINGS & set(options)})
        weights, threads = options.pop("weights", None), int(options.pop("threads", 1))
        return EnginePlayer(Engine(weights=weights, settings=settings, threads=threads), limits)
    if name in OPPONENTS:
        return OpponentPlayer(name, limits.seconds)
    if name in ("random", "beginner", "yardstick"):
        depths = {"random": 0, "beginner": BEGINNER_DEPTH}
        return Yardstick(depths.get(name, limits.depth or BEGINNER_DEPTH))
    if not Path(name).is_file():
        raise ValueError(f"it is not a file, or one of {', '.join(_LIMITS_TAKEN)}.")
    if limits.nodes or limits.depth:
        raise ValueError("a CheckerBoard engine takes only a limit in seconds.")
    exact = bool(int(options.pop("exact", 0)))
    return LibraryPlayer(LibraryEngine(Path(name), limits.seconds or DEFAULT_SECONDS, exact))
