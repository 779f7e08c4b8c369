"""Every word of advice, in one table that the browser reads too. Twin: `words.js`."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, field
from typing import Any

CHANCES_TITLE = "Chance of losing soon"

# A name in braces is a parameter, or a phrase that a parameter chooses from the tables below.
SENTENCES = {
    "spoils": "{played} {harm}.",
    "exposes": "{played} {harm}, and {new_tile} {stuck}.",
    "misses": "{best} {gain}, and {played} does not.",
    "prepares": "{best}, then {reply}, usually {gain}. Starting with {played} seldom does.",
    "forces": "After {played}, {new_tile} forces {reply}, which {harm}.",
    "corners": "After {played}, {new_tile} leaves no move that {keep}.",
    "blocks": "After {played}, {new_tile} lands between your two {tile}s.",
    "buries": "After {played}, {new_tile} leaves a tile walled in by much larger ones.",
    "ends": "{then} {new_tile} ends the game. {way_out}",
    "traps": "{then} {new_tile} all but jams the board. {way_out}",
    "jams": "{then} the board can jam within {moves} moves ({odds}). {way_out}",
    "crowds": "{best} merges more tiles. After {played} the board stays crowded.",
    "stalls": "{then} the board stays crowded. {best} leaves more to merge next.",
    "builds": "Played out, {best} builds a {tile} within {moves} moves, and {played} does not.",
    "deep": "{best} is safer than {played}, for reasons that lie many moves ahead.",
    "unlucky": "You made no mistake from here on. The new tiles went against you.",
    "tightens": "This was your last healthy board. The move was sound, but a mistake followed.",
    "hint_spoils": "It {keep}.",
    "hint_exposes": "It {keep}.",
    "hint_misses": "It {gain}.",
    "hint_prepares": "Then {reply} usually {gain}.",
    "hint_forces": "{played} could force you {reply}.",
    "hint_corners": "{played} risks a move that {harm}.",
    "hint_blocks": "{played} lets a tile between your {tile}s.",
    "hint_buries": "{played} could get a tile walled in.",
    "hint_ends": "{played} could end the game.",
    "hint_traps": "{played} could jam the board.",
    "hint_jams": "{played} could jam the board.",
    "hint_crowds": "It makes more room than {played}.",
    "hint_stalls": "It leaves more to merge than {played}.",
    "hint_deep": "It is safest further ahead.",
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
        "stuck": "keeps it out",
        "gain": "puts your {tile} in a corner",
        "keep": "keeps your {tile} in a corner",
    },
    "edge": {
        "kind": "corner",
        "harm": "pushes your {tile} into the middle",
        "stuck": "holds it there",
        "gain": "brings your {tile} to an edge",
        "keep": "keeps your {tile} on an edge",
    },
    "chain": {
        "kind": "order",
        "harm": "splits your {larger} from your {tile}",
        "stuck": "keeps them apart",
        "gain": "puts your {tile} beside your {larger}",
        "keep": "keeps your {tile} beside your {larger}",
    },
    "pair": {
        "kind": "merge",
        "harm": "moves your {tile}s out of line",
        "stuck": "keeps them apart",
        "gain": "lines up two {tile}s",
        "keep": "keeps two {tile}s lined up",
    },
    "merge": {"kind": "merge", "gain": "merges two {tile}s"},
    "clear": {
        "kind": "buried",
        "harm": "walls a tile in among much larger ones",
        "gain": "gets the walled-in tile out",
        "keep": "avoids walling a tile in",
    },
    "freed": {
        "kind": "buried",
        "harm": "walls a tile in again",
        "stuck": "holds it there",
        "gain": "frees a walled-in tile",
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
    "tie": "{tie} is as good.",
    "haste": "Most of your mistakes came on your quicker moves.",
    "unlucky": "The end was bad luck.",
    "never": "almost none",
    "surely": "almost sure",
}
# A reason that is not here has the kind of its feature.
KIND_OF = {
    "forces": "forced",
    "corners": "forced",
    "builds": "merge",
    "ends": "room",
    "traps": "room",
    "jams": "room",
    "stalls": "room",
    "crowds": "room",
}
# `rule` is the rule of the recipe that the lesson is about.
KINDS = {
    "corner": {
        "name": "Large tiles adrift",
        "rule": "home",
        "lesson": "Letting your largest tiles drift cost you most.",
        "remedy": "Keep the largest in one corner, and the next ones along its edge.",
    },
    "forced": {
        "name": "Forced moves",
        "rule": "gap",
        "lesson": "Leaving yourself only bad moves cost you most.",
        "remedy": "Before you slide, check that a safe move will be left wherever the tile lands.",
    },
    "buried": {
        "name": "Walled-in tiles",
        "rule": "snake",
        "lesson": "Small tiles walled in by large ones cost you most.",
        "remedy": "Leave no gaps among your large tiles for a new one to land in.",
    },
    "order": {
        "name": "Broken chains",
        "rule": "snake",
        "lesson": "Splitting up your large tiles cost you most.",
        "remedy": "Keep each beside the next in size, so that one merge leads to another.",
    },
    "merge": {
        "name": "Missed merges",
        "rule": "now",
        "lesson": "Leaving equal tiles apart cost you most.",
        "remedy": "Look one slide ahead for the move that lines up your largest pair.",
    },
    "room": {
        "name": "Crowded boards",
        "rule": "alive",
        "lesson": "Risky moves on a crowded board cost you most.",
        "remedy": "With few cells free, slow down and pick a move that leaves a pair to merge.",
    },
}
# The lessons of games with no mistake to learn from.
VERDICTS = {
    "luck": {
        "lesson": "This loss was bad luck.",
        "remedy": "Play the same way again.",
    },
    "deep": {
        "lesson": "Your mistakes here had no simple cause.",
        "remedy": "Play out the lines to see where they lead.",
    },
    "clean": {"lesson": "No mistakes found.", "remedy": "Well played."},
}
# Parameters that hold a direction, which advice writes as the name of a move.
DIRECTION_NAMES = ("played", "best", "reply", "tie")


@dataclass(frozen=True)
class Reason:
    """A code and its parameters. `str` puts it in words."""

    code: str
    values: dict[str, Any] = field(default_factory=dict, hash=False)

    @property
    def kind(self) -> str | None:
        """The kind of mistake, a key of `KINDS`."""
        return KIND_OF.get(self.code) or FEATURES.get(self.values.get("feature", ""), {}).get(
            "kind"
        )

    def __str__(self) -> str:
        tie = f" {PHRASES['tie']}" if "tie" in self.values else ""
        return self._fill(SENTENCES[self.code] + tie)

    def _fill(self, text: str) -> str:
        return re.sub(r"\{(\w+)\}", lambda found: self._fill(self._part(found[1])), text)

    def _part(self, name: str) -> str:
        values = self.values
        if name in values:
            return str(values[name]).title() if name in DIRECTION_NAMES else str(values[name])
        if name == "odds":
            return odds(values["chance"])
        if name == "then":
            return PHRASES["then_bare" if values["bare"] else "then"]
        if name == "way_out":
            return PHRASES[f"escape_{values['escape']}"]
        if name == "new_tile":
            what = "spawn" if values["spawn"] else "tile"
            return PHRASES[f"{what}_{'anywhere' if values['anywhere'] else 'here'}"]
        return FEATURES[values["feature"]][name]


def odds(chance: float) -> str:
    """A chance as a player would say it: "2 in 3", or "1 in 700"."""
    if chance < 0.0001 or chance > 0.95:
        return PHRASES["surely" if chance > 0.95 else "never"]
    if chance < 0.2:
        unit = 10 ** (len(str(math.floor(1 / chance))) - 1)
        return f"1 in {math.floor(1 / chance / unit + 0.5) * unit:,}"
    fractions = [(times, of) for of in (2, 3, 4, 5, 10) for times in range(1, of)]
    return "{} in {}".format(*min(fractions, key=lambda it: abs(it[0] / it[1] - chance)))
