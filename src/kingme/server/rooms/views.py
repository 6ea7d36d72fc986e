"""A room as pages are told it. No view holds a token, or the hash of one."""

from functools import cache
from typing import Any, cast

import msgspec

from kingme.rooms.absence import seconds_until_claim, seconds_until_forfeit
from kingme.rooms.game import Game
from kingme.rooms.options import Seat
from kingme.rooms.room import Presence, Room
from kingme.rules import Board, Colour, Move
from kingme.rules.starts import opening_name
from kingme.solo.games import STANDARD_START, move_view, outcome_view, position_view

Json = dict[str, Any]

as_json = msgspec.json.Encoder().encode


def state_view(room: Room, presence: Presence, now: float) -> Json:
    game = room.game
    outcome = game.outcome if game else None
    return {
        "type": "state",
        "version": room.version,
        "phase": room.phase,
        "game": room.line,
        "round": room.round,
        "moves": game.moves if game else (),
        "result": room.result,
        "outcome": outcome_view(outcome),
        "online": {"host": presence.host > 0, "guest": presence.guest > 0},
        "names": {"host": room.host.name, "guest": room.guest.name if room.guest else None},
        "watchers": presence.watchers,
        "watching": room.watching,
        "options": room.options,
        "score": room.score,
        "offer": room.offer,
        "withdrawn": room.withdrawn,
        "claim_in": seconds_until_claim(room, now),
        "forfeit_in": seconds_until_forfeit(room, now),
        "ruling": room.club and room.club.ruling,
        "black": game.black if game else None,
        "clock": _clock_view(game, now) if game else None,
        "clock_running": room.deadline is not None,
        "position": _position_view(game) if game else None,
    }


def history_view(room: Room) -> Json:
    """What each move took and crowned. A page needs this once, then adds each move as it comes."""
    game = room.game
    if game is None:
        return {}
    board = Board(game.starting_fen, size=game.size)
    history = [_encoded_view(board.push(move)) for move in game.moves]
    return {
        "starting_fen": game.starting_fen,
        "opening_plies": game.opening_plies,
        "history": history,
    }


def summary_view(room: Room) -> Json:
    """What anyone who has the code may know, even when watching is off."""
    return {
        "code": room.code,
        "host": room.host.name,
        "seat_free": room.guest is None,
        "watching": room.watching,
        "phase": room.phase,
        "to_move": room.game.to_move if room.game and room.phase == "playing" else None,
    }


def seat_view(room: Room, seat: Seat) -> Json:
    """What a list of rooms tells the holder of a seat."""
    friend = room.player(seat.other)
    offer = msgspec.to_builtins(room.offer)
    return summary_view(room) | {"you": seat, "friend": friend and friend.name, "offer": offer}


@cache
def _encoded_view(move: Move) -> msgspec.Raw:
    """Legal moves are most of a state, and a board has only so many paths."""
    return msgspec.Raw(as_json(move_view(move)))


def _position_view(game: Game) -> Json:
    board = game.board
    view = cast(Json, position_view(board, view_of=_encoded_view))
    last = board.last_move
    view["last"] = last and _encoded_view(last)
    if game.checkpoint_ply and game.starting_fen == STANDARD_START:  # The board has forgotten.
        view["opening"] = opening_name(game.moves)
    if game.reason is not None:
        view["legal"] = []
    return view


def _clock_view(game: Game, now: float) -> Json | None:
    if game.clock is None:
        return None
    clock = game.clock if game.reason else game.clock.charged(game.board.turn, now)
    return {Colour.BLACK: round(clock.black, 2), Colour.WHITE: round(clock.white, 2)}
