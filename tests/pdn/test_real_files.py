"""Other people's files, which are not part of the project."""

import csv
from pathlib import Path

import pytest

from kingme import pdn

FOLDER = Path(__file__).parents[3] / "shared" / "pdn"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="../shared/pdn is absent")


def reading(item):
    if isinstance(item, pdn.PdnError):
        return ("", "error")
    return (str(len(item.moves)), item.board.fen())


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.pdn")), ids=lambda path: path.name)
def test_every_record_reads_as_expected_and_survives_writing(path):
    with (FOLDER / "expected.tsv").open() as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["file"] == path.name]
    found = list(pdn.read(path))
    assert [reading(item) for item in found] == [
        (row["plies"], row["final_fen"] if row["plies"] else "error") for row in rows
    ]
    for record in (item for item in found if isinstance(item, pdn.Record)):
        (again,) = pdn.parse(pdn.format_record(record))
        assert (again.moves, again.notes) == (record.moves, record.notes)
        assert again.comment == record.comment
