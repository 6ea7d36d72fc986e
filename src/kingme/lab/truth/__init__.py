"""Exact results a piece beyond the largest tables, for the network to learn from."""
