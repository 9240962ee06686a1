import json
from itertools import combinations, product
from random import Random

import pytest

from minesweeper_tui.cli.main import main
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn import drills
from minesweeper_tui.learn.course import COURSE, LESSONS
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.storage.store import Store
from tests.learn.pupil import Pupil
from tests.support.brute_force import can_be_met, clues_of, supposing
from tests.support.in_process import minesweeper, refusal

COUNT = 4


def needs_of(position):
    """Each number's need and its undecided cells, with the flags taken off."""
    covered, clues = clues_of(position)
    flags = {(x, y) for x, y in covered if position.rows()[y - 1][x - 1] == "F"}
    assert all(position.grid.cell(*flag) in analyze(position).mines for flag in flags)
    return {at: (n - len(c & flags), c - flags) for at, (n, c) in clues.items() if c - flags}


def settled_by(clues):
    """How many cells these clues show to be safe, and how many to be mines."""
    cells = set().union(*(cells for _, cells in clues))
    return tuple(sum(not can_be_met(supposing(clues, c, m)) for c in cells) for m in (1, 0))


def shows(pattern, needs):
    if pattern in ("1-2-1", "1-2-2-1", "1-3-1", "2-2-2"):
        digits, shape = list(map(int, pattern.split("-"))), LESSONS[pattern].shape
        corner = digits[1] == 3 or digits[0] == 2
        steps = [(1, 0), (0, 1), (-1, 0), (0, -1)]
        for (x, y), (dx, dy) in product(needs, steps):
            places = [(x + n * dx, y + n * dy) for n in range(len(digits))]
            if corner:
                places[2] = x + dx + dy, y + dy + dx
                places = [places, [*places[:2], (x + dx - dy, y + dy - dx)]]
            for line in places if corner else [places]:
                clues = [needs[at] for at in line if at in needs]
                if [n for n, _ in clues] == digits and settled_by(clues)[1] >= shape.count("m"):
                    return True
        return False
    found = {settled_by(pair) for pair in combinations(needs.values(), 2)}
    if pattern == "1-2+":
        return any(mines > 1 for _, mines in found)
    if pattern == "1-2":
        return any(safe and mines == 1 for safe, mines in found)
    if pattern in ("1-1", "1-2-wall"):
        return ((1, 0) if pattern == "1-1" else (0, 1)) in found
    shared = {"hole": {2}, "triangle": {3, 4}, "1-1+": {2, 3, 4}}[pattern]
    return any(
        a[0] == b[0] and a[1] < b[1] and len(a[1]) in shared
        for a, b in product(needs.values(), repeat=2)
    )


def needs_the_counter(position, needs):
    """Some cell is safe in every layout with this many mines, but not by the numbers alone."""
    rows, clues = position.rows(), list(needs.values())
    covered = {(x, y) for x, y in clues_of(position)[0] if rows[y - 1][x - 1] == "#"}
    counter = position.mines - "".join(rows).count("F"), covered
    return any(
        can_be_met(supposing(clues, cell, 1))
        and not can_be_met(supposing([*clues, counter], cell, 1))
        for cell in covered
    )


@pytest.fixture
def generate(capfd):
    def printed(pattern, seed):
        assert main(f"generate --pattern {pattern} --count {COUNT} --seed {seed}".split()) == 0
        return capfd.readouterr().out.replace("\r", "")

    return printed


@pytest.mark.parametrize("pattern", COURSE)
def test_printed_drills_hold_their_pattern(generate, pattern):
    texts = generate(pattern, 7).split("\n\n")
    assert len(set(texts)) == COUNT
    for text in texts:
        size, _, rows = text.partition("\n")
        position = Position.from_text(rows, int(size.split("x")[2]))
        needs = needs_of(position)
        assert all(position.number(position.grid.cell(*at)) for at in needs)
        assert any(n in (0, len(cells)) for n, cells in needs.values()) == (pattern == "basics")
        if pattern == "count":
            assert needs_the_counter(position, needs)
        elif pattern != "basics":
            assert shows(pattern, needs), text


def test_a_seed_gives_the_same_drills_and_analyze_reads_them(generate):
    first, other = generate("hole", 1), generate("hole", 2)
    again = minesweeper("generate", "--pattern", "hole", "--count", COUNT, "--seed", 1).stdout
    assert first == again != other
    answers = minesweeper("analyze", "-", "--stream", typed=first).stdout.splitlines()
    assert [bool(json.loads(line)["safe"]) for line in answers] == [True] * COUNT


def test_generate_stops_when_it_finds_no_new_drill(monkeypatch, capfd):
    only = drills.drill(LESSONS["1-1"], Random(1), bare=True)
    monkeypatch.setattr(drills, "drill", lambda *_, bare: only)
    assert main(["generate", "--pattern", "1-1", "--count", "2"]) == 2
    printed, error = capfd.readouterr()
    assert printed.count("8x8x") == 1
    assert "no further board with the 1-1 pattern was found" in error


@pytest.mark.parametrize("name", ["1-9", "", "1-1\x1b[2J"])
@pytest.mark.parametrize("command", ["learn", "generate --pattern"])
def test_a_bad_name_is_refused_with_the_good_ones(command, name):
    assert " basics, 1-1, 1-2-1," in refusal(*command.split(), name)


def test_learn_prints_the_progress(home):
    Pupil(store=Store(str(home))).learn().drill("1-2").miss().read().onwards().pass_round()
    patterns = json.loads(minesweeper("learn", "--json").stdout)["patterns"]
    assert tuple(each["name"] for each in patterns) == COURSE
    assert [each for each in patterns if each["learnt"]] == [
        {
            "name": "1-2",
            "learnt": True,
            "box": 1,
            "due": True,
            "due_date": "1970-01-02",
            "weak": False,
            "right": 3,
            "missed": 1,
        }
    ]
    assert minesweeper("learn", "1-2").stdout.split()[:3] == ["1-2", "due", "now"]
