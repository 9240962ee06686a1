"""Steps as data: their lines, letters and marks."""

import re

import pytest

from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.wording.steps import explained, explained_steps
from tests.coach.proofs import FLAGS, real_positions


def check_step(position, step):
    assert all(
        len(line) <= 76 and not re.search(r"\(\d+, ?\d+\)|[{}]", line) for line in step.lines
    )
    if len(step.clues) <= 8:
        assert set(step.clues) <= set(re.findall(r"\w+", " ".join(step.lines)))
    assert all(position.glyph(*at) in "_12345678" for at in step.clues.values())
    for line, marks in zip(step.lines, step.marks, strict=True):
        assert all(mark in line and cells for mark, cells in marks.items()), line
        assert set(re.findall(r"[~*]", line)) <= set(marks), line
        assert all(position.glyph(*cell) in "#FM" for cells in marks.values() for cell in cells)
    for mark, cells in (("+", step.safe), ("*", step.mines)):
        assert set(cells) <= {cell for marks in step.marks for cell in marks.get(mark, ())}


@pytest.mark.parametrize("flags", FLAGS)
def test_lines_are_short_and_their_letters_and_marks_are_given(flags):
    for seed in range(4):
        for position in real_positions((8, 8, 18), seed, flags):
            analysis = analyze(position)
            steps = explained_steps(position, analysis.safe, analysis.mines)
            assert bool(steps) == bool(analysis.safe) == any(step.safe for step in steps[-1:])
            for cell in analysis.safe[:3] + analysis.mines[-3:]:
                steps.append(
                    explained(position, explain(position, analysis.mines, [cell], cell)[-1])
                )
            for step in steps:
                check_step(position, step)
