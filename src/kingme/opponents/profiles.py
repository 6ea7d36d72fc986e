"""Who the opponents are, and how far each sees. docs/engine.md has the matches behind this."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from kingme.engine.settings import FULL_WIDTH, PLAIN, Settings
from kingme.opponents import styles


@dataclass(frozen=True)
class Sight:
    """`depths` are drawn from evenly for each move: a shallow draw is a lapse of attention."""

    settings: Settings
    depths: tuple[int, ...] = ()
    nodes: int | None = None
    # Used instead in the basic endings, by a player who has to win them without the tables.
    ending_depth: int | None = None


@dataclass(frozen=True)
class Profile:
    """`rank` orders all seven by strength. `seconds` is the longest that it should think."""

    name: str
    title: str
    rank: int
    seconds: float
    sights: Mapping[int, Sight]
    allows: styles.Habit = styles.any_move
    # With a taste, every move is scored and the taste picks among the best.
    taste: styles.Taste | None = None


def _counting(*depths: int, table_pieces: int = 0) -> Sight:
    return Sight(replace(PLAIN, table_pieces=table_pieces), depths)


def _both_boards(sight: Sight) -> dict[int, Sight]:
    return {8: sight, 6: sight}


# A club player knows how two kings beat one.
BASIC_ENDINGS = 3
_AT_ONCE = 0.02

OPPONENTS = {
    profile.name: profile
    for profile in (
        Profile(
            "robo",
            "Rookie Robo",
            rank=1,
            seconds=_AT_ONCE,
            sights=_both_boards(_counting(1, 1, 1, 2, 2, 2, 2)),
            allows=styles.biggest_jumps,
            taste=styles.head_for_captures,
        ),
        Profile(
            "easy",
            "Easy",
            rank=2,
            seconds=_AT_ONCE,
            sights=_both_boards(_counting(1, *[2] * 11, 3, 3)),
            taste=styles.press_on,
        ),
        Profile(
            "cat",
            "Clever Cat",
            rank=3,
            seconds=_AT_ONCE,
            sights={8: _counting(4), 6: _counting(4, 4, 4, 6)},
            allows=styles.keeping_back_row,
            taste=styles.guard_back_row,
        ),
        Profile(
            "fox",
            "Sly Fox",
            rank=4,
            seconds=_AT_ONCE,
            sights=_both_boards(_counting(5, 6, 6, table_pieces=BASIC_ENDINGS)),
            taste=styles.set_traps,
        ),
        Profile(
            "medium",
            "Medium",
            rank=5,
            seconds=_AT_ONCE,
            sights=_both_boards(_counting(7, 8, table_pieces=BASIC_ENDINGS)),
            taste=styles.press_on,
        ),
        Profile(
            "owl",
            "Grandmaster Owl",
            rank=6,
            seconds=0.3,
            sights={
                8: Sight(Settings(), nodes=60_000),
                # The star needs a win, so on the small board Owl must be able to lose.
                6: Sight(
                    Settings(misjudgement=40, table_pieces=0, **FULL_WIDTH), (3,), ending_depth=28
                ),
            },
        ),
        Profile("hard", "Hard", rank=7, seconds=1.5, sights=_both_boards(Sight(Settings()))),
    )
}
