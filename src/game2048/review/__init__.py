"""Grades and reasons for a played game. See docs/review.md."""

from game2048.review._grading import Grade, GradedMove, Reviewer
from game2048.review._review import Review, review

__all__ = ["Grade", "GradedMove", "Review", "Reviewer", "review"]
