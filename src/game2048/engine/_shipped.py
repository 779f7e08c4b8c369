"""The networks and the table that come with the package, each read on first use."""

from __future__ import annotations

from functools import cache

from game2048._networks import shipped_network
from game2048.engine import _block
from game2048.engine.network import Network


@cache
def network(role: str) -> Network:
    return Network.load(shipped_network(role))


@cache
def block_table() -> _block.BlockTable:
    return _block.from_bytes(shipped_network("block").read_bytes())
