"""Running the application under uvicorn, in one process or several."""

import errno
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryDirectory

import uvicorn
from uvicorn.supervisors import Multiprocess

from kingme.server.protocol import HttpProtocol
from kingme.server.settings import Settings
from kingme.solo.limits import MAX_REQUEST_BYTES

# Long enough for every search under way to be answered.
GRACE_SECONDS = 4
# Longer than a player's usual think, so that a move does not wait for a new connection.
KEEP_ALIVE_SECONDS = 75
WORKER_START_SECONDS = 60
# macOS refuses its own "unlimited" hard limit, so a number is needed.
WANTED_FILES = 65_536

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}


class ListenError(OSError):
    """The address cannot be used. The message says why, and what to do."""


def listen(settings: Settings) -> socket.socket:
    host, port = settings.host, settings.port
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ListenError(
                f"Port {port} is already in use, perhaps by another KingMe. "
                f"Stop that program, or choose another port: kingme serve --port {port + 1}"
            ) from error
        cause = str(error.strerror).partition(" (while")[0]
        raise ListenError(f"Cannot listen on {host}, port {port}: {cause}.") from error
    # Accepted sockets inherit this. Without it a move can wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(settings: Settings, listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serves until a signal says stop, and calls `on_ready` once a game can be played."""
    _allow_many_sockets()
    os.environ.update(settings.as_environment())
    config = _config(settings)
    if settings.workers == 1:
        with suppress(KeyboardInterrupt):
            _Server(config, on_ready).run([listener])
        return
    with TemporaryDirectory(prefix="kingme-metrics-") as folder:
        if settings.metrics:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        workers = _Workers(config, listener, on_ready)
        workers.run()
    if not workers.started:
        sys.exit(1)


def _config(settings: Settings) -> uvicorn.Config:
    # Imported late, since it loads the kernels, and `listen` is used before they are compiled.
    from kingme.server.rooms.protocol import SocketProtocol

    return uvicorn.Config(
        "kingme.server.app:create_app",
        factory=True,
        lifespan="on",
        workers=settings.workers,
        # Addresses of pages hold room codes, so requests are not logged.
        access_log=False,
        log_config=LOGGING,
        log_level="warning",
        server_header=False,
        proxy_headers=bool(settings.trusted_proxy),
        forwarded_allow_ips=settings.trusted_proxy,
        http=HttpProtocol,
        ws=SocketProtocol,
        ws_max_size=MAX_REQUEST_BYTES,
        # A compressor for each socket costs more memory than all the rest of a room.
        ws_per_message_deflate=False,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=GRACE_SECONDS,
        timeout_worker_healthcheck=WORKER_START_SECONDS,
    )


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_ready: Callable[[], None]) -> None:
        super().__init__(config)
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()


class _Workers(Multiprocess):
    def __init__(
        self, config: uvicorn.Config, listener: socket.socket, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(config, [listener])
        self._on_ready = on_ready
        self.started = False

    def init_processes(self) -> None:
        super().init_processes()
        self.started = all(
            worker.wait_until_ready(WORKER_START_SECONDS, self.should_exit)
            for worker in self.processes
        )
        if self.started:
            self._on_ready()


def _allow_many_sockets() -> None:
    """Shells often allow only 256 or 1,024 open files, and each player holds one."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = WANTED_FILES if most == resource.RLIM_INFINITY else most
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
