"""Sorts movetext into moves, remarks and variations, before any rule is applied."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from kingme.pdn.errors import MAX_NESTING, MAX_PLIES, MAX_RECORD_CHARACTERS, Fault
from kingme.pdn.record import MARKS, ONLY_MOVE, UNFINISHED, standard_result
from kingme.pdn.sections import Section
from kingme.pdn.tokens import MOVE, TOKEN
from kingme.rules.errors import quoted

_MISTYPED_MOVE = re.compile(r"(?![a-zA-Z]{3}).*\d")
_CHESS_MOVE = re.compile("[KQRBN]?[a-h]?x?[a-h][1-8][+#]?")
_FIRST_NUMBER = re.compile(r"1\.(?!\s*[.…])")
# Unlike a title, a game's first line opens with a move that no word follows.
_OPENS_GAME = re.compile(
    rf"[^\S\n]*+(?:1\.(?![^\S\n]*[a-zA-Z]{{2}})|\{{"
    rf"|(?:[0-9]+\.+\s*)?(?:{MOVE.pattern})(?![^\S\n]+[a-zA-Z]{{2}}))"
)
_FIRST_LINE = re.compile(rf"^{_OPENS_GAME.pattern}", re.MULTILINE)
# In a file with no tags at all, words may also lead into a game: "Game 1: 11-15 23-19".
_FIRST_LINE_WITHOUT_TAGS = re.compile(
    rf"{_FIRST_LINE.pattern}"
    rf"|(?<![0-9])(?:{MOVE.pattern})[!?*,]*[^\S\n]+(?:[0-9]+\.\s*)?(?:{MOVE.pattern})",
    re.MULTILINE,
)


@dataclass(slots=True)
class Draft:
    """A line of play as it was written, in the file's `text[start:end]`.

    A remark is a comment, a NAG or a variation, with the count of moves that precede it.
    """

    start: int
    end: int = 0
    moves: list[str] = field(default_factory=list)
    remarks: list[tuple[int, str | int | Draft]] = field(default_factory=list)
    runs: list[tuple[int, int]] = field(default_factory=list)  # a move's index and its offset
    has_words: bool = False
    is_prose: bool = False  # a word comes before a move, so the moves may be no line of play
    result: str | None = None
    fault: Fault | None = None

    def offset_of(self, index: int, text: str) -> int:
        """Where in `text` the move with this index stands."""
        first, offset = self.runs[bisect_right(self.runs, index, key=lambda run: run[0]) - 1]
        return next(islice(MOVE.finditer(text, offset), index - first, None)).start()


def drafts(text: str, section: Section) -> Iterator[Draft]:
    """The games of a section: first the one that its tags describe, then any bare move lists."""
    is_tagged = bool(section.tags)
    offset = section.body if is_tagged else _after_title(text, section.body, section)
    while offset is not None:
        draft = _Sorter(text, offset).read(section.end)
        if is_tagged or draft.moves or draft.fault:
            yield draft
        is_tagged = False
        offset = _after_title(text, draft.end, section)


def _after_title(text: str, start: int, section: Section) -> int | None:
    """Skips the title lines above an untagged game. None if no game is left."""
    has_tags = section.tags or section.end < len(text)
    first_line = _FIRST_LINE if has_tags else _FIRST_LINE_WITHOUT_TAGS
    found = _OPENS_GAME.match(text, start, section.end) or first_line.search(
        text, start, section.end
    )
    return max(start, text.rfind("\n", start, found.start()) + 1) if found else None


class _Sorter:
    """Reads one game. After a fault it goes on, to find where the next game starts."""

    def __init__(self, text: str, start: int) -> None:
        self.text = text
        self.game = Draft(start)
        self.open_lines = [self.game]
        self.previous = ""

    def read(self, end: int) -> Draft:
        game = self.game
        game.end = end
        try:
            self._read_tokens(end)
        except Fault as past_a_limit:
            game.fault = past_a_limit
        if len(self.open_lines) > 1:
            self._fail("a round bracket is never closed", self.open_lines[1].start - 1)
        return game

    def _read_tokens(self, end: int) -> None:
        for token in TOKEN.finditer(self.text, self.game.start, end):
            kind = token.lastgroup or ""
            start = token.start(kind)
            if self._starts_another_game(kind, token):
                self.game.end = start
                return
            if token.end() - self.game.start > MAX_RECORD_CHARACTERS:
                raise Fault(f"a record may have {MAX_RECORD_CHARACTERS:,} characters", start)
            if handle := _HANDLERS.get(kind):
                handle(self, token[kind], start)
            self.previous = kind

    def _starts_another_game(self, kind: str, token: re.Match[str]) -> bool:
        if len(self.open_lines) > 1 or kind in ("filler", "result"):
            return False
        starts_line = "\n" in self.text[token.start() : token.start(kind)]
        if self.game.result:
            # Words on the result's own line still belong to the game: "1-0 White lost on time".
            if self.previous == "word" and not starts_line:
                return False
            return kind in ("moves", "number") or (starts_line and kind != "comment")
        restarts = kind == "number" and _FIRST_NUMBER.match(self.text, token.start(kind))
        return bool(restarts) and starts_line and len(self.game.moves) > 1

    def _fail(self, cause: str, offset: int) -> None:
        self.game.fault = self.game.fault or Fault(cause, offset)

    def _remark(self, remark: str | int | Draft) -> None:
        line = self.open_lines[-1]
        line.remarks.append((len(line.moves), remark))

    def _moves(self, run: str, offset: int) -> None:
        line = self.open_lines[-1]
        if self.game.result:
            self._remark(run)
            return
        line.is_prose |= line.has_words
        line.runs.append((len(line.moves), offset))
        line.moves += MOVE.findall(run)
        if len(line.moves) > MAX_PLIES:
            raise Fault(f"a game may have {MAX_PLIES:,} plies", offset)

    def _result(self, result: str, offset: int) -> None:
        if len(self.open_lines) == 1:
            self.game.result = self.game.result or standard_result(result)
        elif result != UNFINISHED:
            self._remark(result)

    def _comment(self, comment: str, offset: int) -> None:
        if not comment.endswith("}"):
            self._fail("a comment's brace is never closed", offset)
        self._remark(comment[1:-1])

    def _aside(self, aside: str, offset: int) -> None:
        self._remark(aside.removeprefix(";"))

    def _mark(self, mark: str, offset: int) -> None:
        self._remark(MARKS.get(mark.strip("()")[:2], ONLY_MOVE))

    def _nag(self, number: str, offset: int) -> None:
        self._remark(int(number))

    def _setup(self, command: str, offset: int) -> None:
        if len(self.open_lines) == 1:
            self._fail("a position cannot be set up among the moves: give it in a FEN tag", offset)
        self._word(command, offset)

    def _open(self, bracket: str, offset: int) -> None:
        if len(self.open_lines) > MAX_NESTING:
            raise Fault(f"variations may be nested {MAX_NESTING} deep", offset)
        self.open_lines.append(Draft(offset + 1))

    def _close(self, bracket: str, offset: int) -> None:
        if len(self.open_lines) > 1:
            line = self.open_lines.pop()
            line.end = offset
            self._remark(line)
        elif self.previous not in ("number", "word"):  # "1)" and "a)" label what follows
            self._fail("a round bracket is closed but never opened", offset)

    def _word(self, word: str, offset: int) -> None:
        self.open_lines[-1].has_words = True
        self._remark(word)
        # Prose is harmless, but to skip a mistyped move would be to misread the game.
        is_among_moves = len(self.open_lines) == 1 and self.previous != "word"
        if is_among_moves and not self.game.result and _MISTYPED_MOVE.match(word):
            hint = ": this looks like chess" if _CHESS_MOVE.fullmatch(word) else ""
            self._fail(f"{quoted(word)} is not a move{hint}", offset)


_HANDLERS: dict[str, Callable[[_Sorter, str, int], None]] = {
    "moves": _Sorter._moves,
    "result": _Sorter._result,
    "comment": _Sorter._comment,
    "aside": _Sorter._aside,
    "mark": _Sorter._mark,
    "nag": _Sorter._nag,
    "setup": _Sorter._setup,
    "open": _Sorter._open,
    "close": _Sorter._close,
    "word": _Sorter._word,
}
