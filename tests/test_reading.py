"""Boards, records, replays and backups."""

import json
import random
import re
import tracemalloc
from datetime import UTC, datetime

import pytest
from helpers import FIXTURES, board, random_game
from inputs import (
    BAD_BOARDS,
    BAD_GAMES,
    BOMBS,
    CODE,
    GAMES,
    REPLAYS,
    SAME_BOARD,
    SAME_DATE,
    mutations,
    record,
    spellings,
)

from game2048 import Board, BoardError, Direction, Game, Size, records
from game2048.records import RecordError


@pytest.mark.parametrize("text", SAME_BOARD, ids=range(len(SAME_BOARD)))
def test_a_board_as_people_bring_it(text):
    saved = text.lstrip("\ufeff").replace("\n", "\r\n")
    for source in (text, saved.encode("utf-8-sig"), saved.encode("utf-16")):
        assert Board.parse(source).code == CODE


@pytest.mark.parametrize("size", Size)
def test_every_size_is_read_in_the_same_ways(size):
    for seed in range(20):
        position = random_game(seed, 4 * seed, size=size).board
        for text in spellings(position):
            assert Board.parse(text, size) == position, text
    assert Board.parse(f"#board={position.code}&size={size}") == eval(repr(position)) == position


def test_numbers_are_exponents_only_where_they_cannot_be_tiles():
    assert Board.parse("1 0 0 0 / 2 1 0 0 / 3 5 2 0 / 7 6 4 3").code == "1000210035207643"
    assert Board.parse("0 0 0 0 / 0 2 0 0 / 0 0 1 0 / 0 0 0 0").code == "0000020000100000"
    assert Board.parse("0 0 0 0 / 0 2 0 0 / 0 0 4 0 / 0 0 0 0").code == "0000010000200000"


def test_a_link_of_another_size_is_named():
    with pytest.raises(BoardError, match="a 3x3 board, not 4x4"):
        Board.parse("#board=110000000&size=3x3", "4x4")


def test_a_packed_board_is_in_reading_order():
    position = board("2 0 0 0 / 0 0 0 0 / 2 32k 32k 32k / 4 33k 32K 32768")
    assert Board.parse("0x100000001fff2fff") == position
    short = board("0 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 4 2")
    assert Board.parse("0x21") == Board.parse("board = 0x21") == short


@pytest.mark.parametrize(("text", "message"), BAD_BOARDS.items(), ids=range(len(BAD_BOARDS)))
def test_a_bad_board_names_the_cause(text, message):
    with pytest.raises(BoardError, match=re.escape(message)):
        Board.parse(text)


@pytest.mark.parametrize(("text", "message"), BAD_GAMES.items(), ids=range(len(BAD_GAMES)))
def test_a_bad_game_names_the_first_fault(text, message):
    with pytest.raises(RecordError, match=re.escape(message)):
        records.loads(text)


@pytest.mark.parametrize("size", Size)
def test_a_record_keeps_everything(size):
    game = random_game(2, 80, practice=False, size=size, timed=True)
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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_opens_however_an_editor_saved_it(encoding):
    game = random_game(2, 30)
    text = json.dumps(json.loads(records.dumps(game)) | {"by": "Zoë"}, indent=2, ensure_ascii=False)
    assert records.loads(f"\xa0{text}\xa0\r\n".encode(encoding)).turns == game.turns


def test_a_record_opens_from_a_bug_report():
    assert records.loads(f"```json\n{record(version=2.0, hints=3.0)}\n```\n").hints == 3


@pytest.mark.parametrize("date", SAME_DATE)
def test_a_date_in_any_iso_spelling(date):
    assert records.loads(record(date=date)).date == datetime(2026, 3, 1, tzinfo=UTC)


def test_unknown_fields_are_saved_again():
    game = records.loads(record(note={"by": ["me"]}, odd=float("nan")))
    game.move("left")
    fields = json.loads(records.dumps(game))
    assert (fields["note"], fields["odd"]) == ({"by": ["me"]}, None)


def test_an_id_lasts_for_life():
    game = Game()
    first = game.id
    game.move(game.board.legal_moves[0])
    assert records.loads(records.dumps(game)).id == game.copy().id == first
    assert len({first, game.fork().id, Game().id, Game(1).id, Game(1).id}) == 5


def test_a_version_1_game_has_one_id_at_every_stage():
    def id_of(**changes):
        return records.loads(record(version=1, **changes)).id

    assert id_of() == id_of(moves="x") == id_of(id=7, size=4, times=[])
    others = [id_of(seed=2), id_of(practice=False), id_of(date=None), id_of(date=None, moves="x")]
    assert len({id_of(), *others}) == 5


def test_saving_again_and_again_equals_saving_once():
    game, luck = Game(3, size="5x5"), random.Random(3)
    for _ in range(300):
        for action in luck.choices([*Direction, None, None], k=luck.randint(1, 6)):
            game.move(action, ms=luck.choice([None, 5, 5000])) if action else game.undo()
        assert records.dumps(game) == records.dumps(game.copy())


def test_a_backup_is_told_from_a_game():
    with pytest.raises(RecordError, match="backup of many games"):
        records.loads((FIXTURES / "v1" / "backup.json").read_bytes())
    with pytest.raises(RecordError, match="not a game2048 backup"):
        list(records.games_in_backup(records.dumps(Game())))


READERS = {
    "board": (Board.parse, BoardError, [text.encode() for text in SAME_BOARD]),
    "record": (records.loads, RecordError, [records.dumps(it).encode() for it in GAMES]),
    "replay": (records.loads, RecordError, REPLAYS),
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
    assert 1500 < refused < 4000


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
