"""Endgames solved exactly: on the spot, or ahead of time into a table."""
