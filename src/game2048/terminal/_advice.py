"""The adviser's other end: a board's code in on each line, its best move out."""

import sys

from game2048.board import Board
from game2048.engine import Solver

if __name__ == "__main__":
    solver = Solver()
    for line in sys.stdin:
        print(solver.best_move(Board.parse(line)), flush=True)
