"""The shipped networks, tables, puzzles and results, each made by a command."""
