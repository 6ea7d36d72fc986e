"""A room with a hand-wound clock, for driving the state machine."""

from functools import partial

from pydantic import TypeAdapter

from kingme.rooms import lobby
from kingme.rooms.actions import AnyAction
from kingme.rooms.machine import act, advance
from kingme.rooms.room import Context, Player, Presence, Room

ACTION = TypeAdapter(AnyAction)


class Table:
    """Each player's token hash is the name of their seat."""

    def __init__(self, joined=True):
        self.room = Room("CODE", Player("Ann", "host"))
        self.now, self.presence, self.seed = 1000.0, Presence(1, 1), 0
        if joined:
            self.change(lambda room, _: lobby.join(room, Player("Ben", "guest")))

    @classmethod
    def started(cls, **options):
        table = cls()
        table.send("host", "start", **options)
        return table

    @property
    def game(self):
        return self.room.game

    def change(self, change=None):
        self.room = advance(self.room, Context(self.now, self.presence, self.seed), change)

    def wait(self, seconds):
        self.now += seconds
        self.change()

    def send(self, seat, type, **fields):
        action = ACTION.validate_python({"type": type, **fields})
        self.change(partial(act, token_hash=str(seat), action=action))

    def play(self, moves):
        for move in moves.split():
            ply = len(self.game.moves)
            self.send(self.game.to_move, "move", game=self.room.line, ply=ply, move=move)

    def agree(self, asker, kind):
        self.send(asker, "offer", kind=kind)
        self.send("guest" if asker == "host" else "host", "accept", kind=kind)
