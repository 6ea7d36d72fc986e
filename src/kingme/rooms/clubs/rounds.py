"""An event from its first round to its end, and on to the next event."""

from dataclasses import replace

from kingme.rooms.clubs import arena, round_robin, swiss
from kingme.rooms.clubs.actions import EndRound, NewEvent, SetTerms, StartRound
from kingme.rooms.clubs.club import Club, Context, PastEvent
from kingme.rooms.clubs.event import VOID, Bye, Event, Fixture
from kingme.rooms.clubs.limits import MOST_GAMES, MOST_PAST_EVENTS
from kingme.rooms.clubs.pairing import Pairs
from kingme.rooms.clubs.results import decide, mark_absent
from kingme.rooms.clubs.standings import running_tallies
from kingme.rooms.codes import new_code
from kingme.rooms.errors import RefusedError
from kingme.rooms.lobby import draw_ballot

_FORMATS = {"round_robin": round_robin.pair, "swiss": swiss.pair, "arena": arena.pair}


def start_round(club: Club, action: StartRound, context: Context) -> Club:
    event = club.event
    if event.is_finished:
        raise RefusedError("This event is over. Begin a new one to play again.")
    if event.phase == "playing":
        is_arena = event.terms.format == "arena"
        raise RefusedError("The arena is running." if is_arena else "This round is not over yet.")
    club = mark_absent(club, action.without)
    players = club.ids_with("in")
    if len(players) < 2:
        raise RefusedError("It takes at least two players to start.")
    pairs = _next_pairs(event, players, context)
    if not pairs:
        raise RefusedError("These players cannot be paired again without a repeat. End the event.")
    event = replace(event, round=event.round + 1, date=event.date or context.today)
    event = _with_pairs(event, pairs, context)
    if event.terms.format == "arena":
        return replace(club, event=replace(event, ends_at=context.now + 60 * event.terms.minutes))
    byes = (Bye(event.round, player) for player in players if player not in event.in_play)
    return replace(club, event=replace(event, byes=(*event.byes, *byes)))


def end_round(club: Club, action: EndRound, context: Context) -> Club:
    if club.event.round == 0:
        raise RefusedError("This event has not started yet.")
    for game in club.event.open_games:
        if game.result is None:
            club = decide(club, game, VOID, "organiser", context)
    return _finished(club) if action.type == "finish" else club


def set_terms(club: Club, action: SetTerms, _: Context) -> Club:
    if club.event.round > 0:
        raise RefusedError("The event has started, so its terms are fixed.")
    return replace(club, event=replace(club.event, terms=action.terms))


def new_event(club: Club, _: NewEvent, __: Context) -> Club:
    event = club.event
    if not event.is_finished or event.open_games:
        raise RefusedError("End this event before the next one.")
    tallies = running_tallies(club)
    past = (*club.past, PastEvent(event.number, event.date, event.terms.format, club.version))
    return replace(
        club,
        event=Event(event.terms, event.number + 1),
        members=tuple(replace(each, status="in", past=tallies[each.id]) for each in club.roll),
        past=past[-MOST_PAST_EVENTS:],
    )


def keep_arena_going(club: Club, context: Context) -> Club:
    """Pairs those who are free and here. Once time is up, the last game ends the event."""
    event = club.event
    if event.ends_at is None or event.is_finished:
        return club
    if event.is_time_up(context.now) or _is_full(event, len(club.roll)):
        return club if event.in_play else _finished(club)
    free = [
        each for each in club.ids_with("in") if each in context.here and each not in event.in_play
    ]
    pairs = _next_pairs(event, free, context) if len(free) >= 2 else []
    return replace(club, event=_with_pairs(event, pairs, context)) if pairs else club


def finish_if_played_out(club: Club, context: Context) -> Club:
    """For the moment that a round ends: there may be no round to follow it."""
    event, players = club.event, club.ids_with("in")
    is_last = event.terms.format == "swiss" and event.round == event.terms.rounds
    if is_last or _is_full(event, len(players)):
        return _finished(club)
    # With fewer than two, it is likelier that the network has failed than that the event is done.
    if len(players) >= 2 and not _next_pairs(event, players, context):
        return _finished(club)
    return club


def _next_pairs(event: Event, players: list[int], context: Context) -> Pairs:
    return _FORMATS[event.terms.format](event, players, context)


def _with_pairs(event: Event, pairs: Pairs, context: Context) -> Event:
    return event.with_games(
        Fixture(
            number,
            event.round,
            black,
            white,
            new_code(context.chance),
            draw_ballot(context.chance).number if event.terms.ballots else None,
        )
        for number, (black, white) in enumerate(pairs, len(event.games) + 1)
    )


def _is_full(event: Event, players: int) -> bool:
    return len(event.games) + players // 2 * event.terms.games_a_pairing > MOST_GAMES


def _finished(club: Club) -> Club:
    return replace(club, event=replace(club.event, is_finished=True))
