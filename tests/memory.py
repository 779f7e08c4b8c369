"""A session's store that keeps everything in memory."""

from game2048.session import merged
from game2048.session.keeping import is_try


class MemoryStore:
    def __init__(self):
        self.offer, self.games, self.names, self.tries, self.figures = None, {}, {}, {}, {}

    def select(self, game, names):
        self.save(game)
        self.names |= dict.fromkeys(names, game.id)

    def save(self, game):
        self.games[game.id] = game
        if is_try(game):
            self.tries.setdefault(game.day, game.id)

    def discard(self, game):
        del self.games[game.id]

    def load(self, game_id):
        return self.games.get(game_id)

    def recall(self, name):
        return self.load(self.names.get(name))

    def first_try(self, day):
        return self.tries.get(day)

    def bests(self, earned):
        self.figures = merged(self.figures, earned)
        return self.figures
