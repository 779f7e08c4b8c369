"""Model learners and flawed players, for the coach's tests and its benchmark.

A player here is a function from a game and a source of luck to a direction.
"""

import random

from following import packed

from game2048 import Board, Game
from game2048.lab.players.built_in import LEVELS
from game2048.lab.players.model import choose, pointer_to
from game2048.lab.players.tips import STRICT, TIPS, no_preference
from game2048.rules.board import DIRECTIONS
from game2048.strategy import PRIORITY, allowed, crossed_out


def played(player, seed, to_the_end=False):
    """Return the game in which a player makes every move, until the win."""
    game, luck = Game(seed), random.Random(seed)
    while not game.is_over and (to_the_end or not game.won):
        game.move(player(game, luck))
    return game


def turned(board, home):
    """Return a board that is written for the bottom left, as a player at `home` has it."""
    return Board([board.ranks[home.cells.index(cell)] for cell in range(16)])


def follower(home, rules, slips=None):
    """Return a player of `rules` that breaks each on the share of its chances in `slips`."""

    def player(game, luck):
        out = crossed_out(game.board, home, rules)
        for rule in dict.fromkeys(out.values()):
            if luck.random() < (slips or {}).get(rule, 0):
                return luck.choice([way for way in out if out[way] == rule])
        return luck.choice([way for way in game.board.legal_moves if way not in out])

    return player


def model(name):
    """Return one of the lab's model players, such as `club+corner`, a move at a time."""
    level, _, tip = name.partition("+")
    rule = TIPS[tip] if tip else no_preference
    taste = pointer_to(rule), rule in STRICT, LEVELS.index(level)

    def player(game, luck, ways=DIRECTIONS):
        last = game.turns[-1].direction.number if game.turns else 2
        mask = sum(1 << way.number for way in ways)
        return DIRECTIONS[choose(*taste, packed(game.board), last, luck.getrandbits(32), mask)]

    return player


def corrected(player, rule, home):
    """Return a model player that, until the win, thinks again when `rule` crosses its move out.

    It then chooses among the moves that are left once that rule has had its turn.
    """
    reached = PRIORITY[: PRIORITY.index(rule) + 1]

    def better(game, luck):
        way = player(game, luck)
        if game.won or crossed_out(game.board, home, reached).get(way) != rule:
            return way
        return player(game, luck, allowed(game.board, home, reached))

    return better
