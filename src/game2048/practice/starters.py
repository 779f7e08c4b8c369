"""Make the Practice page's starter set from model players' games. See docs/practice.md."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Any

from game2048.advice.grades import CLEAR_LEAD
from game2048.advice.risk import cost
from game2048.engine import Limit, Solver
from game2048.lab import RecipePlayer
from game2048.review import GradedMove, Line, Reviewer
from game2048.rules.board import WINNING_TILE, Board, Direction
from game2048.strategy import HOMES, PRIORITY, allowed

Puzzle = dict[str, Any]

LEVELS = ("easy", "medium", "hard")
# The theme of a puzzle that the recipe gets wrong.
BEYOND = "beyond"
# The kinds of mistake whose reasons show the point of each theme.
_TELLING = {
    "home": {"corner"},
    "gap": {"forced"},
    "alive": {"room"},
    "snake": {"merge", "order"},
    "now": {"merge", "order"},
    BEYOND: {"corner", "forced", "merge", "order"},
}
_HOME = HOMES[0]
# It plays a wrong move now and then, which gives untidy boards to mend.
_PLAYER = RecipePlayer(slips=0.002)
# The rules that need no second slide to be pictured.
_AT_A_GLANCE = PRIORITY[:3]
# More than Practice asks of a player's own moments, so that a retrained solver still agrees.
_LEAD = 1.5 * CLEAR_LEAD
_GAMES_A_PUZZLE = 60
# Clear choices are commonest on crowded boards, but a beginner has never seen a 1024.
_LARGE, _LARGE_SHARE = 1024, 0.3


def starter_set(seed: int, each: int, progress: Callable[[int, int], None]) -> list[Puzzle]:
    """Return up to `each` puzzles on every theme: easiest first, with the themes taking turns."""
    found: dict[str, list[Puzzle]] = {theme: [] for theme in _TELLING}
    solver, reviewer = Solver(), Reviewer()
    for game_seed in range(seed, seed + each * _GAMES_A_PUZZLE):
        wanted = [theme for theme, puzzles in found.items() if len(puzzles) < each]
        if not wanted:
            break
        # A theme that is still short after a third of the games takes any board.
        most_large = each * (_LARGE_SHARE if 3 * (game_seed - seed) < each * _GAMES_A_PUZZLE else 1)
        for board, best in _clear_choices(solver, game_seed):
            for theme in wanted:
                # No direction is the answer so often that it could be guessed.
                is_common = 2 * sum(it["best"] == best.number for it in found[theme]) >= each
                has_room = sum(map(_is_large, found[theme])) < most_large
                if is_common or (board.largest_tile >= _LARGE and not has_room):
                    continue
                if puzzle := _puzzle(reviewer, board, best, theme):
                    found[theme].append(puzzle)
                    # One from a game, as neighbouring positions are much alike.
                    wanted.remove(theme)
                    break
        progress(sum(map(len, found.values())), each * len(found))
    ranked = (sorted(puzzles, key=_difficulty) for puzzles in found.values())
    in_turn = (puzzle for row in zip_longest(*ranked) for puzzle in row if puzzle)
    return sorted(in_turn, key=lambda puzzle: LEVELS.index(puzzle["level"]))


def _is_large(puzzle: Puzzle) -> bool:
    return Board.parse(puzzle["board"]).largest_tile >= _LARGE


def _difficulty(puzzle: Puzzle) -> tuple[bool, float]:
    return _is_large(puzzle), -puzzle["lead"]


def _clear_choices(solver: Solver, seed: int) -> Iterator[tuple[Board, Direction]]:
    """Yield boards before the win on which one move of three or four stands out, with that move."""
    for turn in _PLAYER.play(seed).turns:
        board = turn.board
        if board.largest_tile >= WINNING_TILE:
            return
        values = solver.search(board, Limit(depth=2)).values
        if len(values) > 2:
            (best, top), (_, second), *_ = values.items()
            if top > 0.75 and cost(second, top) >= CLEAR_LEAD:
                yield board, best


def _puzzle(reviewer: Reviewer, board: Board, best: Direction, theme: str) -> Puzzle | None:
    """Return a puzzle as the browser reads it, or None if the board does not show the theme."""
    lures = _lures(board, best, theme)
    if not lures:
        return None
    lure = reviewer.examine(board, lures[0], _HOME)
    if lure.best != best or lure.lead < _LEAD or lure.kind not in _TELLING[theme]:
        return None
    others = [way for way in board.legal_moves if way not in (best, lure.played)]
    # The first mistake is the one that the theme is about.
    mistakes = [lure, *(reviewer.examine(board, way, _HOME) for way in others)]
    # "A better snake" points to nothing on the board.
    if not all(it.why and it.kind and it.why.code != "orders" for it in mistakes):
        return None
    is_easy = allowed(board, _HOME, _AT_A_GLANCE) == [best]
    return {
        "level": "hard" if theme == BEYOND else "easy" if is_easy else "medium",
        "theme": theme,
        "board": board.code,
        "best": best.number,
        "lead": round(lure.lead, 3),
        "mistakes": [_mistake(mistake) for mistake in mistakes],
    }


def _lures(board: Board, best: Direction, theme: str) -> list[Direction]:
    """Return the wrong moves of a player who lacks just what the theme teaches."""
    if theme != "home" and board.rows[-1][0] != board.largest_tile:
        return []
    chosen = allowed(board, _HOME)
    if theme == BEYOND:
        return [] if best in chosen else chosen
    lacking = allowed(board, _HOME, [rule for rule in PRIORITY if rule != theme])
    return [way for way in lacking if way != best] if chosen == [best] else []


def _mistake(move: GradedMove) -> dict[str, Any]:
    assert move.why and move.lines
    return {
        "played": move.played.number,
        "why": {"code": move.why.code, "values": move.why.values},
        "lines": [_line(line) for line in move.lines],
    }


def _line(line: Line) -> dict[str, Any]:
    steps = [
        {"direction": way.number} | ({"spawn": spawn._asdict()} if spawn else {})
        for way, spawn in line.steps
    ]
    return {"steps": steps, "marked": line.marked, "spawns": line.spawns}
