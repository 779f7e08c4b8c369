"""The rules of 2048: sizes, boards, new tiles and games."""
