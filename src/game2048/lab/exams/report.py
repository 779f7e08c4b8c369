"""The summaries of `marks`, as text."""

from collections.abc import Iterator
from typing import Any

from game2048.rules.board import Board
from game2048.strategy import RULES

Fields = dict[str, Any]


def of_one(marks: Fields) -> str:
    lines = [
        f"{marks['player']}: exam {marks['version']}, {marks['positions']} positions, "
        f"{marks['best_moves']} best moves, {marks['illegal']} illegal answers",
        "",
        f"{'regret':>30}   95% interval",
        _line("all legal answers" if marks["illegal"] else "all", marks),
        *(_line(f"largest tile {stage}", it) for stage, it in marks["stages"].items()),
        *(_line(f"{kind} games", it) for kind, it in marks["kinds"].items()),
        "",
        f"{'rule broken':<17}times  regret   95% interval",
    ]
    for rule, part in marks["rules"].items():
        title = RULES[rule]["title"] if rule in RULES else rule
        lines.append(_line(f"{title:<18}{part['answers']:>4}", part))
    lines += ["", *_standings(marks)]
    for row in marks["worst"]:
        lines += _position(row, f"played {_answer(row)}")
    return "\n".join(lines)


def of_two(found: Fields) -> str:
    a, b = found["a"], found["b"]
    lines = [
        f"A: {a['player']}, regret {a['regret_with_illegal']:.3f}",
        f"B: {b['player']}, regret {b['regret_with_illegal']:.3f}",
        f"Exam {a['version']}: A does better in {found['a_better']} of {a['positions']} positions, "
        f"and B in {found['b_better']}.",
    ]
    if a["illegal"] or b["illegal"]:
        lines.append(f"Illegal answers count as random moves: A {a['illegal']}, B {b['illegal']}.")
    lines += ["", f"{'A - B':>30}   95% interval", _line("all", found, "difference", "+")]
    for stage, part in found["stages"].items():
        lines.append(_line(f"largest tile {stage}", part, "difference", "+"))
    for pair in found["widest"]:
        lines += _position(pair["a"], f"A {_answer(pair['a'])}, B {_answer(pair['b'])}")
    sureness = "p < 0.001" if found["p_value"] < 0.001 else f"p = {found['p_value']:.3f}"
    verdict = f"{found['better']} has less regret" if found["better"] else "No clear difference"
    return "\n".join(
        [*lines, "", f"{verdict} ({sureness}). Only whole games show who scores more."]
    )


def _line(label: str, part: Fields, name: str = "regret", sign: str = "") -> str:
    value, interval = part[name], part[f"{name}_interval"]
    figure = "-" if value is None else f"{value:{sign}.3f}"
    span = " to ".join(f"{end:{sign}.3f}" for end in interval) if interval else "too few answers"
    return f"{label:<22}{figure:>8}   {span}"


def _standings(marks: Fields) -> Iterator[str]:
    remark = ", with illegal answers as random moves" if marks["illegal"] else ""
    own = marks["regret_with_illegal"], f"> {marks['player']}{remark}"
    others = [(regret, f"  {name}") for name, regret in marks["standings"].items()]
    yield "among the built-in players"
    for regret, name in sorted([own, *(it for it in others if it[1][2:] != marks["player"])]):
        yield f"{regret:>7.3f} {name}"


def _answer(row: Fields) -> str:
    return f"{row['answer']} (regret {row['regret']:.2f})" if row["answer"] else "illegal"


def _position(row: Fields, answers: str) -> list[str]:
    board = str(Board.from_rows(row["board"])).splitlines()
    return ["", f"{row['id']}: {answers}; {row['best']} is best", *(f"  {it}" for it in board)]
