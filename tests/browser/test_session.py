"""The two sessions, on the same random actions."""

import json
import random
from datetime import date

from helpers import ABOUT_TO_LOSE, ABOUT_TO_WIN, WINS_AND_LOSES, board
from memory import MemoryStore

from game2048 import Board, Direction, Game, Size
from game2048.rules.board import DIRECTIONS
from game2048.session import Advice, Session

WEIGHTS = {
    "move": 60,
    "answer": 25,
    "undo": 5,
    "hint": 3,
    "keep_going": 2,
    "start_autoplay": 1.5,
    "set_help": 1,
    "bring_back": 0.7,
    **dict.fromkeys(["stop_autoplay", "new_game", "choose_size", "play_daily", "start"], 0.4),
    **dict.fromkeys(["stale", "fail", "reload", "pause", "copy"], 0.3),
}
STARTS = [board(rows).code for rows in (ABOUT_TO_WIN, ABOUT_TO_LOSE, WINS_AND_LOSES, "8 2 0 0")]

TWIN = """({ Session, Game, isTry, merged, fromCode, toCode }, actions) => {
    let [time, seed, bests, question] = [0, 0, {}, null];
    const random = crypto.getRandomValues.bind(crypto);
    crypto.getRandomValues = (array) => (array instanceof Uint32Array ? [0, seed] : random(array));
    const [games, names, tries, ids] = [new Map(), {}, {}, []];
    const number = (id) => (ids.includes(id) ? ids.indexOf(id) : ids.push(id) - 1);
    const store = {
        offer: null,
        select(game, given) { this.save(game); for (const name of given) names[name] = game.id; },
        save(game) { games.set(game.id, game); if (isTry(game)) tries[game.day] ??= game.id; },
        discard: (game) => games.delete(game.id),
        load: (id) => games.get(id) ?? null,
        recall: (name) => store.load(names[name]),
        firstTry: (day) => tries[day] ?? null,
        bests: (earned) => (bests = merged(bests, earned)),
    };
    const first = new Game();
    store.select(first, ["4x4"]);
    let session = new Session(store, first, () => time);
    const special = {
        answer: (best, reason) => (question = session.question) && session.answer(question, { best, reason }),
        stale: () => question && session.answer(question, { best: 0 }),
        fail: () => session.question && session.answer(session.question, null),
        start: (code) => session.start(new Game({ board: fromCode(code) })),
        copy: () => session.start(new Game({ board: session.game.board })),
        reload: () => (session = new Session(store, session.game, () => time)),
    };
    return JSON.stringify(actions.map(([name, wait, ...given]) => {
        [time, seed, session.event] = [time + wait, seed + 1, null];
        const method = name.replace(/_(.)/, (_, letter) => letter.toUpperCase());
        special[name] ? special[name](...given) : session[method](...given);
        const { game, question: asked, split } = session, { offer } = store;
        return [
            session.event, number(game.id), toCode(game.board), session.ending, session.elapsed,
            [game.turns.length, game.hints, game.undos, game.practice, game.keptGoing, game.day],
            asked && [asked.purpose, toCode(asked.board)], session.advice?.best ?? null,
            session.isAutoplaying, session.isWarned, split && Object.values(split), session.bests,
            offer && [number(offer.id), offer.score, offer.isReal, offer.isEarlier, offer.movesLeft], games.size,
        ];
    }));
}"""


class Player:
    def __init__(self):
        self.time, self.question, self.ids, self.store = 0, None, {}, MemoryStore()
        game = Game()
        self.store.select(game, ["4x4"])
        self.session = Session(self.store, game, lambda: self.time)

    def act(self, name, luck):
        """Do the action, and return its arguments as the twin takes them."""
        session, given = self.session, []
        if name == "move":
            session.move(way := luck.choice(DIRECTIONS))
            return [DIRECTIONS.index(way)]
        if name == "answer":
            self.question = session.question
            if not self.question:
                return []
            best = luck.choice(self.question.board.legal_moves)
            reason = luck.choice(["A blunder.", "", "", ""])
            session.answer(self.question, Advice(best, reason))
            return [DIRECTIONS.index(best), reason]
        if name == "play_daily":
            session.play_daily(day := date(2026, 1, 1 + self.time // 1_000_000))
            return [day.isoformat()]
        if name == "start":
            given = [luck.choice(STARTS)]
            session.start(Game(board=Board.parse(given[0])))
        elif name == "copy":
            session.start(Game(board=session.game.board))
        elif name == "reload":
            self.session = Session(self.store, session.game, lambda: self.time)
        elif name == "stale" and self.question:
            session.answer(self.question, Advice(Direction.UP))
        elif name == "fail" and session.question:
            session.answer(session.question, None)
        elif name not in ("stale", "fail"):
            given = {
                "set_help": [luck.random() < 0.2, luck.random() < 0.2],
                "choose_size": [luck.choice(list(Size))],
            }.get(name, [])
            getattr(session, name)(*given)
        return given

    def number(self, game_id):
        return self.ids.setdefault(game_id, len(self.ids))

    @property
    def state(self):
        session, game, offer = self.session, self.session.game, self.store.offer
        day, asked = game.day and game.day.isoformat(), session.question
        return [
            *(session.event, self.number(game.id), game.board.code, session.ending),
            session.elapsed,
            [game.move_count, game.hints, game.undos, game.practice, game.kept_going, day],
            asked and [asked.purpose, asked.board.code],
            session.advice and DIRECTIONS.index(session.advice.best),
            *(session.is_autoplaying, session.is_warned, session.split and [*session.split]),
            *(session.bests, offer and [self.number(offer.id), *offer[1:]], len(self.store.games)),
        ]


def test_the_sessions_agree_after_every_action(visit, monkeypatch):
    luck, actions, states = random.Random(10), [], []
    monkeypatch.setattr("secrets.randbits", lambda _: len(actions))
    player = Player()
    for name in ["undo", *luck.choices(list(WEIGHTS), list(WEIGHTS.values()), k=12_000)]:
        actions.append([name, luck.randrange(2000)])
        player.time += actions[-1][1]
        player.session.event = None
        left = player.session.game
        turns = left.turns
        actions[-1] += player.act(name, luck)
        states.append(player.state)
        if turns and player.session.game is not left:
            assert player.store.games[left.id].turns == turns
    modules = "core/session/session core/session/bests core/session/keeping core/rules/game core/rules/board"
    theirs = json.loads(visit("how-to-play.html").call(modules, TWIN, actions))
    for action, state, twin in zip(actions, states, theirs, strict=True):
        assert state == twin, action
    assert len({state[0] for state in states} - {None}) == 13
    assert {state[3] for state in states} == {None, "won", "over", "won-and-over"}
