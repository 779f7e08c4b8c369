"""The lines under the board, for each state of a session."""

from game2048.rules.board import Direction
from game2048.rules.game import Game
from game2048.session import Advice, Offer, Session, origin_of
from game2048.session.controls import CONTROLS

_ORDER = (Direction.LEFT, Direction.UP, Direction.DOWN, Direction.RIGHT)


def status(session: Session, offer: Offer | None, is_solver_warm: bool, is_slow: bool) -> list[str]:
    lines = [
        f"{session.warning} U takes it back." if session.is_warned else "",
        *_position(session, is_solver_warm, is_slow),
    ]
    if offer:
        lines.append(f"{_offer_name(offer, session.game)} is kept. B brings it back.")
    return [line for line in lines if line]


def _offer_name(offer: Offer, game: Game) -> str:
    if offer.id == origin_of(game):
        return "Your own game"
    return (
        f"Your game of {_counted(offer.score, 'point')}" if offer.is_earlier else "Your last game"
    )


def _position(session: Session, is_solver_warm: bool, is_slow: bool) -> list[str]:
    game, question = session.game, session.question
    if question and question.purpose != "check" and not is_solver_warm:
        return ["The solver is warming up. You can play on."]
    if session.is_autoplaying:
        return [f"Autoplay{' is thinking' if is_slow else ''}. Any move stops it."]
    if session.ending == "won":
        return [
            f"You win! {game.size.winning_tile} in {game.move_count:,} moves. Enter: Keep going."
        ]
    if session.ending:
        title = "Game over." if session.ending == "over" else "You win! Game over."
        is_best = not game.practice and game.score == session.best_score
        line = f"{title}{' A new best!' if is_best else ''} U undoes, R starts a new game."
        return [line, daily_line(game) if game.day and not game.practice else ""]
    if session.slide:
        return ["Move the ? to where the new tile appeared, and press 2 or 4."]
    if session.advice:
        return _advice(session.advice)
    if question and question.purpose != "check" and is_slow:
        return ["Thinking…"]
    if session.event == "nothing-to-undo":
        return ["There is nothing to undo."]
    return ["A new best score!" if session.event == "new-best" else ""]


def _advice(advice: Advice) -> list[str]:
    chances = advice.chances or {}
    # Equal chances are said once, or the commonest hint would not fit on its line.
    arrows: dict[str, list[str]] = {}
    for way in _ORDER:
        if way in chances:
            arrows.setdefault(chances[way], []).append(CONTROLS[way].arrow)
    each = [" ".join([*ways, chance]) for chance, ways in arrows.items()]
    return [
        f"Best move: {CONTROLS[advice.best].arrow} {advice.best}. {advice.reason}",
        f"{advice.chances_title}: {'  '.join(each)}",
    ]


def daily_line(game: Game) -> str:
    """Twin: `sharing.js`."""
    helped = f"{_counted(game.hints, 'hint')}, {_counted(game.undos, 'undo')}"
    return (
        f"2048 daily {game.day}: {_counted(game.score, 'point')}, tile {game.board.largest_tile}, "
        f"{_counted(game.move_count, 'move')}, {helped if game.hints or game.undos else 'no help'}."
    )


def duration(ms: float) -> str:
    minutes, seconds = divmod(int(ms / 1000), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
