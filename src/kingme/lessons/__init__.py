"""Lessons as data, and judging the moves that a learner plays in them."""
