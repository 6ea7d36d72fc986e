"""Short ways to read a source that holds one record."""

from kingme import pdn


def only(source):
    (record,) = pdn.parse(source)
    assert isinstance(record, pdn.Record), record
    return record


def error_of(source):
    (error,) = pdn.parse(source)
    assert isinstance(error, pdn.PdnError)
    return error


def moves(line):
    return [str(move) for move in line.moves]
