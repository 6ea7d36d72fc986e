"""The API for reviewing a game, and for judging another try at a move."""

from collections.abc import AsyncGenerator
from functools import partial
from itertools import islice
from typing import Literal

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import JSONResponse, StreamingResponse

from kingme.coach import Judgement, Review, judge
from kingme.coach.reviews import turns_backwards
from kingme.coach.views import judgement_view, summary_view
from kingme.rules import Board, Move, MoveError
from kingme.web.coach.streams import stream
from kingme.web.games import Game, Json, MoveText, move_view
from kingme.web.pool import Turn
from kingme.web.thinking import queue, think

# The coach limits its searches by nodes. This only tells the pool what to expect.
JOB_SECONDS = 0.5
# Few enough to lose little when a live game interrupts, and enough that the longest game stays
# inside the rate of searches.
MOVES_IN_A_JOB = 4

Result = Literal["1-0", "0-1", "1/2-1/2", "*"]

router = APIRouter(prefix="/api")


class ReviewRequest(Game):
    result: Result = "*"


class Attempt(Game):
    move: MoveText


def _judge(board: Board, move: Move, turn: Turn) -> Judgement:
    return judge(board, move, turn.engine, stop=turn.stop)


def _judge_all(batch: list[tuple[int, Board, Move]], turn: Turn) -> list[Judgement]:
    return [_judge(board, move, turn) for _, board, move in batch]


@router.post("/review")
async def review(request: Request, game: ReviewRequest) -> StreamingResponse:
    return await stream(_review(request, game.replay(play_on=True), game.result))


async def _review(request: Request, game: Board, result: str) -> AsyncGenerator[Json]:
    judgements: list[Judgement] = []
    turns = turns_backwards(game)
    while batch := list(islice(turns, MOVES_IN_A_JOB)):
        found = await queue(request, partial(_judge_all, batch), JOB_SECONDS, background=True)
        for (index, _, _), judgement in zip(batch, found, strict=True):
            yield {"type": "move", "index": index} | judgement_view(judgement, move_view)
        judgements += found
    yield {"type": "done"} | summary_view(Review(judgements[::-1], result))


@router.post("/judge")
async def judge_attempt(request: Request, attempt: Attempt) -> JSONResponse:
    board = attempt.replay(play_on=True)
    try:
        move = board.parse_move(attempt.move)
    except MoveError as error:
        raise HTTPException(422, str(error)) from error
    judgement = await think(request, partial(_judge, board, move), JOB_SECONDS, background=True)
    return JSONResponse(judgement_view(judgement, move_view))
