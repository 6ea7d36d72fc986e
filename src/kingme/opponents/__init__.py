"""The four characters and three levels: settings and move choice on top of the engine."""

from kingme.opponents.player import Opponent, opponent
from kingme.opponents.profiles import OPPONENTS, Profile

__all__ = ["OPPONENTS", "Opponent", "Profile", "opponent"]
