import hashlib
import json
import os
import runpy
import subprocess
import sys
import threading
from collections import Counter

import numpy as np
import pytest
from helpers import ROOT, always_left, command, first_legal

from game2048 import Board, Direction
from game2048.cli import main
from game2048.data.shipped import DATA
from game2048.lab import PlayerError, batched, exam, read_answers, write_answers, write_positions
from game2048.lab.exams.paper import paper_for
from game2048.strategy import HOMES

FILE = DATA / "exam-1.jsonl"
HEADER, *POSITIONS = map(json.loads, FILE.read_bytes().splitlines())
VALUES = {Board.parse(it["board"]): it["values"] for it in POSITIONS}


def best(board):
    return int(np.nanargmax(np.array(VALUES[board], float)))


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def run(capsys, *arguments):
    main(["exam", *map(str, arguments)])
    return capsys.readouterr().out


def test_version_1_never_changes():
    assert hashlib.sha256(FILE.read_bytes()).hexdigest()[:16] == "158caf1fad76230f"
    assert exam(first_legal).regret == pytest.approx(2.3490, abs=1e-4)


def test_the_set_is_balanced_and_has_a_value_for_just_the_legal_moves():
    assert len(VALUES) == 500
    assert set(Counter((it["stage"], it["kind"]) for it in POSITIONS).values()) == {50}
    for board, values in VALUES.items():
        assert [it is not None for it in values] == [way in board.legal_moves for way in Direction]


def test_regret_is_what_the_file_says_and_its_parts_add_up():
    def regret(board):
        played, top = (VALUES[board][way] for way in (first_legal(board).number, best(board)))
        return np.log2((1 - played) / (1 - top))

    found = exam(first_legal).summary()
    assert found["regret"] == pytest.approx(np.mean([regret(board) for board in VALUES]))
    assert found["worst"][0]["regret"] == pytest.approx(max(map(regret, VALUES)))
    assert found["regret"] == pytest.approx(sum(it["regret"] for it in found["rules"].values()))
    assert found["regret"] == pytest.approx(
        np.mean([it["regret"] for it in found["stages"].values()])
    )
    assert exam(best).regret == 0 and exam(best).summary()["worst"] == []


@pytest.mark.parametrize("name", ["random", "priority", "club", "strong", "recipe"])
def test_the_stored_standings_are_the_players_own(name):
    assert exam(name).regret == pytest.approx(HEADER["standings"][name], abs=1e-4)


def test_the_recipe_breaks_no_rule_and_the_solver_has_next_to_no_regret():
    assert exam("recipe").summary()["rules"]["none"]["answers"] == 500
    assert exam("solver").regret < HEADER["standings"]["solver (depth 2)"] / 2


@pytest.mark.parametrize("home", [home.name for home in HOMES])
def test_a_turned_board_keeps_its_marks(home):
    usual, turned = paper_for(), paper_for(home)
    for before, after in zip(usual.boards[::10], turned.boards[::10], strict=True):
        for old, new in zip(usual.ways, turned.ways, strict=True):
            slid = before.slide(old)[0].ranks
            cells = next(it.cells for it in HOMES if it.name == home)
            assert tuple(after.slide(new)[0].ranks[cell] for cell in cells) == slid
    assert (
        exam(
            lambda board: turned.ways[best(usual.boards[turned.boards.index(board)])], home=home
        ).regret
        == 0
    )


def test_illegal_answers_are_counted_apart_and_gain_no_rank():
    def shy(board):
        return best(board) if board.largest_tile < 128 else "up-left"

    marks = exam(shy)
    assert (marks.illegal, marks.regret) == (400, 0)
    assert marks.versus(exam("club")).better == "club"
    assert str(marks).index("club") < str(marks).index("> test_illegal")
    assert exam(always_left).illegal == sum("left" not in it.legal_moves for it in VALUES)
    silent = exam(lambda board: None)
    assert json.loads(json.dumps(silent.summary(), allow_nan=False))["regret"] is None
    assert "500 illegal" in str(silent)


def test_a_batch_policy_gets_the_marks_of_its_plain_twin():
    found = exam(batched(lambda boards, legal: legal.argmax(axis=1))).versus(exam(first_legal))
    assert found.better is None and not found.differences.any()


def test_a_slow_player_is_called_in_threads_and_resumes(tmp_path):
    calls, together, limit = [], threading.Barrier(4, timeout=60), 200

    def service(board):
        calls.append(board)
        if limit and board in list(VALUES)[:4]:
            together.wait()
        if limit and len(calls) > limit:
            raise ConnectionError
        return first_legal(board)

    with pytest.raises(PlayerError, match="ConnectionError"):
        exam(service, threads=4, checkpoint=tmp_path / "run")
    stored, limit = len(lines_of(tmp_path / "run")) - 1, None
    calls.clear()
    marks = exam(service, threads=4, checkpoint=tmp_path / "run", same_player=True)
    assert stored > 150 and len(calls) == 500 - stored
    assert marks.rows() == exam(first_legal).rows()


def test_a_checkpoint_keeps_to_its_player_and_home(tmp_path):
    def agent(board):
        return board.legal_moves[taste]

    taste = 0
    assert (
        exam(agent, checkpoint=tmp_path / "run").regret
        == exam(agent, checkpoint=tmp_path / "run").regret
    )
    with pytest.raises(ValueError, match="exam was v1/bottom-left, not v1/top-left"):
        exam(agent, checkpoint=tmp_path / "run", home="top-left")
    taste = -1
    with pytest.raises(ValueError, match="does not repeat"):
        exam(agent, checkpoint=tmp_path / "run")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "spell",
    [
        str,
        str.upper,
        lambda way: way.number,
        lambda way: float(way.number),
        lambda way: str(way.number),
    ],
)
def test_another_harness_gets_the_same_marks(tmp_path, encoding, spell):
    write_positions(tmp_path / "positions.jsonl", home="right-top")
    asked = lines_of(tmp_path / "positions.jsonl")
    assert asked[0].keys() == {"id", "board", "legal"}
    rows = [
        {"id": it["id"], "answer": spell(Direction(it["legal"][0])), "why": "\u2028"}
        for it in asked
    ]
    text = "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in [*rows[::-1], rows[0]])
    (tmp_path / "answers.jsonl").write_bytes(text.encode(encoding))
    assert (
        read_answers(tmp_path / "answers.jsonl").rows()
        == exam(first_legal, home="right-top").rows()
    )


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ("", "lacks 1 of the 500 answers, such as v1/bottom-left/500"),
        ('{"id": "v1/bottom-left/500", "ans', "line 500 is not JSON"),
        ('{"id": "v1/bottom-left/500", "move": "up"}', 'line 500 must be .* an "answer"'),
        ('{"id": "v2/bottom-left/500", "answer": "up"}', "exam 1 has no position v2"),
        ('{"id": "v1/top-left/500", "answer": "up"}', "another home"),
        ('{"id": "v1/bottom-left/1", "answer": null}', "already has another answer"),
    ],
)
def test_faulty_answers_are_named(tmp_path, last, cause):
    write_answers(path := tmp_path / "answers.jsonl", exam(first_legal))
    path.write_text("\n".join([*path.read_text().splitlines()[:-1], last]))
    with pytest.raises(ValueError, match=cause):
        read_answers(path)


def test_the_command_saves_answers_and_compares_them(tmp_path, capsys):
    saved = tmp_path / "random.jsonl"
    found = json.loads(run(capsys, "random", "--answers", saved, "--json"))
    assert (found["version"], found["positions"], found["illegal"]) == (1, 500, 0)
    assert json.loads(run(capsys, saved, "--json"))["regret"] == found["regret"]
    assert "club has less regret (p < 0.001)" in run(capsys, saved, "club")
    before = saved.read_bytes()
    for option in ("--answers", "--positions", "--checkpoint"):
        with pytest.raises(SystemExit):
            run(capsys, "priority", option, saved)
        assert saved.read_bytes() == before


def test_a_function_sits_it_in_workers_with_nothing_compiled(tmp_path):
    (tmp_path / "bot.py").write_text("def play(board):\n    return board.legal_moves[0]\n")
    fresh = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    result = command("exam", "bot.py:play", "--jobs=2", "--json", cwd=tmp_path, env=fresh)
    assert json.loads(result.stdout)["regret"] == exam(first_legal).regret
    assert not result.stderr and not list(tmp_path.rglob("*.nbc"))


def test_the_example_plays_through_text():
    example = runpy.run_path(ROOT / "examples" / "text_agent.py")
    order = ("down", "left", "right", "up")
    plain = exam(lambda board: min(board.legal_moves, key=order.index))
    assert example["sit"](example["stand_in"]).rows() == plain.rows()
    assert example["sit"](lambda prompt: "I would go up-left.").illegal == 500


def test_the_script_makes_a_set(tmp_path):
    script = ROOT / "scripts" / "make_exam.py"
    subprocess.run(
        [sys.executable, script, tmp_path / "set", "--version=9", "--each=1"], check=True
    )
    header, *positions = lines_of(tmp_path / "set")
    assert header["standings"]["solver"] == 0 < header["standings"]["random"]
    assert len(positions) == 10 and positions[0].keys() == POSITIONS[0].keys()
