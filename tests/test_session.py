"""Help, the daily game, the clock and the offer."""

from datetime import date

import pytest
from helpers import daily_game, random_game
from memory import MemoryStore

from game2048 import Game
from game2048.session import Advice, Session
from game2048.session.keeping import names_of

DAY = date(2026, 3, 2)


class Table:
    """A session whose clock stands until `time` is changed."""

    def __init__(self, game):
        self.time, self.store = 0, MemoryStore()
        self.store.select(game, names_of(game))
        self.session = Session(self.store, game, lambda: self.time)

    def reload(self):
        self.session.pause()
        self.session = Session(self.store, self.session.game, lambda: self.time)

    def play(self, moves=10**6, ms=1000):
        while moves and not self.session.game.is_over:
            self.time, moves = self.time + ms, moves - 1
            self.session.move(self.session.board.legal_moves[0])

    def answer(self):
        self.session.answer(self.session.question, Advice(self.session.board.legal_moves[0]))

    def look_at_autoplay(self):
        self.session.start_autoplay()
        self.answer()
        self.session.stop_autoplay()


def test_a_look_at_autoplay_is_help():
    table = Table(own := random_game(1, 30, practice=False))
    unhelped = table.session.bests["unhelped_score"]
    table.look_at_autoplay()
    table.session.bring_back()
    table.play()
    assert (table.session.game, own.hints) == (own, 1)
    assert table.session.bests["unhelped_score"] == unhelped < own.score


def test_a_hint_on_a_copy_of_the_position_is_help():
    table = Table(own := random_game(1, 30, practice=False))
    table.session.start(Game(board=own.board))
    assert not own.hints
    table.session.hint()
    table.answer()
    assert own.hints == 1


@pytest.mark.parametrize("own_moves", [0, 3])
def test_autoplay_twice_with_a_reload_between_still_offers_the_own_game(own_moves):
    table = Table(own := random_game(1, 30, practice=False))
    table.look_at_autoplay()
    table.play(own_moves)
    table.reload()
    table.look_at_autoplay()
    table.session.bring_back()
    assert table.session.game is own and own.move_count == 30


def test_only_the_first_try_at_a_day_counts_whatever_the_clock_says():
    table = Table(Game())
    for day in (DAY, date(2026, 3, 3)):
        table.session.play_daily(day)
        assert not table.session.game.practice
        table.play()
    table.session.play_daily(DAY)
    assert table.session.game.practice and table.session.is_other_day(date(2026, 3, 3))


def test_a_hint_before_the_first_move_stays_with_the_day():
    table = Table(Game())
    table.session.play_daily(DAY)
    table.session.hint()
    table.answer()
    table.session.new_game()
    table.session.play_daily(DAY)
    assert table.session.game.hints == 1


def test_a_try_begun_beside_the_first_becomes_practice():
    table = Table(Game.daily(DAY))
    table.store.save(daily_game(5))
    table.play(20)
    assert table.session.game.practice and not table.session.bests


def test_undo_leaves_a_finished_daily_game_as_it_ended():
    table = Table(first := daily_game())
    table.session.undo()
    assert first.is_over and not first.undos and table.store.first_try(DAY) == first.id
    assert table.session.game.practice and table.session.game.turns == first.turns[:-1]


@pytest.mark.parametrize("moves", [3, 10**6])
def test_the_daily_game_leaves_the_ordinary_one_where_it_stood(moves):
    table = Table(own := random_game(1, 30, practice=False))
    table.session.play_daily(DAY)
    table.play(moves)
    assert table.store.offer.id == own.id
    table.session.choose_size(own.size)
    assert table.session.game is own


@pytest.mark.parametrize(
    "leave", [Table.reload, lambda table: [table.session.choose_size(it) for it in ("3x3", "4x4")]]
)
def test_thinking_time_is_kept_on_leaving(leave):
    table = Table(Game())
    table.play(29)
    table.time += 12_000
    leave(table)
    assert table.session.elapsed == 40_000
    table.play(1)
    assert table.session.game.turns[-1].ms == 13_000


def test_the_split_is_there_after_a_reload():
    table = Table(Game(1))
    table.play()
    table.reload()
    last = table.session.game.milestones[-1]
    assert table.session.split[:2] == (last.tile, last.ms)


def test_after_a_false_start_the_offer_says_which_game_it_is_and_undo_reaches_it():
    table = Table(own := random_game(1, 30, practice=False))
    table.session.new_game()
    assert not table.store.offer.is_earlier
    table.play(1)
    table.session.new_game()
    assert table.store.offer.is_earlier and table.store.offer.score == own.score
    table.play(1)
    table.session.undo()
    table.session.undo()
    assert table.session.game is own
