"""The browser game: build it as a static site, or serve it."""

from game2048.web.publishing import build
from game2048.web.server import Server

__all__ = ["Server", "build"]
