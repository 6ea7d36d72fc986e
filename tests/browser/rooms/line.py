"""A network line between a browser and the server, which a test can silence or cut."""

import socket
from contextlib import suppress
from threading import Event, Thread


class Line:
    """Listens on loopback and passes bytes to the server's port, unless told to swallow them."""

    def __init__(self, server):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        self.swallowing = set()  # "up", "down" or both.
        self.swallowed = Event()
        self._sockets = []
        Thread(target=self._accept, args=[server.port], daemon=True).start()

    def cut(self):
        """Ends every connection. New ones work."""
        sockets, self._sockets = self._sockets, []
        for each in sockets:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)
        self.swallowing = set()

    def close(self):
        with suppress(OSError), self._listener:
            self._listener.shutdown(socket.SHUT_RDWR)
        self.cut()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(("127.0.0.1", port))
                self._sockets += [near, far]
                for route in ((near, far, "up"), (far, near, "down")):
                    Thread(target=self._pass_on, args=route, daemon=True).start()

    def _pass_on(self, source, target, direction):
        with suppress(OSError):
            while data := source.recv(65536):
                if direction not in self.swallowing:
                    target.sendall(data)
                elif len(data) > 20:  # Longer than a ping.
                    self.swallowed.set()
            if direction not in self.swallowing:
                target.shutdown(socket.SHUT_WR)
