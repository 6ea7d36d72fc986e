from contextlib import closing

import pytest

from tests.browser.rooms.friends import Friend
from tests.browser.rooms.line import Line


@pytest.fixture
def host(page):
    return Friend(page)


@pytest.fixture
def guest(phone):
    return Friend(phone)


@pytest.fixture
def line(server):
    with closing(Line(server)) as line:
        yield line
