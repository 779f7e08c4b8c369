"""Puzzles to practise on. See docs/practice.md."""
