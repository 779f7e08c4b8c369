"""The exam as JSON Lines, for harnesses in other languages: positions out, and answers back."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from game2048.files import write_output
from game2048.lab.exams.marks import Marks, choice_of
from game2048.lab.exams.paper import USUAL_HOME, VERSION, paper_for
from game2048.strategy.home import HOMES

# Room for a long reply beside each answer.
_MOST_MEGABYTES = 100
# Spreadsheets and pandas turn 3 into "3" or 3.0.
_NUMBERS = {form: number for number in range(4) for form in (str(number), f"{number}.0")}


def write_positions(
    path: str | os.PathLike[str], *, home: str = USUAL_HOME, overwrite: bool = False
) -> None:
    """Write each position's `id`, `board` and `legal` directions, and none of its marks."""
    paper = paper_for(home)
    each = zip(paper.ids, paper.boards, strict=True)
    rows = ({"id": name, "board": it.rows, "legal": it.legal_moves} for name, it in each)
    _write(path, rows, overwrite)


def write_answers(path: str | os.PathLike[str], marks: Marks, *, overwrite: bool = False) -> None:
    """Write `marks.rows()`, which `read_answers` can read again."""
    _write(path, marks.rows(), overwrite)


def read_answers(path: str | os.PathLike[str]) -> Marks:
    """Mark a file that has an `id` and an `answer` for each position, in any order."""
    papers = [paper_for(home.name) for home in HOMES]
    places = {name: (paper, at) for paper in papers for at, name in enumerate(paper.ids)}
    choices: dict[int, int] = {}
    first = None
    for where, name, answer in _answers_in(Path(path)):
        if name not in places:
            example = f"its ids are like {papers[0].ids[0]}"
            raise ValueError(f"{where}: exam {VERSION} has no position {name:.40}; {example}")
        paper, at = places[name]
        if paper is not (first := first or paper):
            raise ValueError(f"{where}: {name} is for another home than the lines before it")
        choice = choice_of(paper, at, _NUMBERS.get(str(answer).strip(), answer))
        if choices.setdefault(at, choice) != choice:
            raise ValueError(f"{where}: {name} already has another answer")
    if not first:
        raise ValueError(f"{path} has no answers")
    if missing := [name for at, name in enumerate(first.ids) if at not in choices]:
        raise ValueError(
            f"{path} lacks {len(missing)} of the {len(first)} answers, such as {missing[0]}: "
            'give "answer": null where the player had none'
        )
    return Marks(str(path), first, np.array([choices[at] for at in range(len(first))]))


def _answers_in(path: Path) -> Iterator[tuple[str, str, object]]:
    """Yield each line's place, for messages, with its id and its answer."""
    with path.open("rb") as file:
        content = file.read(_MOST_MEGABYTES * 10**6 + 1)
    if len(content) > _MOST_MEGABYTES * 10**6:
        raise ValueError(f"{path} is too large for answers: the limit is {_MOST_MEGABYTES} MB")
    # Encoded again, because `str.splitlines` also splits at characters that JSON's strings hold.
    lines = content.decode(json.detect_encoding(content), "replace").encode().splitlines()
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        where = f"{path}, line {number}"
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            raise ValueError(f"{where} is not JSON: each line holds one whole object") from None
        if not (isinstance(fields, dict) and {"id", "answer"} <= fields.keys()):
            raise ValueError(f'{where} must be an object with an "id" and an "answer"')
        yield where, str(fields["id"]).strip(), fields["answer"]


def _write(path: str | os.PathLike[str], rows: Iterable[dict[str, Any]], overwrite: bool) -> None:
    write_output(Path(path), "".join(f"{json.dumps(row)}\n" for row in rows).encode(), overwrite)
