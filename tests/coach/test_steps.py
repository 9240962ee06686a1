"""Steps as data: their lines, letters and marks."""

import re
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from minesweeper_tui.coach.hints import hint
from minesweeper_tui.engine import Position
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.budget import Budget, OutOfSteps
from minesweeper_tui.solver.explain.arguments import argue
from minesweeper_tui.solver.explain.search import Deductions, explain, smallest_sets
from minesweeper_tui.solver.explain.steps import Bound, Chain
from minesweeper_tui.wording.arguments import explained, explained_steps, proof_pages, step_pages
from minesweeper_tui.wording.pages import GROUPS, MARK, Voice
from tests.coach.proofs import CHAINS, FLAGS, real_positions

TWO_STEPS = "##2#1 #4##2 23### ###4# #####"


def check_step(position, step):
    assert all(
        len(line) <= 76 and not re.search(r"\(\d+, ?\d+\)|[{}]", line) for line in step.lines
    )
    if len(step.clues) <= 8:
        assert set(step.clues) <= set(re.findall(r"\w+", " ".join(step.lines)))
    assert all(position.glyph(*at) in "_12345678" for at in step.clues.values())
    for line, marks in zip(step.lines, step.marks, strict=True):
        assert all(mark in line and cells for mark, cells in marks.items()), line
        assert set(re.findall(r"[~*&$]", line)) <= set(marks), line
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


def proof_of(text, mines, at):
    position = Position.from_text(text, mines)
    cell = position.grid.cell(*at)
    return position, explain(position, analyze(position).mines, [cell], cell)


@pytest.mark.parametrize("chain", CHAINS)
def test_each_page_of_a_chain_marks_what_it_names_and_ends_with_its_conclusion(chain):
    position, (step,) = proof_of(*chain)
    check_step(position, explained(position, step))
    for page in step_pages(Voice(position), step):
        named = {mark for each in page.paragraphs for mark, _ in MARK.findall(" ".join(each))}
        assert named == {mark[0] for mark in page.marks.values()}
        assert page.sentences[-1].startswith("So ")


def test_a_chain_says_what_each_link_leaves():
    position, (step,) = proof_of(*CHAINS[1])
    assert [page.sentences[-1] for page in step_pages(Voice(position), step)] == [
        "So B's other cells, &, can hold at most 1 mine.",
        "So C's other cells, $, must hold at least 1 mine.",
        "So its other cell, +, is safe.",
    ]


def test_two_short_steps_beat_one_long_one():
    position = Position.from_text(TWO_STEPS, 10)
    steps = hint(position, position.grid.centre).steps
    assert [type(step.argument) for step in steps] == [Bound, Bound]
    assert len(proof_pages(Voice(position), steps, "Hint")) == 2


def dense_positions():
    yield Position.from_text(TWO_STEPS, 10)
    for seed in range(400):
        rng, cells = Random(seed), list(product(range(6), repeat=2))
        mines = set(rng.sample(cells, 13))
        shown = rng.sample(sorted(set(cells) - mines), 8)
        near = {(x, y): sum(abs(x - a) < 2 > abs(y - b) for a, b in mines) for x, y in shown}
        rows = ("".join(str(near.get((x, y), "#") or "_") for x in range(6)) for y in range(6))
        yield Position.from_text(" ".join(rows), 13)


def dense_steps():
    """Each sure cell argued from its fewest clues at once, even where a hint does better."""
    for position in dense_positions():
        found, state = analyze(position), Deductions(position, [])
        clues = state.clues(position.grid.cells())
        for cell in found.safe + found.mines:
            with suppress(OutOfSteps):
                for proof in smallest_sets(clues, [cell], Budget(20_000)):
                    # Clues of which fewer decide something would be split into steps.
                    first, *_ = smallest_sets(proof.clues, [*position.grid.cells()], Budget())
                    if first.clues == proof.clues:
                        yield position, state.step(argue(*proof))


def test_no_link_says_nothing_and_separate_groups_have_separate_signs():
    chains = 0
    for position, step in dense_steps():
        chains += isinstance(step.argument, Chain)
        for page in step_pages(Voice(position), step):
            assert not re.search(r"(least|most|exactly|gets|\+) 0|\b0 \+", " ".join(page.sentences))
            for sentence in page.sentences:
                if said := re.search(r"the (\S) cells?.* at most (\d)", sentence):
                    cells = [mark for mark in page.marks.values() if mark[0] == said[1]]
                    assert int(said[2]) < len(cells), sentence
            groups = {mark for mark in page.marks.values() if mark[0] in GROUPS}
            if isinstance(step.argument, Chain):
                assert len({mark[0] for mark in groups}) == len(groups)
    assert chains >= 20


def test_two_groups_beside_one_number_have_a_sign_each():
    position, (step,) = proof_of(TWO_STEPS, 10, (1, 1))
    (page,) = step_pages(Voice(position), step)
    assert {mark[0] for mark in page.marks.values()} & set(GROUPS) == {"~", "&"}


@pytest.mark.parametrize(("text", "mines"), [("##### #121#", 2), ("###### #1221#", 2)])
def test_a_pattern_along_a_wall_marks_all_its_numbers_but_needs_two(text, mines):
    position, (step,) = proof_of(text, mines, (1, 1))
    (page,) = step_pages(Voice(position), step)
    assert set(filter(position.number, position.grid.cells())) <= set(page.marks)
    assert len(explained(position, step).clues) == 2


def test_numbers_that_add_up_to_the_counter_share_no_mine():
    position = Position.from_text("#2#1# #####", 3)
    analysis = analyze(position)
    (step,) = explained_steps(position, analysis.safe, analysis.mines)
    assert (step.safe, step.counter, len(step.lines)) == ([(3, 1), (3, 2)], True, 6)
    assert "Suppose" not in " ".join(step.lines)
    check_step(position, step)
