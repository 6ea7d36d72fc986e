import pytest
from typer.testing import CliRunner

from kingme import pdn
from kingme.cli import app
from tests.support.positions import FIRST_POSITION


def run(*arguments, **variables):
    return CliRunner().invoke(app, list(map(str, arguments)), env=variables)


def test_analyse_shows_each_depth_and_the_best_move():
    output = run("analyse", "B:W21-32:B1-12", "--depth", 3, "--lines", 2).output
    assert [line[:7] for line in output.splitlines() if "nodes" in line] == [
        "depth 1",
        "depth 2",
        "depth 3",
    ]
    assert "Best move: " in output


def test_analyse_gives_the_verdict_of_the_tables():
    assert "a win for White" in run("analyse", FIRST_POSITION).output


def test_a_match_reports_its_score_and_writes_its_games(tmp_path):
    output = run(
        "match", "engine", "random", "--games", 4, "--nodes", 2000, "--pdn", tmp_path / "a.pdn"
    ).output
    assert "+4 =0 -0" in output
    games = [(record.tags["Black"], record.result) for record in pdn.read(tmp_path / "a.pdn")]
    assert games == [("engine", "1-0"), ("random", "0-1")] * 2


def test_tablebase_build_fills_the_cache(tmp_path):
    result = run("tablebase", "build", "--pieces", 2, KINGME_CACHE_DIR=str(tmp_path))
    assert (result.exit_code, len(list(tmp_path.glob("tables-*/*.table")))) == (0, 8)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["analyse", "B:W40:B1"], "off the board"),
        (["analyse", "B:W21:B1", "--size", 7], "8 or 6"),
        (["match", "fox", "cat", "--pdn", "no/such/folder.pdn"], "folder.pdn: No such file"),
        (["match", "fox", "wolf"], "not a file"),
        (["match", "fox", "cat", "--size", 6, "--openings", "ballots"], "8x8"),
    ],
)
def test_bad_input_ends_with_its_cause(arguments, cause):
    result = run(*arguments)
    assert (result.exit_code, cause in result.output) == (2, True)
