"""Counts as a coach would say them."""

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def number(count: int) -> str:
    return _NUMBERS[count]


def pieces(count: int) -> str:
    return "a piece" if count == 1 else f"{number(count)} pieces"


def moves(count: int) -> str:
    return "a move" if count == 1 else f"{number(count)} moves"


def bargain(taken: int, given: int) -> str:
    """The name of a shot, such as "two-for-one"."""
    return f"{number(taken)}-for-{number(given)}"
