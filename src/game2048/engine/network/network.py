"""Network files: gzipped safetensors, read strictly."""

from __future__ import annotations

import gzip
import io
import json
import os
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from game2048.engine.network.tuples import LAYOUTS, TUPLES, UNIT, WEIGHT_COUNT

_VERSION = 3
_SIZES = ("2x4", "3x3", "3x4", "4x4")
_ARITHMETIC = {"tuples": [list(cells) for cells in TUPLES], "unit": UNIT}
_MAX_HEADER = 2**16
_MAX_SIZE = 8 + _MAX_HEADER + 2 * WEIGHT_COUNT


class NetworkError(ValueError):
    """The file is damaged, or is not one of our networks."""


class Calibration(NamedTuple):
    """How a search turns a network's output into true chances."""

    offset: float = 0.0
    """Added to the log odds, since a player who searches is safer than the one that trained."""
    goal_offset: float = 0.0
    """The same in an endgame, where an estimate competes with solved values."""
    hidden: float = 0.0
    """How much, from 0 to 1, the discount on later deaths flatters a board that is all but lost."""
    odds: float = 1.0
    crowding: float = 1.0
    """The odds of dying are multiplied by `odds`, and by `crowding` for each tile from 512 up
    after the third. A network fears disorder whenever it will kill, and the more large tiles
    there are, the sooner that is."""


@dataclass(frozen=True, eq=False)
class Network:
    """Trained weights, the discount per move they were trained with, and how they were made."""

    weights: NDArray[np.int16] = field(repr=False)
    discount: float
    command: str = ""
    size: str = "4x4"
    layout: str = "plain"
    calibration: Calibration = Calibration()  # noqa: RUF009 (it is immutable)

    def __post_init__(self) -> None:
        # Compiled code does not check bounds.
        if self.weights.shape != (WEIGHT_COUNT,) or self.weights.dtype != np.int16:
            raise NetworkError(f"a network has {WEIGHT_COUNT} int16 weights")
        if self.layout not in LAYOUTS:
            raise NetworkError(f"a network's layout is one of {', '.join(LAYOUTS)}")

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Network:
        try:
            with Path(path).open("rb") as file:
                return cls.from_bytes(file.read(_MAX_SIZE + 1))
        except NetworkError as error:
            raise NetworkError(f"{path}: {error}") from None

    @classmethod
    def from_bytes(cls, data: bytes) -> Network:
        data = _unpack(data)
        about = _metadata(data)
        try:
            planes = safetensors.numpy.load(data)
        except (safetensors.SafetensorError, KeyError, TypeError, ValueError):
            raise NetworkError("the network is damaged: its weights cannot be read") from None
        shapes = {name: (plane.dtype, plane.shape) for name, plane in planes.items()}
        if shapes != dict.fromkeys(("low", "high"), (np.dtype(np.uint8), (WEIGHT_COUNT,))):
            raise NetworkError("the network is damaged: its weights have the wrong shape")
        zigzag = planes["high"].astype(np.uint16) << 8 | planes["low"]
        weights = (zigzag >> 1 ^ -(zigzag & 1)).view(np.int16)
        command = str(about.get("command", ""))
        return cls(weights, about["discount"], command, about["size"], about["layout"])

    def to_bytes(self, effort: int = 9) -> bytes:
        """Write the file. `effort` is gzip's level."""
        # Zigzag coding leaves the high bytes nearly all zero, which gzip likes.
        zigzag = (self.weights << 1 ^ self.weights >> 15).view(np.uint16)
        planes = {"low": zigzag.astype(np.uint8), "high": (zigzag >> 8).astype(np.uint8)}
        fields = ("size", "layout", "discount", "command")
        about = {"version": _VERSION, **_ARITHMETIC} | {it: getattr(self, it) for it in fields}
        data = safetensors.numpy.save(planes, {"game2048": json.dumps(about)})
        return gzip.compress(data, effort, mtime=0)


def _unpack(data: bytes) -> bytes:
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_MAX_SIZE + 1)
        except EOFError:
            raise NetworkError("the network is cut short") from None
        except (OSError, zlib.error):
            raise NetworkError("the network is damaged: it cannot be unpacked") from None
    if len(data) > _MAX_SIZE:
        raise NetworkError("that is too large to be a game2048 network")
    return data


def _metadata(data: bytes) -> dict[str, Any]:
    length = min(int.from_bytes(data[:8], "little"), _MAX_HEADER)
    try:
        about: dict[str, Any] = json.loads(
            json.loads(data[8 : 8 + length])["__metadata__"]["game2048"]
        )
        version, discount = about["version"], about["discount"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise NetworkError("that is not a game2048 network") from None
    about["layout"] = "plain" if version in (1, 2) else about.get("layout")
    is_known = version in range(1, _VERSION + 1) and about["layout"] in LAYOUTS
    if not is_known or any(about.get(key) != value for key, value in _ARITHMETIC.items()):
        raise NetworkError("the network is from another version of game2048")
    if not (isinstance(discount, float) and 0 < discount < 1):
        raise NetworkError("the network is damaged: its discount is not between 0 and 1")
    about["size"] = "4x4" if version == 1 else about.get("size")
    if about["size"] not in _SIZES:
        raise NetworkError("the network is damaged: it names no board size")
    return about
