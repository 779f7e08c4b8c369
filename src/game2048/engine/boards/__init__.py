"""Boards and slides in compiled code."""
