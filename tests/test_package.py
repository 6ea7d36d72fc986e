import subprocess
import sys

import pytest

import kingme


def output_of(script):
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_a_star_import_brings_the_public_names():
    names = {}
    exec("from kingme import *", names)
    assert {"Board", "Engine", "FenError", "Tablebase", "opponent", "perft"} <= set(names)
    assert set(dir(kingme)) == set(names) - {"__builtins__"}


def test_a_misspelt_name_is_refused():
    with pytest.raises(AttributeError, match="Bored"):
        kingme.Bored  # noqa: B018


def test_a_documented_package_needs_no_import_of_its_own():
    assert output_of("import kingme; print(kingme.pdn.read.__name__)") == ["read"]


def test_the_command_starts_without_the_compiler_or_the_server():
    loaded = output_of("import sys, kingme.cli; print(*sys.modules)")
    assert {"numba", "fastapi", "redis"}.isdisjoint(loaded)
