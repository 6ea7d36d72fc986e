from random import Random

import pytest

from kingme.rooms.errors import CrowdedError
from kingme.rooms.queue import MOST_SEEKERS, MOST_WAITING, Matching, Queue


class Waiting:
    """Each seeker is known by a number, which is their rating unless one is given for all."""

    def __init__(self):
        self.queue, self.now, self.pairs = Queue(), 0.0, []

    def ask(self, *numbers, device=None, rating=None, seconds=1):
        for _ in range(seconds):
            everyone = self.open()
            for number in numbers:
                everyone.ask(str(number), device or str(number), rating or number)
            for pair in everyone.pairs:
                everyone.seat(pair, "ROOM")
                self.pairs.append(set(map(int, pair)))
            self.queue = everyone.close()
            self.now += 1
        return self.pairs

    def open(self):
        return Matching(self.queue, self.now)


def test_near_ratings_are_paired_first_and_far_ones_in_the_end():
    waiting = Waiting()
    assert waiting.ask(500, 1800, 1000, 1750, seconds=3) == [{1800, 1750}]
    assert waiting.ask(500, 1000, seconds=8)[1:] == [{500, 1000}]


def test_nobody_is_paired_with_one_who_has_stopped_asking():
    waiting = Waiting()
    waiting.ask(1000)
    assert waiting.ask(1001, seconds=10) == []
    assert waiting.open().count_waiting() == 1


def test_nobody_is_paired_with_one_who_chose_them_and_then_left():
    waiting = Waiting()
    waiting.ask(1000, 1001)
    everyone = waiting.open()
    everyone.leave("1001")
    waiting.queue = everyone.close()
    assert waiting.ask(1000) == []


def test_two_tabs_of_one_device_are_not_paired():
    assert Waiting().ask(1000, 1001, device="phone", seconds=10) == []


def test_a_crowd_is_paired_off_and_nobody_twice():
    pairs = Waiting().ask(*range(1000, 1210, 10), seconds=4)
    assert len(pairs) == 10 and len(set().union(*pairs)) == 20


def test_a_crowd_of_equals_is_paired_off_in_whatever_order_it_asks():
    waiting, chance = Waiting(), Random(1)
    for _ in range(5):
        waiting.ask(*chance.sample(range(100), 100), rating=1000)
    assert len(waiting.pairs) == 50


def test_a_nearer_newcomer_is_preferred_to_one_who_chose_first():
    assert Waiting().ask(1000, 1190, 1010, seconds=2) == [{1000, 1010}]


def test_one_who_leaves_just_after_being_matched_is_still_told_the_room():
    everyone = Matching(Queue(), 0)
    for name in "aba":
        everyone.ask(name, name, 1000)
    everyone.leave("b")
    everyone.seat(*everyone.pairs, "ROOM")
    assert (everyone.room_of("a"), everyone.room_of("b")) == ("ROOM", "ROOM")


def test_other_tabs_are_not_counted_as_other_people():
    everyone = Matching(Queue(), 0)
    for token, device in (("a", "phone"), ("b", "phone"), ("c", "tablet")):
        everyone.ask(token, device, 1000)
    assert (everyone.count_waiting(), everyone.count_waiting("a")) == (2, 1)


def test_a_full_queue_refuses_only_newcomers():
    waiting = Waiting()
    waiting.ask(*range(MOST_WAITING), rating=1000)
    with pytest.raises(CrowdedError):
        waiting.ask(MOST_WAITING)
    assert waiting.ask(0, rating=1000)


def test_the_matched_make_way_for_newcomers_until_too_many_are_remembered():
    waiting = Waiting()
    turns = (each for first in range(0, MOST_SEEKERS, 2) for each in (first, first + 1, first))
    waiting.ask(*turns, rating=1000)
    assert len(waiting.pairs) == MOST_SEEKERS // 2
    with pytest.raises(CrowdedError):
        waiting.ask(MOST_SEEKERS)
    waiting.now = 61
    waiting.ask(MOST_SEEKERS)
    assert waiting.open().count_waiting() == 1
