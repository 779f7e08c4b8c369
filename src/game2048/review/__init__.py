"""Grades, key moments and a lesson for a played game. See docs/review.md."""

from game2048.review._explaining import Line
from game2048.review._grading import Grade, GradedMove, Reviewer
from game2048.review._review import Review, review
from game2048.review._story import Lesson

__all__ = ["Grade", "GradedMove", "Lesson", "Line", "Review", "Reviewer", "review"]
