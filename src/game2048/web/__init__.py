"""The browser game: build it as a static site, or serve it."""

from game2048.web._build import build
from game2048.web._server import Server

__all__ = ["Server", "build"]
