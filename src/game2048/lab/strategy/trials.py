"""What the strategy page measures: the recipe a rule at a time, its slips, and the usual tips."""

from typing import NamedTuple

from game2048.lab.strategy.player import RecipePlayer
from game2048.strategy import PRIORITY

SLIPS = tuple(RecipePlayer(slips=share, firm=firm) for firm in (0, 3) for share in (0.01, 0.03))


class Trial(NamedTuple):
    """Two lists of rules that differ in the tip alone."""

    following: tuple[str, ...]
    baseline: tuple[str, ...]


def _adding(rule: str, before: str = "snake", rules: tuple[str, ...] = PRIORITY) -> Trial:
    place = rules.index(before)
    return Trial((*rules[:place], rule, *rules[place:]), rules)


def _replacing(old: tuple[str, ...], new: tuple[str, ...]) -> tuple[str, ...]:
    place = PRIORITY.index(old[0])
    return (*PRIORITY[:place], *new, *PRIORITY[place + len(old) :])


_HOMELESS = _replacing(("home",), ())
_NO_SNAKE = _replacing(("snake", "now"), ("points",))

# A tip's first trial gives its verdict. Further ones show what its worth depends on.
TRIALS: dict[str, tuple[Trial, ...]] = {
    "every-which-way": (Trial(PRIORITY, _HOMELESS),),
    "corner": (Trial(PRIORITY, _replacing(("home",), ("never-up",))),),
    "no-fourth-direction": (
        Trial(_replacing(("home",), ("never-up",)), _HOMELESS),
        Trial(PRIORITY, _replacing(("home",), ("corner",))),
        _adding("never-up", before="alive"),
    ),
    "snake": (Trial(PRIORITY, _NO_SNAKE),),
    "slow-down": (
        Trial(PRIORITY, _replacing(("snake",), ("snake-when-roomy",))),
        Trial(PRIORITY, _replacing(("snake",), ("snake-when-tight",))),
    ),
    "two-directions": (_adding("two-directions"), Trial((*PRIORITY, "two-directions"), PRIORITY)),
    "anchor-row": (_adding("anchor-row"), _adding("anchor-row", "points", _NO_SNAKE)),
    "no-stranding": (_adding("no-stranding"), _adding("no-stranding", before="now")),
    "every-merge": (_adding("every-merge"), _adding("every-merge", before="now")),
    "most-empty": (_adding("most-empty"), _adding("most-empty-when-full")),
    "careless-opening": (_adding("careless-opening", before="alive"),),
    "spam": (_adding("spam", before="alive"),),
    "cycle": (_adding("cycle", before="alive"),),
    "block": (Trial(_replacing(("snake", "now"), ("block", "block-now")), PRIORITY),),
}
