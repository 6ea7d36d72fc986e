import os
import socket
import sys
from contextlib import contextmanager

import httpx
import psutil
import pytest
from typer.testing import CliRunner

from kingme.cli import app, progress, serve
from kingme.server import addresses
from kingme.server.settings import Settings
from tests.server.rooms.players import Client, play, post
from tests.support.processes import free_port, wait_until


def refusal(*arguments, **variables):
    result = CliRunner().invoke(app, arguments, env=variables)
    assert result.exit_code == 2
    return result.output


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield str(listener.getsockname()[1])


def test_a_taken_port_is_said_plainly(taken_port):
    assert f"Port {taken_port} is already in use" in refusal("serve", "--port", taken_port)


def test_with_no_command_it_serves(taken_port):
    assert "already in use" in refusal(KINGME_PORT=taken_port)
    assert "already in use" in refusal("--port", taken_port)


@pytest.mark.parametrize(
    ("flags", "variables", "cause"),
    [
        (["--workers", "2"], {}, "--workers 2 needs --store redis://"),
        (["--store", "postgres://db"], {}, "--store: expected sqlite:///FILE or redis://"),
        (["--trusted-proxy", "nginx"], {}, "--trusted-proxy: 'nginx'"),
        (["--store", "redis://127.0.0.1:port"], {}, "--store: expected redis://HOST:PORT"),
        (["--store", "redis://127.0.0.1:1?colour=red"], {}, "only options that redis-py knows"),
        (["--store", "sqlite:///."], {}, "--store: expected sqlite:///FILE"),
        (["--host", ""], {}, "--host: "),
        (["--public-url", "example.org"], {}, "--public-url: expected an address that starts"),
        ([], {"KINGME_PORT": "eighty"}, "KINGME_PORT: "),
    ],
)
def test_a_bad_setting_is_named(flags, variables, cause):
    assert cause in refusal("serve", *flags, **variables)


def test_a_store_that_cannot_be_opened_is_said_plainly(start_server):
    with pytest.raises(RuntimeError, match="Redis") as failure:
        start_server("--store", f"redis://127.0.0.1:{free_port()}")
    assert "Traceback" not in str(failure.value)


def test_a_server_for_the_home_network_shows_its_address_and_a_qr_code(monkeypatch, capsys):
    monkeypatch.setattr(addresses, "home_network_host", lambda: "192.168.1.20")
    monkeypatch.setattr(addresses, "lasting_address", lambda _: addresses.Address("http://den.lan"))
    serve._tell_how_to_join(Settings(host="0.0.0.0", browser=False))
    output = capsys.readouterr().out
    assert "On this Wi-Fi, open http://den.lan" in output
    assert "use http://192.168.1.20:8000" in output
    assert "█" in output


def test_a_slow_start_shows_progress_and_does_not_claim_to_be_the_first(monkeypatch, capsys):
    monkeypatch.setattr(progress, "SLOW_START_SECONDS", 0)
    with progress.preparing_engine(err=False):
        said = wait_until(lambda: capsys.readouterr().out)
    assert said.startswith("Preparing the engine. This takes longest the first time")


def test_a_server_opens_the_browser_measures_itself_and_stops_cleanly(start_server, tmp_path):
    opened = tmp_path / "opened"
    browser = tmp_path / "browser.py"
    browser.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])")
    server = start_server("--metrics", "--browser", BROWSER=f'"{sys.executable}" "{browser}" %s')
    assert wait_until(lambda: opened.exists() and opened.read_text()) == server.url

    httpx.post(f"{server.url}/api/reply", json={"opponent": "easy"}).raise_for_status()
    httpx.get(f"{server.url}/r/SECRET")
    metrics = httpx.get(f"{server.url}/metrics").text
    assert 'kingme_request_seconds_count{route="/api/reply",status="200"} 1.0' in metrics

    server.stop()
    assert "SECRET" not in metrics + server.log
    assert "Traceback" not in server.log


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in " ".join(child.cmdline())]


@contextmanager
def paused(process):
    process.suspend()
    wait_until(lambda: process.status() == psutil.STATUS_STOPPED)
    yield
    process.resume()


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without telling it")
def test_several_workers_share_their_rooms_on_redis_and_add_up_their_metrics(
    start_server, redis_server
):
    server = start_server("--store", redis_server.url, "--workers", 2, "--metrics")
    wait_until(lambda: "KingMe is ready" in server.log, 120)
    for _ in range(8):
        httpx.post(f"{server.url}/api/position", json={}).raise_for_status()
    metrics = httpx.get(f"{server.url}/metrics").text
    assert 'kingme_request_seconds_count{route="/api/position",status="200"} 8.0' in metrics

    # The system chooses the worker for each connection. Pausing one leaves it no choice.
    one, other = workers_of(server)
    room = post(server, "", name="Ann", size=6).json()
    token = post(server, f"/{room['code']}/join", name="Ben").json()["token"]
    with paused(other):
        host = Client(server, room["code"], room["token"])
    with paused(one):
        guest = Client(server, room["code"], token)
    host.send("start", black="host")
    for player in (host, guest):
        player.until(game=1, online={"host": True, "guest": True})
    play(host, guest)
    assert host.state["result"] == guest.state["result"] is not None
    guest.close()
    host.until(online={"host": True, "guest": False})
    host.close()

    server.stop()
    assert server.process.returncode == 0
    assert "Traceback" not in server.log
