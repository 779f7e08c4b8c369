"""Moves a second on one thread, beside TDL2048+ with the same tuples. Each uses its own weights."""

import argparse
import re
import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from game2048.engine import Recipe, Trainer
from game2048.engine.network.tuples import TUPLES
from game2048.lab import simulate

SHAPES = {
    "our tuples": ["".join(f"{cell:x}" for cell in sorted(cells)) for cells in TUPLES],
    # It lacks fast code for three of ours, so it also runs eight 5-tuples that it does have.
    "its own 8×5": ["01234", "45678", "01245", "45689", "01235", "45679", "12356", "5679a"],
}
# Both learn by TD(λ) with temporal coherence.
LEARNING = "-a 0.5 coherence -l 0.7"
# About the same training for each, before any timing. A weak player's boards cost more to search.
PEER_TRAINING, OUR_TRAINING = "-t 20x1000", 60_000_000
GAMES = {1: 200, 2: 10, 3: 1}
ROUNDS = 3


def peer(program: str, folder: str, shape: str, options: str) -> float:
    """The speed of the last block of games."""
    line = [program, "-n", *SHAPES[shape], "-%", "none", *options.split()]
    log = subprocess.run(line, cwd=folder, capture_output=True, text=True, check=True).stdout
    return float(re.findall(r"([\d.]+)ops", log)[-1])


def training_speed(trainer: Trainer, moves: int = 2_000_000) -> float:
    began = time.perf_counter()
    return trainer._learn(0, 0, moves)[0] / (time.perf_counter() - began)


def playing_speed(depth: int) -> float:
    results = simulate(f"solver-{depth}", GAMES[depth], jobs=1)
    return results.moves / results.core_seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the path of a built moporgic/TDL2048")
    program = str(Path(parser.parse_args().program).resolve())
    trainer = Trainer(Recipe(10**9))
    training_speed(trainer, OUR_TRAINING)
    playing_speed(1)
    races = {
        "training": (partial(training_speed, trainer), [f"-t 1x300 {LEARNING}"]),
        "depth 1": (partial(playing_speed, 1), ["-e 1x500"]),
        # It gets whichever is faster: no transposition table, or one of 16 MB.
        "depth 2": (partial(playing_speed, 2), ["-e 1x5 -d 2p", "-e 1x5 -d 2p -c 16M"]),
        "depth 3": (partial(playing_speed, 3), ["-e 1x1 -d 3p -c 16M"]),
    }
    with tempfile.TemporaryDirectory() as folder:
        run = partial(peer, program, folder)
        for number, shape in enumerate(SHAPES):
            run(shape, f"{PEER_TRAINING} {LEARNING} -o {number}.w")
        for name, (ours, options) in races.items():
            rounds = [
                [ours()]
                + [max(run(s, f"{it} -i {n}.w") for it in options) for n, s in enumerate(SHAPES)]
                for _ in range(ROUNDS)
            ]
            speed, *theirs = (median(side) for side in zip(*rounds, strict=True))
            ratios = (
                f"{speed / it:.2f}× {s} ({it:,.0f})" for s, it in zip(SHAPES, theirs, strict=True)
            )
            print(f"{name:<9}{speed:>10,.0f} ", *ratios, sep="  ", flush=True)


if __name__ == "__main__":
    main()
