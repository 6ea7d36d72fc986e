"""Lets the server start until the engine and the opponents exist. To be deleted then."""

from kingme import engine, opponents

Engine = getattr(engine, "Engine", object)
Stop = getattr(engine, "Stop", __import__("threading").Event)
warm_up = getattr(engine, "warm_up", lambda: None)
OPPONENTS = getattr(opponents, "OPPONENTS", {})
opponent = getattr(opponents, "opponent", None)
