"""Daily Jump: the pool of puzzles, the day's five, and judging an answer."""
