"""Playing online, in rooms and clubs: the pages, the HTTP routes and the socket."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from fastapi import APIRouter, FastAPI

from kingme.rooms.store import StoreError, open_store
from kingme.server.errors import StartError
from kingme.server.rooms import api, find, pages, socket
from kingme.server.rooms.clubs import api as clubs_api
from kingme.server.rooms.clubs import pages as clubs_pages
from kingme.server.rooms.clubs import socket as clubs_socket
from kingme.server.rooms.clubs.hub import ClubHub
from kingme.server.rooms.hub import Hub
from kingme.server.rooms.matchmaker import Matchmaker


@asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    try:
        store = await open_store(app.state.settings.store)
    except StoreError as error:
        raise StartError(str(error)) from error
    async with aclosing(Hub(store)) as app.state.rooms:
        app.state.clubs = ClubHub(app.state.rooms)
        async with aclosing(Matchmaker(app.state.rooms)) as app.state.matchmaker:
            yield


router = APIRouter(lifespan=lifespan)
for part in (socket, api, pages, clubs_socket, clubs_api, clubs_pages, find):
    router.include_router(part.router)
