"""The rules of playing, with no screen and no files. Twin: `static/core/session`."""

from game2048.session.bests import Bests, earned, merged
from game2048.session.keeping import FALSE_START, Offer, is_blank, origin_of
from game2048.session.session import Advice, Question, Session

__all__ = [
    "FALSE_START",
    "Advice",
    "Bests",
    "Offer",
    "Question",
    "Session",
    "earned",
    "is_blank",
    "merged",
    "origin_of",
]
