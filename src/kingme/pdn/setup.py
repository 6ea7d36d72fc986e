"""Which game a record holds, and the position that it starts from."""

import re

from kingme.pdn.errors import Fault
from kingme.pdn.tokens import ALGEBRAIC, algebraic_square, is_algebraic, squares_of
from kingme.rules import Board, FenError
from kingme.rules.errors import quoted

GAME_TYPES = {8: "21", 6: "21,B,6,6,N1,0"}

_AMERICAN = "21"
_OTHER_GAME_TYPES = {
    "0": "chess",
    "1": "Chinese chess",
    "20": "International draughts",
    "22": "Italian draughts",
    "23": "Pool checkers",
    "24": "Spanish draughts",
    "25": "Russian draughts",
    "26": "Brazilian draughts",
    "27": "Canadian draughts",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "Frisian draughts",
    "41": "Spantsiretti draughts",
}
_AMERICAN_VARIANT = re.compile(r"(?!.*(pool|anti|give|losing|suicide)).*(american|english)", re.I)
_NEUTRAL_VARIANTS = {"", "?", "standard", "normal", "checkers", "draughts", "from position"}
_INTERNATIONAL_FRONT_ROW = range(31, 36)
_INTERNATIONAL_SQUARE = re.compile(r"(?<![0-9])(3[3-9]|4[0-9]|50)(?![0-9])")
_WHITE_FRONT_ROW = range(21, 25)

_FEN_SQUARE = re.compile(f"(?<=[BKWbkw,]){ALGEBRAIC}")  # "B1" after a colon is Black's square 1
_MOVE_COUNTERS = re.compile(r"(:[HF][0-9]{1,4}){1,2}\.?$")
_SWAP_COLOURS = str.maketrans("BW", "WB")


def starting_board(tags: dict[str, str], moves: list[str], offset: int) -> Board:
    """The board before the first move. Raises `Fault` for a bad FEN or another kind of game."""
    if other := _stated_other_game(tags) or _evident_other_game(tags, moves):
        raise Fault(f"{other}, not American checkers", offset)
    try:
        return Board(_fen(tags), size=_size(tags, offset))
    except FenError as error:
        raise Fault(str(error), offset) from error


def _game_type(tags: dict[str, str]) -> list[str]:
    return tags.get("GameType", "").replace(" ", "").upper().split(",")


def _says_american(tags: dict[str, str]) -> bool:
    variant = tags.get("Variant", "")
    return _game_type(tags)[0] == _AMERICAN or bool(_AMERICAN_VARIANT.match(variant))


def _stated_other_game(tags: dict[str, str]) -> str | None:
    number = _game_type(tags)[0]
    if number in _OTHER_GAME_TYPES:
        return f"this is {_OTHER_GAME_TYPES[number]} (GameType {number})"
    if _says_american(tags):
        return None
    if tags.get("Variant", "").lower() not in _NEUTRAL_VARIANTS:
        return f"this is the variant {quoted(tags['Variant'])}"
    if number not in ("", "?") and not _AMERICAN_VARIANT.match(number):
        return f"this is GameType {quoted(number)}"
    return None


def _evident_other_game(tags: dict[str, str], moves: list[str]) -> str | None:
    """Most files state no game type, but the first move gives the other games away."""
    if _says_american(tags):
        return None
    if _INTERNATIONAL_SQUARE.search(_fen(tags) or ""):
        return "a FEN with squares above 32 looks like International draughts"
    if not moves:
        return None
    if is_algebraic(moves[0]):
        players = [name for name in tags if name in ("Black", "White")]
        if players[:1] == ["White"] and not _is_from_playstrategy(tags):
            return "algebraic squares with White first look like Russian or Brazilian draughts"
        return None
    first = squares_of(moves[0])
    if "FEN" not in tags and first[0] in _INTERNATIONAL_FRONT_ROW:
        return f"opening with {moves[0]} looks like International draughts"
    if "FEN" not in tags and first[0] in _WHITE_FRONT_ROW:
        return f"opening with {moves[0]} looks like Italian, Spanish or Pool draughts"
    return None


def _size(tags: dict[str, str], offset: int) -> int:
    width_and_height = _game_type(tags)[2:4] or ["8", "8"]
    for size in GAME_TYPES:
        if width_and_height == [str(size)] * 2:
            return size
    raise Fault(f"the board must be 8x8 or 6x6, not {quoted('x'.join(width_and_height))}", offset)


def _is_from_playstrategy(tags: dict[str, str]) -> bool:
    return "P1" in tags or "playstrategy" in tags.get("Site", "").lower()


def _fen(tags: dict[str, str]) -> str | None:
    fen = _MOVE_COUNTERS.sub("", tags.get("FEN", "").strip())
    if fen in ("", "?"):
        return None
    numeric, converted = _FEN_SQUARE.subn(lambda square: str(algebraic_square(square[0])), fen)
    # That site calls the side at the bottom W in a FEN, whatever the game calls it.
    swaps = converted and _is_from_playstrategy(tags)
    return numeric.translate(_SWAP_COLOURS) if swaps else numeric
