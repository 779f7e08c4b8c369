"""Colours, and drawing for notebooks."""
