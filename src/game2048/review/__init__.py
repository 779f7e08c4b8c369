"""Grades, stages, key moments and the habit to work on, for a played game. See docs/review.md."""

from game2048.review.explaining import Line
from game2048.review.grading import Grade, GradedMove, Reviewer
from game2048.review.stages import Endgame, Stage
from game2048.review.whole_game import Review, review

__all__ = ["Endgame", "Grade", "GradedMove", "Line", "Review", "Reviewer", "Stage", "review"]
