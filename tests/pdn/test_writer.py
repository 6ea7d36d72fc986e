import io

import pytest

from kingme import pdn
from kingme.rules import Board


def reread(record):
    (again,) = pdn.parse(pdn.format_record(record))
    return again


def test_a_board_and_tags_make_a_record():
    board = Board()
    for move in ("11-15", "22-18", "15x22"):
        board.push(move)
    assert pdn.format_record(pdn.Record(board, {"Black": "Ann"})) == (
        '[Black "Ann"]\n[Result "*"]\n[GameType "21"]\n\n1. 11-15 22-18 2. 15x22 *\n'
    )


def test_the_quick_board_has_its_own_game_type_and_a_fen():
    record = pdn.Record(Board(size=6))
    text = pdn.format_record(record)
    assert '[GameType "21,B,6,6,N1,0"]\n[FEN "B:W13,14,15,16,17,18:B1,2,3,4,5,6"]' in text
    assert reread(record).board.size == 6


def test_a_jump_is_written_whole_and_the_result_comes_from_the_board():
    board = Board("W:W18:B6,14")
    board.push("18x2")
    text = pdn.format_record(pdn.Record(board))
    assert text.startswith('[Result "0-1"]')
    assert text.endswith("1... 18x9x2 *\n")


def test_annotations_survive_writing():
    movetext = "{start} 1. 11-15!? $14 {a} (1. 9-13 22-18 (1... 21-17 {b})) 1... 22-18"
    (record,) = pdn.parse(f'[Event "x"]\n[Odd_Tag "y"]\n{movetext} 1/2-1/2')
    again = reread(record)
    assert pdn.format_record(record).endswith(f"\n\n{movetext} *\n")
    assert pdn.format_movetext(record) == movetext
    assert (again.notes, again.comment) == (record.notes, record.comment)
    assert again.tags.items() >= record.tags.items()


def test_the_event_comes_first():
    record = pdn.Record(Board(), {"Annotator": "Ann", "Event": "Open"})
    assert pdn.format_record(record).startswith('[Event "Open"]')


def test_a_result_in_words_is_kept():
    record = pdn.Record(Board(), {"Result": "Adjourned"})
    assert reread(record).tags["Result"] == "Adjourned"


@pytest.mark.parametrize("name", ['a"] [Result "1-0', "C:\\", "“Zoë” {x} مريم", '\\"'])
def test_names_stay_text(name):
    again = reread(pdn.Record(Board(), {"Black": name}))
    assert (again.black, again.result) == (name, "*")


def test_neither_a_name_nor_a_comment_can_break_out():
    record = pdn.Record(Board(), {"Black": 'a\n[FEN "x"]'}, comment='} 11-15\n[Event "y"] {')
    again = reread(record)
    assert (again.black, again.moves) == ('a [FEN "x"]', [])


def test_a_comment_cannot_steer_a_terminal():
    assert "\x1b" not in pdn.format_record(pdn.Record(Board(), comment="\x1b[2J"))


def test_a_bad_tag_name_is_refused():
    with pytest.raises(ValueError, match="tag's name"):
        pdn.format_record(pdn.Record(Board(), {"a b": ""}))


def test_several_records_go_to_one_file():
    file = io.StringIO()
    pdn.write([pdn.Record(Board(), {"Round": str(n)}) for n in (1, 2)], file)
    assert [record.tags["Round"] for record in pdn.parse(file.getvalue())] == ["1", "2"]
