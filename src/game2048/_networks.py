"""Where the shipped networks are. Apart from the engine, so the site builds without Numba."""

from pathlib import Path
from typing import Literal

DATA = Path(__file__).parent / "data"


def shipped_network(role: Literal["solver"]) -> Path:
    """Networks are named by their hash, so a cache can never serve a stale one."""
    (path,) = DATA.glob(f"{role}-*.safetensors.gz")
    return path
