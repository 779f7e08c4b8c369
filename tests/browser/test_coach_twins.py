"""Advice and reviews in JavaScript against Python, which is the reference."""

import json
import random
from dataclasses import asdict
from itertools import permutations
from types import SimpleNamespace

import pytest
from helpers import BLOCK, TIGHT_SNAKE, last_moves, random_game, slipping_game, varied_boards
from learning import follower, played

from game2048 import Board, Game, records
from game2048.advice import chances, hint, warning
from game2048.lab import make_player
from game2048.review import review
from game2048.rules.board import DIRECTIONS
from game2048.strategy import HOMES, RULES, habit_of, tally


def test_hints_say_the_same(call):
    luck, cases = random.Random(1), []
    boards = [it for it in varied_boards(90) if len(it.empty_cells) < 6]
    for cells in (8, 9, 12, 25) * 4:
        boards.append(Board(tuple(luck.randint(0, 6) for _ in range(cells))))
    boards += [it.board for it in played(follower(HOMES[0], RULES), seed=1).turns[::-14]]
    for board in boards:
        for ways in list(permutations(board.legal_moves))[::11]:
            values = sorted((1 - luck.random() ** 6 for _ in ways), reverse=True)
            analysis = SimpleNamespace(values=dict(zip(ways, values, strict=True)))
            cases += [(board, analysis, luck.choice((0, 0, 3, 6)))] * bool(ways)
    theirs = call(
        "core/advice/hints core/advice/words core/strategy/config",
        """(m, cases) => cases.map(([board, values, at]) => {
            const {move, reason} = m.hint(board, {values}, m.HOMES[at]);
            const why = m.warning(board, {values}, values.at(-1)[0], m.HOMES[at]);
            return [reason, move, m.say(reason), m.chances({values}), why && m.say(why)];
        })""",
        [(b.ranks, [(w.number, v) for w, v in it.values.items()], at) for b, it, at in cases],
    )
    for (board, analysis, at), javascript in zip(cases, theirs, strict=True):
        move, reason = hint(board, analysis, HOMES[at])
        why = warning(board, analysis, list(analysis.values)[-1], HOMES[at])
        words = [chances(analysis).get(way, "blocked") for way in DIRECTIONS]
        assert [vars(reason), move.number, str(reason), words, why and str(why)] == javascript, (
            board
        )
    assert len({it[0]["code"] for it in theirs}) >= 18


def test_habits_are_counted_the_same(call):
    flaws = [{rule: 0.3} for rule in RULES] + [dict.fromkeys(RULES, 0.03), {"home": 1}, {}]
    games = [played(follower(it, RULES, flaw), 3) for it, flaw in zip(HOMES, flaws, strict=True)]
    theirs = call(
        "core/strategy/habits core/records/record",
        """(m, texts) => texts.map(m.loads).map(m.tally).map((it, at, all) => {
            const habit = m.habitOf(it, all.slice(at + 1));
            const lapses = [...it.lapses].map(([at, {rule, step, code, values, cells, isClear}]) => [at, rule, step, code, values, cells, isClear]);
            return [it.home.name, it.moves, it.cornered, it.chances, it.broken, lapses, habit && m.habitWords(habit, it.home)];
        })""",
        [records.dumps(game) for game in games],
    )
    tallies = [tally(game) for game in games]
    for at, (it, javascript) in enumerate(zip(tallies, theirs, strict=True)):
        habit, broken = habit_of(it, tallies[at + 1 :]), {rule: it.broken(rule) for rule in RULES}
        lapses = [[index, *lapse] for index, lapse in it.lapses.items()]
        ours = [it.home.name, it.moves, it.cornered, it.chances, broken, lapses]
        assert json.loads(json.dumps([*ours, habit and habit.words(it.home)])) == javascript


def test_reviews_are_the_same(call):
    games = [last_moves(make_player(name).play(4), 100) for name in ("strong", "club")]
    games += [slipping_game(TIGHT_SNAKE, 70), slipping_game(BLOCK, 60)]
    games.append(halved := Game(1, Board.parse("fed1cba945784101")))
    halved.move("left")
    games += [random_game(1), random_game(3, 60)]
    games += [random_game(1, size=size) for size in ("2x4", "3x3", "3x4")]
    theirs = call(
        "platform/reviews/graders core/review/story core/advice/words core/records/record core/rules/board",
        """async (m, texts) => {
            const reviews = [], name = (way) => m.DIRECTIONS[way];
            const line = (it) => ({...it, steps: it.steps.map(({direction, spawn}) => [name(direction), spawn && [spawn.cell, spawn.tile]])});
            for (const text of texts) {
                const {moves, stages, moments, turning, lesson} = await m.reviewGame(m.loads(text), () => {}, () => {});
                const rows = moves.map((it) => [name(it.best), it.grade, it.loss, it.cost, it.safety, it.lead ?? 0,
                    it.value, it.goal, it.horizon, it.exact, it.luck, it.why,
                    it.why && m.say(it.why), m.kindOf(it.why), (it.accepted ?? []).map(name), (it.lines ?? []).map(line)]);
                reviews.push([rows, stages, moments, turning, lesson.habit ?? null, lesson.examples, lesson.habit ? null : lesson.verdict]);
            }
            return reviews;
        }""",
        [records.dumps(game) for game in games],
    )
    for game, (rows, stages, *story) in zip(games, theirs, strict=True):
        result = review(game)
        for move, row in zip(result.moves, rows, strict=True):
            figures = [move.best, move.grade, move.loss, move.cost, move.safety, move.lead]
            figures += [move.value, move.goal, move.horizon, move.exact, move.luck]
            words = [move.why and vars(move.why), move.reason, move.kind]
            lines = [line.summary() for line in move.lines or ()]
            assert [*figures, *words, list(move.accepted), lines] == row, move.board
        for stage, javascript in zip(result.stages, stages, strict=True):
            assert asdict(stage) | {"luck": pytest.approx(stage.luck)} == javascript
        habit = [
            result.habit and vars(result.habit),
            list(result.examples),
            None if result.habit else result._verdict,
        ]
        assert [list(result.key_moments), result.turning_point, *habit] == story
