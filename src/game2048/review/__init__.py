"""Grades, key moments and a lesson for a played game. See docs/review.md."""

from game2048.review.explaining import Line
from game2048.review.grading import Grade, GradedMove, Reviewer
from game2048.review.story import Lesson
from game2048.review.whole_game import Review, review

__all__ = ["Grade", "GradedMove", "Lesson", "Line", "Review", "Reviewer", "review"]
