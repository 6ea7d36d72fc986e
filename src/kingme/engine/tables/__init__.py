"""Endgame tables: the exact value of every position with few pieces."""
