"""The rules of playing, with no screen and no files. Twin: `static/core/session`."""

from game2048.session.bests import Bests, best_name, earned, merged
from game2048.session.keeping import FALSE_START, Offer, Store, is_blank, is_played, origin_of
from game2048.session.session import Advice, Question, Session

__all__ = [
    "FALSE_START",
    "Advice",
    "Bests",
    "Offer",
    "Question",
    "Session",
    "Store",
    "best_name",
    "earned",
    "is_blank",
    "is_played",
    "merged",
    "origin_of",
]
