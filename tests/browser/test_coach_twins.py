"""Advice and reviews in JavaScript against Python, which is the reference."""

import random
from itertools import permutations
from types import SimpleNamespace

from helpers import random_game, varied_boards

from game2048 import Board, Game, records
from game2048.advice import chances, hint_reason, is_blunder
from game2048.lab import make_player
from game2048.review import review
from game2048.rules.board import DIRECTIONS


def test_hints_say_the_same(call):
    luck, cases = random.Random(1), []
    boards = [it for it in varied_boards(220) if len(it.empty_cells) < 6]
    for cells in (8, 9, 12, 25) * 12:
        boards.append(Board(tuple(luck.randint(0, 6) for _ in range(cells))))
    for board in boards:
        for ways in list(permutations(board.legal_moves))[::7]:
            values = sorted((1 - luck.random() ** 6 for _ in ways), reverse=True)
            cases.append((board, SimpleNamespace(values=dict(zip(ways, values, strict=True)))))
    theirs = call(
        "core/advice/hint",
        """(m, cases) => cases.map(([board, values]) => {
            const reason = m.hintReason(board, {values});
            return [reason, m.say(reason), m.chances({values}), [0, 1, 2, 3].map((way) => m.isBlunder({values}, way))];
        })""",
        [(b.ranks, [(DIRECTIONS.index(w), v) for w, v in it.values.items()]) for b, it in cases],
    )
    for (board, analysis), javascript in zip(cases, theirs, strict=True):
        reason = hint_reason(board, analysis)
        words = [chances(analysis).get(way, "blocked") for way in DIRECTIONS]
        blunders = [is_blunder(analysis, way) for way in DIRECTIONS]
        assert [vars(reason), str(reason), words, blunders] == javascript, board
    assert len({it[0]["code"] for it in theirs}) >= 14


def hurried(game):
    """The same game with times, in which the mistakes came fastest."""
    timed = Game(game.seed, size=game.size)
    for turn, move in zip(game.turns, review(game).moves, strict=True):
        timed.move(turn.direction, turn.spawn, 100 if move.is_flagged else 400)
    return timed


def test_reviews_are_the_same(call):
    games = [hurried(make_player("strong").play(2)), make_player("club").play(4)]
    games += [random_game(1), random_game(2), random_game(3, 60)]
    games += [random_game(1, size=size) for size in ("2x4", "3x3", "3x4")]
    theirs = call(
        "platform/reviews/graders core/review/story core/advice/words core/records/record core/rules/board",
        """async (m, texts) => {
            const reviews = [], name = (way) => m.DIRECTIONS[way];
            const line = (it) => ({...it, steps: it.steps.map(({direction, spawn}) => [name(direction), spawn && [spawn.cell, spawn.tile]])});
            for (const text of texts) {
                const {moves, moments, turning, lesson} = await m.reviewGame(m.loads(text), () => {}, () => {});
                const rows = moves.map((it) => [name(it.best), it.grade, it.loss, it.cost, it.safety, it.lead ?? 0, it.why,
                    it.why && m.say(it.why), m.kindOf(it.why), (it.accepted ?? []).map(name), (it.lines ?? []).map(line)]);
                reviews.push([rows, moments, turning, m.lessonWords(lesson).join(" ")]);
            }
            return reviews;
        }""",
        [records.dumps(game) for game in games],
    )
    for game, (rows, *story) in zip(games, theirs, strict=True):
        result = review(game)
        for move, row in zip(result.moves, rows, strict=True):
            figures = [move.best, move.grade, move.loss, move.cost, move.safety, move.lead]
            words = [move.why and vars(move.why), move.reason, move.kind]
            lines = [line.summary() for line in move.lines or ()]
            assert [*figures, *words, list(move.accepted), lines] == row, move.board
        assert [list(result.key_moments), result.turning_point, str(result.lesson)] == story
    assert "quicker" in theirs[0][3]
