"""Find an opponent: the page and the routes of the queue, on a server whose host allows it."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from pydantic import BaseModel, Field

from kingme.rooms.codes import Token, hash_token
from kingme.rooms.queue import Matching
from kingme.server import limits
from kingme.server.pages import render
from kingme.server.rooms.access import http_refusals
from kingme.server.rooms.matchmaker import Matchmaker
from kingme.server.rooms.views import Json

ASKING = limits.Rate("find", 240, 12_000, 1, "That is a lot of looking. Try again in a minute.")


class Leaving(BaseModel):
    token: Token


class Asking(Leaving):
    rating: Annotated[int, Field(ge=0, le=10_000)] = 1000


async def _matchmaker(request: Request) -> Matchmaker:
    if not request.app.state.settings.find_opponent:
        raise HTTPException(404, "This server's host has not turned on Find an opponent.")
    await limits.spend(request, ASKING)
    matchmaker: Matchmaker = request.app.state.matchmaker
    return matchmaker


Allowed = Annotated[Matchmaker, Depends(_matchmaker)]

router = APIRouter()


@router.get("/find")
async def find_page(request: Request, _: Allowed) -> Response:
    return render(request, "find/page.html")


@router.get("/api/find")
async def count_waiting(request: Request, matchmaker: Allowed) -> Json:
    with http_refusals(request):
        return {"waiting": (await matchmaker.read()).count_waiting()}


@router.post("/api/find")
async def ask(request: Request, body: Asking, matchmaker: Allowed) -> Json:
    token_hash, device = hash_token(body.token), limits.Client.of(request).device
    with http_refusals(request):
        after = await matchmaker.ask(token_hash, hash_token(device or body.token), body.rating)
    return _seeker_view(after, token_hash)


@router.post("/api/find/leave")
async def leave(request: Request, body: Leaving, matchmaker: Allowed) -> Json:
    token_hash = hash_token(body.token)
    with http_refusals(request):
        after = await matchmaker.leave(token_hash)
    return _seeker_view(after, token_hash)


def _seeker_view(everyone: Matching, token_hash: str) -> Json:
    return {"room": everyone.room_of(token_hash), "waiting": everyone.count_waiting(token_hash)}
