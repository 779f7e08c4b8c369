"""Boards, records, replays and backups."""

import json
import re
import tracemalloc
import unicodedata

import pytest
from helpers import FIXTURES, board, random_game
from inputs import BAD_BOARDS, BAD_GAMES, BOMBS, CODE, SAME_BOARD, mutations

from game2048 import Board, BoardError, Game, records
from game2048.records import RecordError


@pytest.mark.parametrize("text", SAME_BOARD)
@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-16"])
def test_a_board_as_people_type_it(text, encoding):
    source = text.lstrip("\ufeff").encode(encoding) if encoding else text
    assert Board.parse(source).code == CODE


@pytest.mark.parametrize(("text", "message"), BAD_BOARDS.items(), ids=range(len(BAD_BOARDS)))
def test_a_bad_board_names_the_cause(text, message):
    with pytest.raises(BoardError, match=re.escape(message)):
        Board.parse(text)


@pytest.mark.parametrize(("text", "message"), BAD_GAMES.items(), ids=range(len(BAD_GAMES)))
def test_a_bad_game_names_the_first_fault(text, message):
    with pytest.raises(RecordError, match=re.escape(message)):
        records.loads(text)


def test_a_record_keeps_everything():
    game = random_game(2, 80, practice=False)
    game.undo()
    game.hints, game.kept_going = 3, True
    assert vars(records.loads(records.dumps(game))) == vars(game)


def test_a_record_takes_about_a_character_a_move():
    game = random_game(4)
    assert len(json.loads(records.dumps(game))["moves"]) < 1.2 * game.move_count


def test_recorded_spawns_win_over_the_seed():
    game = random_game(2, 50)
    text = records.dumps(game).replace('"seed":2', '"seed":99')
    assert records.loads(text).turns == game.turns


@pytest.mark.parametrize(
    "vary",
    [
        lambda text: text.encode("latin-1"),
        lambda text: text.encode("utf-8-sig") + b"\r\n",
        lambda text: text.encode("utf-16"),
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: "\r\n".join(re.findall(".{1,70}", text)),
    ],
)
def test_a_replay_comes_back_however_it_travelled(vary):
    game = random_game(3)
    back = records.loads(vary(records.dumps_verse(game)))
    assert (back.start, back.turns, back.practice, back.seed) == (
        game.start,
        game.turns,
        True,
        None,
    )


def test_replay_bits_mean_what_2048verse_means():
    # Right is 3; a 4 adds 4; column 1 adds 16; row 2 is 2 in the middle character.
    assert records.loads("4x4-1_00000g02n").board == board("0 0 0 4 / 0 0 0 0 / 0 4 0 0")


def test_a_set_up_game_has_no_replay():
    with pytest.raises(RecordError, match="no 2048verse form"):
        records.dumps_verse(Game(board=board("8 2 0 0")))


def test_a_backup_is_told_from_a_game():
    with pytest.raises(RecordError, match="backup of many games"):
        records.loads((FIXTURES / "v1" / "backup.json").read_bytes())
    with pytest.raises(RecordError, match="not a game2048 backup"):
        list(records.games_in_backup(records.dumps(Game())))


READERS = {
    "board": (Board.parse, BoardError, [text.encode() for text in SAME_BOARD]),
    "record": (records.loads, RecordError, [records.dumps(random_game(1, 20)).encode()]),
    "replay": (records.loads, RecordError, [records.dumps_verse(random_game(1, 20)).encode()]),
    "backup": (
        lambda data: list(records.games_in_backup(data)),
        RecordError,
        [
            b'{"format":"game2048-backup","version":1,"games":[%b]}'
            % records.dumps(Game(1)).encode()
        ],
    ),
}


@pytest.mark.parametrize("kind", READERS)
def test_damage_raises_only_the_documented_error(kind):
    read, error, samples = READERS[kind]
    refused = 0
    for data in mutations(samples, 4000):
        try:
            read(data)
        except error:
            refused += 1
    assert 2000 < refused < 4000


@pytest.mark.parametrize("kind", READERS)
def test_bombs_are_refused_in_bounded_memory(kind):
    read, error, _ = READERS[kind]
    tracemalloc.start()
    for data in BOMBS:
        with pytest.raises(error):
            read(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6
