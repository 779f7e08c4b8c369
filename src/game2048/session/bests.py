"""Personal bests: what a game earns, and which of two figures is better. Twin: `bests.js`."""

from collections.abc import Mapping

from game2048.rules.game import Game
from game2048.rules.size import Size

Bests = dict[str, int]


def best_name(name: str, size: Size) -> str:
    return name if size == "4x4" else f"{size} {name}"


def earned(game: Game) -> Bests:
    if game.practice or not game.move_count:
        return {}
    figures = {"score": game.score}
    if not (game.hints or game.undos):
        figures["unhelped_score"] = game.score
        figures |= {f"time_to_{it.tile}": it.ms for it in game.milestones if it.ms is not None}
        if game.win:
            figures |= {"fewest_moves": game.win.moves, "lowest_score": game.win.score}
    return {best_name(name, game.size): figure for name, figure in figures.items()}


def merged(*sources: Mapping[str, object]) -> Bests:
    """Return the better of each figure. Whatever is not a figure is left out."""
    bests: Bests = {}
    for source in sources:
        for name, figure in source.items():
            if type(figure) is int and figure >= 0:
                better = max if name.split(" ")[-1] in ("score", "unhelped_score") else min
                bests[name] = better(bests.get(name, figure), figure)
    return bests
