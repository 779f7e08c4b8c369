"""Expectimax search, and how it rates its leaves."""
