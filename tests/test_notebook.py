"""What a notebook shows."""

from xml.etree import ElementTree

from helpers import MIDGAME, board, random_game

from game2048 import Board
from game2048.review import review


def drawn(thing):
    """The rows of each board in the picture, and its words."""
    page = ElementTree.fromstring(f"<div>{thing._repr_html_()}</div>")
    boards = [
        tuple(tuple(int(cell.text or 0) for cell in row) for row in table)
        for table in page.iter("table")
    ]
    return boards, "".join(page.itertext())


def test_boards_and_games_draw_themselves():
    for position in (board(MIDGAME), Board.parse("2 4 0 0 / 0 0 8 512", "2x4")):
        assert drawn(position)[0] == [position.rows]
    game = random_game(1)
    boards, words = drawn(game)
    assert boards == [game.board.rows] and f"{game.score:,} points" in words and "over" in words


def test_a_review_draws_its_lesson_and_key_moments():
    found = review(random_game(1))
    boards, words = drawn(found)
    assert str(found.lesson) in words and found.key_moments
    for move in (found.moves[index] for index in found.key_moments):
        assert move.board.rows in boards and move.reason in words
        assert move.board.slide(move.best)[0].rows in boards
