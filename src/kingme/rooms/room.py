"""A room as a value: everything about it that is stored."""

from hmac import compare_digest
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from kingme.rooms.errors import RefusedError
from kingme.rooms.game import Game
from kingme.rooms.options import Options, Seat

OfferKind = Literal["draw", "takeback", "rematch"]
Phase = Literal["lobby", "playing", "over"]
Ruling = Literal["forfeit", "organiser"]


class Presence(NamedTuple):
    """How many sockets are open for each seat, and for watchers."""

    host: int = 0
    guest: int = 0
    watchers: int = 0

    def of(self, seat: Seat | None) -> int:
        return self.watchers if seat is None else self.host if seat is Seat.HOST else self.guest

    def plus(self, other: "Presence") -> "Presence":
        return Presence(
            self.host + other.host, self.guest + other.guest, self.watchers + other.watchers
        )


class Context(Struct, frozen=True):
    """All that the state machine may know of the world outside the room."""

    now: float
    presence: Presence
    seed: int


class Player(Struct, frozen=True):
    name: str
    token_hash: str
    device_hash: str | None = None  # A guest's, if their client named its device.


class Offer(Struct, frozen=True):
    kind: OfferKind
    by: Seat


class Pause(Struct, frozen=True):
    """An offer that may not be made again until the game reaches a ply."""

    offer: Offer
    until_ply: int


class Score(Struct, frozen=True):
    host: int = 0
    guest: int = 0
    draws: int = 0

    def after(self, winner: Seat | None) -> "Score":
        return Score(
            self.host + (winner is Seat.HOST),
            self.guest + (winner is Seat.GUEST),
            self.draws + (winner is None),
        )


class ClubGame(Struct, frozen=True):
    """Ties a room to the one game of a club's event that it is for."""

    code: str
    name: str
    event: int
    number: int
    club_version: int  # Of the club from which the room has its players.
    is_deserted: bool = False  # Whether `Room.away_since` is about both players.
    ruling: Ruling | None = None  # What ended the game, if not its players.
    is_void: bool = False

    def is_game(self, code: str, event: int, number: int) -> bool:
        return (self.code, self.event, self.number) == (code, event, number)


class Room(Struct, frozen=True, gc=False):
    """Nothing in a room leads back to it, so the cycle collector need not walk each version."""

    code: str
    host: Player
    guest: Player | None = None
    version: int = 1
    options: Options = Options()
    watching: bool = True
    game: Game | None = None
    round: int = 0  # Counts the games begun.
    line: int = 0  # Counts games and takebacks, so that with a ply it names one position for ever.
    score: Score = Score()
    offer: Offer | None = None
    withdrawn: bool = False  # Whether the last offer was taken back by its maker.
    pauses: tuple[Pause, ...] = ()
    away_since: float | None = None  # When the player to move left a timed or a club's game.
    turned_away: tuple[str, ...] = ()  # The device hashes of guests who may not join again.
    obeyed: tuple[str, ...] = ()  # The ids of the latest actions that had one.
    club: ClubGame | None = None
    of_strangers: bool = False

    @property
    def phase(self) -> Phase:
        if self.game is None:
            return "lobby"
        return "playing" if self.game.reason is None else "over"

    @property
    def deadline(self) -> float | None:
        return self.game.deadline if self.game else None

    @property
    def result(self) -> str | None:
        """As PDN writes it, or "0-0" for a club's game that counts for neither player."""
        if self.club and self.club.is_void:
            return "0-0"
        outcome = self.game.outcome if self.game else None
        return outcome.result if outcome else None

    def player(self, seat: Seat) -> Player | None:
        return self.host if seat is Seat.HOST else self.guest

    def seat_held_by(self, token_hash: str) -> Seat | None:
        if compare_digest(self.host.token_hash, token_hash):
            return Seat.HOST
        if self.guest and compare_digest(self.guest.token_hash, token_hash):
            return Seat.GUEST
        return None

    def game_in_play(self) -> Game:
        """The game, or a refusal if none is being played."""
        if self.game is None:
            raise RefusedError("The game has not started yet.")
        if self.game.reason is not None:
            raise RefusedError("The game is over.")
        return self.game

    def with_game(self, game: Game, offer: Offer | None = None) -> "Room":
        """The room once play has gone on: any other offer lapses, and an ending is scored."""
        score = self.score
        if game.reason is not None:
            score = score.after(game.seat_of(game.winner) if game.winner else None)
        return replace(self, game=game, score=score, offer=offer, away_since=None)
