"""The command as a shell runs it: through pipes, and under Ctrl+C."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

import kingme
from tests.support.processes import wait_until

START = "B:W21-32:B1-12"
PATIENCE = 120


def launch(*arguments, stdout=PIPE, **variables):
    command = [sys.executable, "-m", "kingme", *map(str, arguments)]
    variables = os.environ | {"PYTHONUNBUFFERED": ""} | variables
    return subprocess.Popen(command, stdout=stdout, stderr=PIPE, env=variables, encoding="utf-8")


def test_the_version_is_shown():
    assert launch("--version").communicate(timeout=PATIENCE)[0] == f"kingme {kingme.__version__}\n"


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe as a bad argument")
@pytest.mark.parametrize("command", ["analyse", "check"])
def test_a_reader_that_leaves_early_is_no_error(command, tmp_path):
    game = tmp_path / "game.pdn"
    game.write_text("1. 11-15 *")
    with launch(command, {"analyse": START, "check": game}[command]) as process:
        if command == "analyse":
            next(line for line in process.stdout if line.startswith("depth"))
        process.stdout.close()
        assert "pipe" not in process.stderr.read().lower()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has an ever-full file")
def test_a_full_disk_is_said_plainly(tmp_path):
    with Path("/dev/full").open("w") as full:
        process = launch("ratings", "--data-dir", tmp_path, stdout=full)
        errors = process.communicate(timeout=PATIENCE)[1]
    assert errors.startswith("error: ")
    assert "Traceback" not in errors


def test_a_name_is_printed_whatever_the_systems_encoding(tmp_path):
    game = tmp_path / "game.pdn"
    game.write_text('[Black "李"] 1. 11-15 *', encoding="utf-8")
    process = launch("review", game, "--effort", 0.01, PYTHONIOENCODING="cp1252")
    assert "李" in process.communicate(timeout=PATIENCE)[0]


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl+C only to a whole console")
def test_an_interrupted_analysis_gives_its_best_move_so_far():
    with launch("analyse", START, "--seconds", 10 * PATIENCE) as process:
        next(line for line in process.stdout if line.startswith("depth 5"))
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=PATIENCE)
    assert "Best move: " in output
    assert (process.returncode, "Traceback" in errors) == (0, False)


@pytest.mark.skipif(os.name == "nt", reason="Windows sends Ctrl+C only to a whole console")
def test_a_first_start_can_be_interrupted_while_it_compiles(tmp_path):
    with launch("tablebase", "build", KINGME_CACHE_DIR=str(tmp_path)) as process:
        wait_until(lambda: any(tmp_path.iterdir()), PATIENCE)
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, "Traceback" in errors) == (-signal.SIGINT, False)
