"""2048verse replays."""

import re
import unicodedata

import pytest
from helpers import board, random_game
from inputs import OLD_REPLAY

from game2048 import Board, Game, Size, records
from game2048.records import RecordError


@pytest.mark.parametrize("size", Size)
@pytest.mark.parametrize(
    "vary",
    [
        lambda text: text.encode("latin-1"),
        lambda text: f"\xa0{text}\xa0".encode("latin-1"),
        lambda text: text.encode("utf-8-sig") + b"\r\n",
        lambda text: text.encode("utf-16"),
        lambda text: f"```{text}```",
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: "\r\n".join(re.findall(".{1,70}", text)),
    ],
)
def test_a_replay_comes_back_however_it_travelled(vary, size):
    game = random_game(3, 200, size=size, timed=True)
    text = records.dumps_verse(game)
    back = records.loads(vary(text))
    assert (back.start, back.turns) == (game.start, game.turns)
    assert (back.practice, back.seed, back.id) == (True, None, records.loads(text).id)
    assert records.dumps_verse(back) == text


def test_the_bits_mean_what_2048verse_means():
    # Right is 3; a 4 adds 4; column 1 adds 16; row 2 is 2 in the middle character.
    position = board("0 0 0 4 / 0 0 0 0 / 0 4 0 0")
    assert records.loads("4x4-1_00000g02n").board == position
    assert records.loads("3x4-1_00000g02n").board == Board(position.ranks[:12])


def test_the_older_format():
    assert records.loads(OLD_REPLAY).board == board("0 0 0 4 / 0 0 0 0 / 0 4 0 0")
    # Left and a 2 in row 1, column 2. It is not ASCII.
    small = records.loads("replay_3x3 $Và\n".encode("latin-1"))
    assert small.board == Board.parse("4 2 0 / 0 0 0 / 4 0 0", "3x3")


@pytest.mark.parametrize(
    ("ms", "kept"),
    [
        (None, None),
        (0, 0),
        (255, 255),
        (258, 256),
        (1023, 1021),
        (5000, 4960),
        (265_000, 261_376),
        (10**9, 4_174_318),
    ],
)
def test_times_are_kept_to_the_precision_of_the_format(ms, kept):
    game = Game(7)
    game.move("left", ms=ms)
    assert records.loads(records.dumps_verse(game)).turns[0].ms == kept


@pytest.mark.parametrize("mode", ["", "1", "std", "hard-mode 2"])
def test_a_stored_replay_goes_back_as_it_came(mode):
    text = f"4x4-{mode}_¾ûg500Ô2n"
    assert records.dumps_verse(records.loads(records.dumps(records.loads(text)))) == text


def test_a_kept_opening_that_is_not_the_games_own_is_ignored():
    game = Game(7)
    text = records.dumps_verse(game)
    for head in ("4x4-1_00000g", "4x4-1_!!!!!!", 7):
        game.extra["verse"] = head
        assert records.dumps_verse(game) == text


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1", "utf-16"])
def test_a_replay_cut_anywhere_is_a_shorter_game_or_cut_short(encoding):
    game = random_game(3, 30, size="5x5")
    data = records.dumps_verse(game).encode(encoding)
    cuts = 0
    for length in range(40, len(data)):
        try:
            turns = records.loads(data[:length]).turns
            assert turns == game.turns[: len(turns)]
        except RecordError as error:
            assert "cut short" in str(error)
            cuts += 1
    assert cuts > 30


def test_a_set_up_game_has_no_replay():
    with pytest.raises(RecordError, match="no 2048verse form"):
        records.dumps_verse(Game(board=board("8 2 0 0")))
