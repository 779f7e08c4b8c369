"""Every word of advice, in one table that the browser reads too. Twin: `words.js`."""

import math
import re
from dataclasses import dataclass, field
from typing import Any

from game2048 import strategy
from game2048.advice import grades

# A name in braces is a parameter, or a phrase that a parameter chooses from the tables below.
SENTENCES = {
    "chances_of_goal": "Chance of missing the {tile}",
    "chances_of_survival": "Chance of losing within {horizon} moves",
    "leaves": "{played} pulls your {tile} out of its corner. {best} keeps it there.",
    "strays": "{best} gets your largest tile into your corner, and {played} does not.",
    "outgrows": "{played} makes your largest tile outside your corner, and {best} does not.",
    "lifts": "{played} slides your tiles away from your home edge. {best} does not.",
    "feeds": "{best} feeds the snake {a_tile} here, and {played} does not.",
    "holds": "{best} keeps the snake's {tile} here, and {played} does not.",
    "delays": "{best} gives the snake {a_tile} here at once. After {played} it has to wait.",
    "readies": "{best}, then {reply}, can feed the snake {a_tile} here.",
    "orders": "{best} leads to a better snake than {played}.",
    "narrows": "{played} leaves just one hole among your tiles, and {best} does not.",
    "boxes": "{played} leaves just one hole, and a new {tile} there forces {reply}.",
    "gambles": "After {played}, a new {tile} in the last free cell ends the game.",
    "wins": "{best} wins the game at once, and {played} does not.",
    "spoils": "{played} {harm}.",
    "misses": "{best} {gain}, and {played} does not.",
    "forces": "After {played}, {new_tile} forces {reply}, which {harm}.",
    "ends": "{then} {new_tile} ends the game. {way_out}",
    "traps": "{then} {new_tile} all but jams the board. {way_out}",
    "jams": "{then} the board can jam within {moves} moves ({odds}). {way_out}",
    "crowds": "{best} merges more tiles than {played}, and leaves more room.",
    "deep": "{best} is safer than {played}, for reasons that lie many moves ahead.",
    # Only stored puzzles have these, and likewise `clear`, `freed` and `escape_merge` below.
    "corners": "After {played}, {new_tile} leaves no move that {keep}.",
    "exposes": "{played} {harm}.",
    "prepares": "{best}, then {reply}, usually {gain}. Starting with {played} seldom does.",
    "blocks": "After {played}, {new_tile} lands between your two {tile}s.",
    "buries": "After {played}, {new_tile} leaves a tile walled in by much larger ones.",
    "stalls": "{then} the board stays crowded. {best} leaves more to merge next.",
    "builds": "Played out, {best} builds a {tile} within {moves} moves, and {played} does not.",
    # Hint puts a rule's title before these.
    "hint_leaves": "it keeps your {tile} in its corner.",
    "hint_strays": "it gets your largest tile into the {corner} corner.",
    "hint_outgrows": "{played} would make your largest tile outside your corner.",
    "hint_lifts": "avoid {played} while another move keeps your corner.",
    "hint_feeds": "it puts {a_tile} in {line}.",
    "hint_holds": "it keeps your {tile} in place in {line}.",
    "hint_delays": "it puts {a_tile} in {line} at once.",
    "hint_readies": "then {reply} can put {a_tile} in {line}.",
    "hint_orders": "it leads to the best snake.",
    "hint_narrows": "it avoids leaving just one hole.",
    "hint_boxes": "it avoids a lone hole that could force {reply}.",
    "hint_gambles": "it gives the next tile the least chance to end the game.",
    "hint_wins": "{best} wins now.",
    "hint_wins_at_a_risk": "{best} wins now. To play on it is riskier ({odds}) than {reply}.",
    "hint_spoils": "It {keep}.",
    "hint_misses": "It {gain}.",
    "hint_forces": "{played} could force you {reply}.",
    "hint_ends": "{played} could end the game.",
    "hint_traps": "{played} could jam the board.",
    "hint_jams": "{played} could jam the board.",
    "hint_crowds": "It makes more room than {played}.",
    "hint_deep": "It is safer further ahead.",
    "hint_even": "The directions hardly differ here.",
    "hint_smooth": "It keeps tiles of like size together.",
    "hint_hopeless": "Every direction loses, barring great luck.",
    "hint_only": "It is the only move.",
    "hint_over": "The game is over.",
}
FEATURES = {
    "corner": {
        "kind": "corner",
        "harm": "pulls your {tile} out of its corner",
        "gain": "puts your {tile} in a corner",
        "keep": "keeps your {tile} in a corner",
    },
    "edge": {
        "kind": "corner",
        "harm": "pushes your {tile} into the middle",
        "gain": "brings your {tile} to an edge",
        "keep": "keeps your {tile} on an edge",
    },
    "chain": {
        "kind": "order",
        "harm": "splits your {larger} from your {tile}",
        "gain": "puts your {tile} beside your {larger}",
        "keep": "keeps your {tile} beside your {larger}",
    },
    "pair": {
        "kind": "merge",
        "harm": "moves your {tile}s out of line",
        "gain": "lines up two {tile}s",
        "keep": "keeps two {tile}s lined up",
    },
    "merge": {"kind": "merge", "gain": "merges two {tile}s"},
    "clear": {
        "kind": "order",
        "harm": "walls a tile in among much larger ones",
        "gain": "gets the walled-in tile out",
        "keep": "avoids walling a tile in",
    },
    "freed": {
        "kind": "order",
        "harm": "walls a tile in again",
        "gain": "leaves fewer tiles walled in",
        "keep": "keeps a once walled-in tile free",
    },
}
PHRASES = {
    "escape_pair": "{best} leaves two {tile}s to merge.",
    "escape_room": "{best} leaves more room.",
    "escape_merge": "After {best}, a new {tile} still leaves a merge.",
    "escape_odds": "{best} has better odds.",
    "then": "After {played},",
    "then_bare": "{played} leaves nothing to merge, so",
    "tile_anywhere": "any new tile",
    "tile_here": "a new tile here ({odds})",
    "spawn_anywhere": "a new {spawn} ({odds})",
    "spawn_here": "a new {spawn} here ({odds})",
    "row_0": "your {edge}",
    "row_1": "the snake's second line",
    "row_2": "the snake's third line",
    "overrules": "That outweighs the five rules here.",
    "never": "almost none",
    "surely": "almost sure",
}
# A reason that is not here has the kind of its feature.
KIND_OF = {
    **dict.fromkeys(("leaves", "strays", "outgrows", "lifts"), "corner"),
    **dict.fromkeys(("feeds", "holds", "readies", "orders"), "order"),
    **dict.fromkeys(("delays", "wins", "builds"), "merge"),
    **dict.fromkeys(("narrows", "boxes", "forces", "corners"), "forced"),
    **dict.fromkeys(("gambles", "ends", "traps", "jams", "crowds", "stalls"), "room"),
}
# The rule of the recipe that guards against each kind of mistake.
KINDS = {
    kind: {"rule": rule, "name": strategy.RULES[rule]["title"]}
    for kind, rule in zip(
        ("corner", "order", "merge", "forced", "room"), strategy.RULES, strict=True
    )
}
# What a review says of a game with no habit to work on. On 4×4, `sound` comes before it.
VERDICTS = {
    "sound": "No weak habit.",
    "moments": "These moves cost you most.",
    "luck": "This loss was bad luck.",
    "clean": "No mistakes found.",
}
# Parameters that hold a direction, which advice writes as the name of a move.
DIRECTION_NAMES = ("played", "best", "reply")


@dataclass(frozen=True)
class Reason:
    """A code and its parameters. `str` puts it in words."""

    code: str
    values: dict[str, Any] = field(default_factory=dict, hash=False)

    @property
    def kind(self) -> str | None:
        """The kind of mistake, a key of `KINDS`."""
        feature = FEATURES.get(self.values.get("feature", ""), {})
        return KIND_OF.get(self.code) or feature.get("kind")

    def __str__(self) -> str:
        text = SENTENCES[self.code]
        if "rule" in self.values:
            text = f"{strategy.RULES[self.values['rule']]['title']}: {text}"
        return self._fill(f"{text} {PHRASES['overrules']}" if "overrules" in self.values else text)

    def _fill(self, text: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda found: self._fill(self._part(found[1])), text)

    def _part(self, name: str) -> str:
        values = self.values
        if name in values:
            return str(values[name]).title() if name in DIRECTION_NAMES else str(values[name])
        if name == "odds":
            return odds(values["chance"])
        if name == "a_tile":
            return f"{'an' if str(values['tile'])[0] == '8' else 'a'} {values['tile']}"
        if name == "line":
            return PHRASES[f"row_{values['row']}"]
        if name == "then":
            return PHRASES["then_bare" if values["bare"] else "then"]
        if name == "way_out":
            return PHRASES[f"escape_{values['escape']}"]
        if name == "new_tile":
            what = "spawn" if values["spawn"] else "tile"
            return PHRASES[f"{what}_{'anywhere' if values['anywhere'] else 'here'}"]
        return FEATURES[values["feature"]][name]


def odds(chance: float) -> str:
    """Return a chance as a player would say it: "2 in 3", or "1 in 700"."""
    if chance < grades.NO_RISK or chance > 0.95:
        return PHRASES["surely" if chance > 0.95 else "never"]
    if chance < 0.2:
        unit = 10 ** (len(str(math.floor(1 / chance))) - 1)
        return f"1 in {math.floor(1 / chance / unit + 0.5) * unit:,}"
    fractions = [(times, of) for of in (2, 3, 4, 5, 10) for times in range(1, of)]
    return "{} in {}".format(*min(fractions, key=lambda it: abs(it[0] / it[1] - chance)))


def close_odds(chance: float) -> str:
    """Return a chance in enough digits to tell it from any that is clearly worse."""
    if chance >= 0.01:
        return f"{100 * chance:.1f}%"
    return odds(chance) if chance < grades.NO_RISK else f"1 in {math.floor(1 / chance):,}"
