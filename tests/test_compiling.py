"""The cache of compiled code only ever saves time."""

import os
import resource
import subprocess
import sys
from functools import partial

SCRIPT = """
from game2048.engine.jit import compiled

@compiled
def double(number):
    return 2 * number

print(double(21), sum(double.stats.cache_hits.values()))
"""


def test_a_full_disk_or_a_damaged_cache_costs_only_a_compile(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)

    def answer_and_hits(**options):
        variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        line = [sys.executable, tmp_path / "script.py"]
        return subprocess.check_output(line, env=variables, text=True, **options).split()

    full = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (100, 100))
    assert answer_and_hits(preexec_fn=full) == answer_and_hits() == ["42", "0"]
    (index,) = tmp_path.rglob("*double*.nbi")
    index.write_bytes(index.read_bytes()[:50])
    assert [answer_and_hits(), answer_and_hits()] == [["42", "0"], ["42", "1"]]
