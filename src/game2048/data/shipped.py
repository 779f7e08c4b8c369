"""Where the shipped networks are. Apart from the engine, so the site builds without Numba."""

from pathlib import Path

DATA = Path(__file__).parent
# "block" is a table of solved positions, and travels as the networks do.
ROLES = ("solver", "endgame", "block", "2x4", "3x3", "3x4")


def shipped_network(role: str) -> Path:
    """Networks are named by their hash, so a cache can never serve a stale one."""
    (path,) = DATA.glob(f"{role}-*.safetensors.gz")
    return path
