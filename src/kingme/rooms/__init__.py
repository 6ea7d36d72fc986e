"""Private rooms for two players: a pure state machine, its stores, and the hub that joins them."""
