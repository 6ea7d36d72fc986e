"""The node counts of a few fixed searches. A tidy-up must keep them; a change of search or
weights sets them anew, in the commit that says what it gained."""

import pytest

from kingme import Board, Engine, Tablebase
from kingme.engine import Settings

SIGNATURE = [
    (None, 8, "11-15", 17201),
    ("B:W17,18,21,29,32:B1,3,5,6,9,10", 8, "10-14", 17435),
    ("B:WK5,K10,K11,12:BK1,K2,3", 8, "2-6", 14363),
    (None, 6, "4-7", 5563),
]


@pytest.mark.parametrize(("fen", "size", "move", "nodes"), SIGNATURE)
def test_the_search_keeps_its_signature(fen, size, move, nodes):
    Tablebase()
    found = Engine(settings=Settings(table_pieces=4)).search(Board(fen, size=size), depth=14)
    assert (str(found.move), found.nodes) == (move, nodes)
