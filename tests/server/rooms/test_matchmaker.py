import asyncio
from contextlib import aclosing, asynccontextmanager

from kingme.rooms.errors import CrowdedError
from kingme.rooms.queue import MOST_WAITING
from kingme.rooms.store import open_store
from kingme.server.rooms.hub import Hub
from kingme.server.rooms.matchmaker import Matchmaker


@asynccontextmanager
async def hub_in(folder):
    async with aclosing(Hub(await open_store(f"sqlite:///{folder}/rooms.db"))) as hub:
        yield hub


async def ask_at_once(matchmakers, tokens):
    """Each token's room, None or refusal. The tokens are dealt among the matchmakers."""
    asked = (
        matchmakers[number % len(matchmakers)].ask(token, token, 1000)
        for number, token in enumerate(tokens)
    )
    answers = await asyncio.gather(*asked, return_exceptions=True)
    return {
        token: answer if isinstance(answer, Exception) else answer.room_of(token)
        for token, answer in zip(tokens, answers, strict=True)
    }


def test_a_crush_shares_one_write_and_only_those_past_the_limit_are_refused(tmp_path):
    async def crush():
        async with hub_in(tmp_path) as hub, aclosing(Matchmaker(hub)) as matchmaker:
            answers = await ask_at_once([matchmaker], list(map(str, range(MOST_WAITING + 3))))
            return list(answers.values()), await hub.store.load_queue()

    answers, stored = asyncio.run(crush())
    assert answers[:MOST_WAITING] == [None] * MOST_WAITING
    assert [type(each) for each in answers[MOST_WAITING:]] == [CrowdedError] * 3
    assert (stored.version, len(stored.seekers)) == (1, MOST_WAITING)


def test_a_crush_on_two_servers_is_seated_in_pairs_within_four_rounds(tmp_path):
    tokens = list(map(str, range(200)))

    async def crush():
        async with (
            hub_in(tmp_path) as hub,
            aclosing(Matchmaker(hub)) as one,
            aclosing(Matchmaker(hub)) as two,
        ):
            for _ in range(4):
                codes = await ask_at_once([one, two], tokens)
            return {token: await hub.store.load(code) for token, code in codes.items()}

    rooms = asyncio.run(crush())
    assert all(room.seat_held_by(token) for token, room in rooms.items())
    assert len({room.code for room in rooms.values()}) == len(tokens) // 2
