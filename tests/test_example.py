import re
import subprocess
import sys

from helpers import ROOT

EXAMPLE = ROOT / "examples" / "afterstate_learner.py"


def test_the_example_learns_and_is_compared_and_reviewed():
    assert len(EXAMPLE.read_text("utf-8").splitlines()) < 60
    said = subprocess.check_output([sys.executable, EXAMPLE, "0"], text=True, timeout=600)
    # Before it has learned, it takes the most points on offer, which scores about 3,000.
    assert int(re.search(r"mean score +([\d,]+)", said)[1].replace(",", "")) > 8000
    assert "recipe is better" in said and "Its worst game scored" in said
