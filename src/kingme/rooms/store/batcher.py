"""Group commit: requests that arrive together share one trip to the disk or the network."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Request = TypeVar("Request")
Answer = TypeVar("Answer")

# A commit costs as much as a dozen moves, so a busy server rests between commits to gather more.
# A quiet one commits at once.
REST_SECONDS = 0.005


class Batcher(Generic[Request, Answer]):
    """Hands requests to `commit` in batches. It gives each an answer, or an error to raise."""

    def __init__(
        self,
        commit: Callable[[Sequence[Request]], Awaitable[Sequence[Answer | Exception]]],
        rest_seconds: float = REST_SECONDS,
    ) -> None:
        self._commit = commit
        self._rest_seconds = rest_seconds
        self._waiting: list[tuple[Request, asyncio.Future[Answer]]] = []
        self._writer: asyncio.Task[None] | None = None

    def submit(self, request: Request) -> Awaitable[Answer]:
        answered = asyncio.get_running_loop().create_future()
        self._waiting.append((request, answered))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_until_idle())
        return answered

    async def drain(self) -> None:
        if self._writer is not None:
            await self._writer

    async def _write_until_idle(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._write(batch)
            await asyncio.sleep(self._rest_seconds)

    async def _write(self, batch: list[tuple[Request, asyncio.Future[Answer]]]) -> None:
        try:
            answers = await self._commit([request for request, _ in batch])
        except Exception as error:  # Whatever went wrong, nobody may be left waiting.
            answers = [error] * len(batch)
        for (_, answered), answer in zip(batch, answers, strict=True):
            if answered.cancelled():
                continue
            if isinstance(answer, Exception):
                answered.set_exception(answer)
            else:
                answered.set_result(answer)
