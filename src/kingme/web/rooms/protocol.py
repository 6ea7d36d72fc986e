"""The socket protocol that the server runs: uvicorn's own, less its patience with slow readers."""

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class SocketProtocol(WebSocketsSansIOProtocol):
    """Drops a reader that has stalled, so that sending to a socket never waits.

    A polite close would hold the connection and its unsent bytes for as long as the reader cares
    to leave them unread. Nothing is lost by aborting: a page that reconnects gets the whole state.
    """

    def pause_writing(self) -> None:
        self.transport.abort()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()
