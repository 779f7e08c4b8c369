"""The adviser's other end: a board's size and code in on each line, its advice out as JSON."""

import json
import sys

from game2048.advice import chances, hint_reason, is_blunder
from game2048.engine import Solver
from game2048.rules.board import Board

if __name__ == "__main__":
    solver = Solver()
    for line in sys.stdin:
        size, code = line.split()
        board = Board.parse(code, size=size)
        analysis = solver.search(board)
        advice = {
            "best": analysis.best,
            "blunders": [way for way in analysis.values if is_blunder(analysis, way)],
            "reason": str(hint_reason(board, analysis)),
            "chances": chances(analysis),
        }
        print(json.dumps(advice), flush=True)
