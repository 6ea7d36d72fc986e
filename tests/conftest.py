"""Fixtures for real servers, shared by all the tests."""

import os
import signal
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from tests.support.processes import RedisServer, Server
from tests.support.programs import REDIS

# No test may build the five-piece tables, or depend on whether this machine has them.
os.environ.setdefault("KINGME_TABLE_PIECES", "4")
# A test run in the background ignores Ctrl+C, and its children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    # Playwright keeps an event loop running from its first use, and `asyncio.run` then refuses.
    items.sort(key=lambda item: "browser" in getattr(item, "fixturenames", ()))


@pytest.fixture(scope="session")
def client(tmp_path_factory):
    """An HTTP and socket client of the application, run inside this process."""
    from fastapi.testclient import TestClient

    from kingme.server.app import create_app
    from kingme.server.settings import Settings

    app = create_app(Settings(data_dir=tmp_path_factory.mktemp("data"), rate_scale=1000))
    with TestClient(app, base_url="http://localhost") as client:
        yield client


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test that leaves it running. Its rate limits are out of reach."""
    with Server(tmp_path_factory.mktemp("server"), "--rate-scale", 1000) as server:
        yield server
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def start_server(tmp_path_factory):
    """Starts a server of the test's own: `start_server("--store", url, KINGME_METRICS="1")`."""
    with ExitStack() as servers:
        yield lambda *flags, **variables: servers.enter_context(
            Server(tmp_path_factory.mktemp("server"), *flags, **variables)
        )


@pytest.fixture
def redis_server(tmp_path_factory):
    """An empty Redis of the test's own."""
    with RedisServer(tmp_path_factory.mktemp("redis"), REDIS.require()) as redis_server:
        yield redis_server
