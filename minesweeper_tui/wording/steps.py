"""Explanations as data, for programs: the steps of a proof, with the screen's own sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.wording.arguments import step_pages
from minesweeper_tui.wording.pages import MARK, SHARED, Page, Voice

Point = tuple[int, int]


class ExplainedStep(NamedTuple):
    """One deduction. It follows from its clues, the flags that are right, and the earlier steps."""

    clues: dict[str, Point]
    """The numbers that it needs, by the letters that `lines` gives them."""
    counter: bool
    """Whether it needs the mine total."""
    safe: list[Point]
    mines: list[Point]
    pattern: str | None
    lines: list[str]
    marks: list[dict[str, list[Point]]]
    """For each line, the cells that its marks stand for. A long argument uses a mark again."""


def steps_to_safety(position: Position, safe: Sequence[int], mines: Sequence[int]) -> list[Step]:
    """The shortest proof of any one safe cell. `safe` and `mines` are all the certain cells."""
    return explain(position, mines, safe, safe[0]) if safe else []


def explained_steps(
    position: Position, safe: Sequence[int], mines: Sequence[int]
) -> list[ExplainedStep]:
    """The steps that lead to a safe cell, if any. `safe` and `mines` are all the certain cells."""
    return [explained(position, step) for step in steps_to_safety(position, safe, mines)]


def explained(position: Position, step: Step) -> ExplainedStep:
    voice, xy = Voice(position), position.grid.xy
    pages = step_pages(voice, step, only_clues=True)
    for at in step.places:
        voice.letter(at)  # A very long argument does not name every clue.
    letters = set(voice.letters.values())
    return ExplainedStep(
        clues={letter: xy(at) for at, letter in voice.letters.items() if at in step.places},
        counter=step.counter,
        safe=list(map(xy, step.safe)),
        mines=list(map(xy, step.mines)),
        pattern=step.pattern,
        lines=[sentence for page in pages for sentence in page.sentences],
        marks=[
            {mark: list(map(xy, cells)) for mark, cells in _marked(page, sentence, letters).items()}
            for page in pages
            for paragraph in page.paragraphs
            for sentence in paragraph
        ],
    )


def _marked(page: Page, sentence: str, letters: set[str]) -> dict[str, list[int]]:
    """The cells of each mark in a sentence."""
    named: dict[str, set[int]] = {}
    # Shared cells of several colours are named together, by a mark that has no braces.
    together = [(SHARED, "|")] if SHARED in sentence.split() else []
    for mark, tone in MARK.findall(sentence) + together:
        if mark not in letters:
            exact = [cell for cell, shown in page.marks.items() if shown == mark + tone]
            toned = (cell for cell, shown in page.marks.items() if shown.partition("|")[0] == mark)
            named.setdefault(mark, set()).update(exact or toned)
    return {mark: sorted(cells) for mark, cells in named.items()}
