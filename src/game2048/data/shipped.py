"""Where the shipped networks are. Apart from the engine, so the site builds without Numba."""

import json
from pathlib import Path

DATA = Path(__file__).parent
# "block" is a table of solved positions, and travels as the networks do.
ROLES = ("solver", "endgame", "block", "2x4", "3x3", "3x4")
# Beside the networks and not in them, because any change to the search calls for a new fit.
CALIBRATIONS: dict[str, list[float]] = json.loads((DATA / "calibration.json").read_bytes())


def shipped_network(role: str) -> Path:
    """Return a role's file. Its name has its hash, so that no cache can serve a stale one."""
    (path,) = DATA.glob(f"{role}-*.safetensors.gz")
    return path
