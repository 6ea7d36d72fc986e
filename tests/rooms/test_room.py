from kingme.rooms.room import Player, Room
from kingme.rooms.store.base import decode


def test_a_stored_room_may_lack_the_fields_about_turning_away():
    stored = b"""{"code": "XK7P2M9D", "version": 2,
        "host": {"name": "Ann", "token_hash": "a"}, "guest": {"name": "Ben", "token_hash": "b"}}"""
    assert decode(stored) == Room("XK7P2M9D", Player("Ann", "a"), Player("Ben", "b"), version=2)
