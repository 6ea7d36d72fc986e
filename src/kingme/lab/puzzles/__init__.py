"""Making the puzzle pool: mine, verify, tag, deal. Run as `python -m kingme.lab.puzzles`."""
