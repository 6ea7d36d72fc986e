"""Private rooms for two players: a pure state machine, and the stores that keep it."""
