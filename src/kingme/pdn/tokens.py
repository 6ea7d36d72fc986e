"""The words of movetext, and the squares that a written move names."""

import re
from functools import lru_cache

from kingme.pdn.record import DASHES
from kingme.pdn.sections import COMMENT, ESCAPED_LINE

_DASH = f"[ ]?[{DASHES}][ ]?"
_JOIN = f"[ ]?[{DASHES}xX:\u00d7][ ]?"
_NUMERIC = "(?:[1-9][0-9]?|0[1-9])"
ALGEBRAIC = "[a-hA-H][1-8]"
_LONGEST_PATH = 20
# One rule keeps "1-1", a draw, and dates such as "12-10-1994" from being taken for moves.
_MOVE = (
    rf"(?!1{_DASH}1(?![0-9])){_NUMERIC}(?:{_JOIN}{_NUMERIC}){{1,{_LONGEST_PATH}}}"
    rf"(?![0-9]|[{DASHES}][0-9])"
    rf"|{ALGEBRAIC}(?:(?:{_JOIN})?{ALGEBRAIC}){{1,{_LONGEST_PATH}}}(?![0-9])"
)
_RESULT = (
    rf"(?:(?:1/2|½|0\.5){_DASH}(?:1/2|½|0\.5)|[012]{_DASH}0|0{_DASH}[12]|1{_DASH}1|1/2|1:0|0:1)"
    r"(?![0-9])"
    r"|(?<![0-9!?])\*|\*(?=\s*\Z)"
)
_DOTS = r"(?:\.|…)"

MOVE = re.compile(_MOVE)

# Most of a file is plain moves, so one token takes a whole run of them. A run stops before "1.",
# which may begin another game.
TOKEN = re.compile(
    rf"""[\s,\ufeff\u200b\u200e\u200f\x1a]*+(?:
        (?P<moves>(?:{_MOVE})
            (?:\s++(?:(?!1\.)[0-9]{{1,4}}\.\s*+)?(?:{_MOVE})){{0,200}})
      | (?P<result>{_RESULT})
      | (?P<number>[0-9]{{1,4}}(?:[ ]?{_DOTS}|(?=\)?\s+(?:{_MOVE}))))
      | (?P<comment>{COMMENT})
      | (?P<aside>\[[^\[\]]*\]|;(?!\s*(?:[0-9]|{ALGEBRAIC})).*)
      | (?P<mark>[!?]++|\*|\([!?]++\))
      | \$(?P<nag>[0-9]{{1,3}})
      | (?P<setup>/[ ]?FEN[^/\n]{{0,200}}/)
      | (?P<open>\()
      | (?P<close>\))
      | (?P<filler>{ESCAPED_LINE}|[.…;]++|\Z)
      | (?P<word>[^\s(){{]++)
    )""",
    re.VERBOSE,
)

_SQUARE = re.compile(rf"{ALGEBRAIC}|[0-9]+")


def algebraic_square(name: str) -> int:
    """The number of a square such as "c3", with Black at the bottom; 0 for a light square."""
    file, rank = ord(name[0].lower()) - ord("a"), int(name[1]) - 1
    return 0 if (file + rank) % 2 else 4 * rank + 4 - file // 2


def is_algebraic(move: str) -> bool:
    return move[0].isalpha()


@lru_cache(maxsize=4096)
def squares_of(move: str) -> tuple[int, ...]:
    """The squares of a written move. Its separators mean nothing: real files mix them up."""
    convert = algebraic_square if is_algebraic(move) else int
    return tuple(convert(square) for square in _SQUARE.findall(move))
