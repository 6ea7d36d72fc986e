"""Self-play, training, matches and puzzle mining. The game never imports this package."""
