"""Matches between engines and opponents."""
