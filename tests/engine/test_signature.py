"""The node counts of a few fixed searches. A tidy-up must keep them; a change of search or
weights sets them anew, in the commit that says what it gained."""

import pytest

from kingme import Board, Engine, Tablebase
from kingme.engine import Settings

SIGNATURE = [
    (None, 8, "11-15", 23900),
    ("B:W17,18,21,29,32:B1,3,5,6,9,10", 8, "10-14", 22117),
    ("B:WK5,K10,K11,12:BK1,K2,3", 8, "2-6", 16796),
    (None, 6, "4-7", 6229),
]


@pytest.mark.parametrize(("fen", "size", "move", "nodes"), SIGNATURE)
def test_the_search_keeps_its_signature(fen, size, move, nodes):
    Tablebase()
    found = Engine(settings=Settings(table_pieces=4)).search(Board(fen, size=size), depth=14)
    assert (str(found.move), found.nodes) == (move, nodes)
