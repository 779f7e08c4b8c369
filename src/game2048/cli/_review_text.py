"""A review's key moments, as boards for the terminal."""

from collections import Counter
from itertools import zip_longest
from textwrap import wrap

from game2048.controls import CONTROLS
from game2048.review import Grade, Review


def review_text(review: Review) -> str:
    counts = Counter(move.grade for move in review.moves)
    tally = ", ".join(f"{grade} {counts[grade]:,}" for grade in Grade)
    lines = [f"{review.score:,} points in {len(review.moves):,} moves ({tally})"]
    for index in review.key_moments:
        move = review.moves[index]
        words = [
            f"Played  {CONTROLS[move.played].arrow} {move.played}",
            f"Better  {CONTROLS[move.best].arrow} {move.best}",
            *wrap(move.reason or "", 44),
        ]
        rows = str(move.board).splitlines()
        lines += ["", f"Move {index + 1:,}: {move.grade}"]
        lines += [f"  {a}    {b}".rstrip() for a, b in zip_longest(rows, words, fillvalue="")]
    if not review.key_moments:
        lines += ["", "No mistakes found."]
    return "\n".join(lines)
