"""Each pattern has its own name, however it is turned."""

import pytest

from minesweeper_tui.engine import Position
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.solver.explain.steps import PATTERNS

SHAPES = {
    "1-1": "##s/11.",
    "1-2-1": "smsms/.121.",
    "1-2": "s##m/.12.",
    "1-1+": "##s/11s/..s",
    "hole": "sss/#1#/.1.",
    "1-2-wall": "##m/12.",
    "count": "1#s/##s",
    "1-2-2-1": "ssmmss/.1221.",
    "triangle": "sss/#1#/#1.",
    "1-2+": "##m/14m/..m",
    "1-3-1": "s##m/.13#/..1#/...s",
    "2-2-2": "m##s/.22#/..2#/...m",
}
"""`#` undecided, `s` safe, `m` a mine, `.` no part of it. Numbers are what is still needed."""


def turned(shape, turns, mirrored):
    rows = [row[::-1] if mirrored else row for row in shape.split("/")]
    for _ in range(turns):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
    return rows


def position_of(rows):
    """An exploded mine stands for each `.`: it is no clue, and the numbers beside it count it."""

    def glyph(x, y):
        if not rows[y][x].isdigit():
            return "M" if rows[y][x] == "." else "#"
        beside = "".join(row[max(0, x - 1) : x + 2] for row in rows[max(0, y - 1) : y + 2])
        return str(int(rows[y][x]) + beside.count("."))

    text = " ".join("".join(glyph(x, y) for x in range(len(row))) for y, row in enumerate(rows))
    return Position.from_text(text, text.count("M") + 1)


def test_every_name_has_a_shape():
    assert tuple(SHAPES) == PATTERNS


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_has_its_name_in_all_eight_orientations(name):
    for rows in (turned(SHAPES[name], n, mirrored) for n in range(4) for mirrored in (False, True)):
        position = position_of(rows)
        shape = dict(zip(position.grid.cells(), "".join(rows), strict=True))
        safe, mines = ([cell for cell in shape if shape[cell] == kind] for kind in "sm")
        for near in safe + mines:
            (step,) = explain(position, mines, safe + mines, near)
            assert step.pattern == name, rows
            assert set(step.safe) <= set(safe)
            assert set(step.mines) <= set(mines)
