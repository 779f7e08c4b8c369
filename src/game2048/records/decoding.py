"""JSON as the browser reads it, so that what opens here opens there. Twin: `fields.js`."""

import json
import math
import re
from datetime import UTC, datetime
from typing import Any

from game2048.records.replay import RecordError
from game2048.rules.spawn import MAX_SEED

_DATE = (
    r"([1-9]\d{3}-\d\d-\d\d)"
    r"(?:[T ]((?:[01]\d|2[0-3]):[0-5]\d)(?:(:[0-5]\d)(?:[.,]\d+)?)?"
    r" ?(?:Z|UTC|([+-](?:[01]\d|2[0-3])):?([0-5]\d)?)?)?"
)


def text_of(source: str | bytes) -> str:
    if not isinstance(source, str):
        source = source.decode(json.detect_encoding(source), "replace")
    # A no-break space that an editor saved as Latin-1 is U+FFFD by now.
    text = re.sub(r"^[\s\ufeff\ufffd]+", "", source)
    if text.startswith("`"):
        # Copied out of a chat or a bug report, with its code fence.
        text = re.sub(r"^`{1,3}(\w*\r?\n)?|`{1,3}$", "", text.rstrip()).lstrip()
    return text


def parse(text: str) -> dict[str, Any]:
    bare = text.rstrip().removesuffix("\ufffd")
    try:
        fields = json.loads(bare, parse_constant=_number, parse_float=_number)
    except (ValueError, RecursionError):
        raise RecordError("the record is not valid JSON: it may be cut short") from None
    return fields if isinstance(fields, dict) else {}


def _number(text: str) -> float | None:
    """Read a number as JavaScript would store it: 2.0 as 2, and what is not finite as None."""
    if not math.isfinite(number := float(text)):
        return None
    return int(number) if number.is_integer() and abs(number) <= MAX_SEED else number


def is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= MAX_SEED


def matches(pattern: str, value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch(pattern, value, re.ASCII))


def is_shallow(value: object, depth: int = 64) -> bool:
    """Tell whether a value can be written again without running out of stack."""
    if not isinstance(value, dict | list):
        return True
    parts = value.values() if isinstance(value, dict) else value
    return depth > 0 and all(is_shallow(part, depth - 1) for part in parts)


def instant(value: object) -> datetime | None:
    """Read an ISO 8601 date, to the second, or return None. With no zone it is in UTC."""
    if not (isinstance(value, str) and (match := re.fullmatch(_DATE, value, re.ASCII))):
        return None
    day, time, seconds, hours, minutes = match.groups()
    text = f"{day}T{time or '00:00'}{seconds or ':00'}{hours or '+00'}:{minutes or '00'}"
    try:
        moment = datetime.fromisoformat(text).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
    return moment if moment.year >= 1000 else None
