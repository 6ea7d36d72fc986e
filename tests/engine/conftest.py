import pytest

from kingme import Tablebase


@pytest.fixture(scope="session", autouse=True)
def tables():
    return Tablebase()
