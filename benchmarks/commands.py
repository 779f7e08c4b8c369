"""Start-up and memory of whole commands, beside importing their libraries. Unix only."""

import os
import subprocess
import sys
import tempfile
import termios
import time
from statistics import median

HINT = "-m game2048 hint 1000231045326a82"


def run(arguments: str, **environment: str) -> tuple[float, float]:
    """Seconds, and the most memory in MB."""
    began = time.perf_counter()
    line = [sys.executable, *arguments.split()]
    process = subprocess.Popen(line, stdout=subprocess.DEVNULL, env=os.environ | environment)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def terminal_start(folder: str) -> float:
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    began, screen = time.perf_counter(), b""
    with subprocess.Popen(
        [sys.executable, "-m", "game2048", "play"],
        env=os.environ | {"GAME2048_DATA": folder},
        **dict.fromkeys(("stdin", "stdout", "stderr"), theirs),
    ) as process:
        while b"Score" not in screen:
            screen += os.read(ours, 2**16)
        seconds = time.perf_counter() - began
        process.kill()
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print("first hint: {:.1f} s, {:.0f} MB".format(*run(HINT, NUMBA_CACHE_DIR=folder)))
        later = median(run(HINT, NUMBA_CACHE_DIR=folder)[0] for _ in range(7))
        floor = median(run("-c __import__('numba')")[0] for _ in range(7))
        print(f"later hints: {later:.2f} s ({later / floor:.1f}× importing Numba)")
        start = median(terminal_start(folder) for _ in range(7))
        floor = median(run("-c __import__('textual.app')")[0] for _ in range(7))
        print(f"terminal game: {start:.2f} s ({start / floor:.1f}× importing Textual)")
    run("-m game2048 simulate solver --depth 1 --games 1")
    for options in ("--games 2", "--depth 1 --games 20", "--depth 1 --games 2000"):
        print(
            f"simulate solver {options}: {run(f'-m game2048 simulate solver {options}')[1]:.0f} MB"
        )


if __name__ == "__main__":
    main()
