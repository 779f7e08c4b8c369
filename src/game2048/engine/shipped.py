"""The networks and the table that come with the package, each read on first use."""

from __future__ import annotations

from dataclasses import replace
from functools import cache

from game2048.data.shipped import CALIBRATIONS, shipped_network
from game2048.engine.endgame import block
from game2048.engine.network.network import Calibration, Network


@cache
def network(role: str) -> Network:
    calibration = Calibration(*CALIBRATIONS[role])
    return replace(Network.load(shipped_network(role)), calibration=calibration)


@cache
def block_table() -> block.BlockTable:
    return block.from_bytes(shipped_network("block").read_bytes())
