"""The numbers blamed for an impossible position conflict, and none of them is idle."""

from itertools import product
from random import Random

from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.partial import conflict


def can_be_met(position, numbers):
    around = [position.around(at, b"#") for at in numbers]
    cells = sorted({cell for each in around for cell in each})
    layouts = (dict(zip(cells, bits, strict=True)) for bits in product((0, 1), repeat=len(cells)))
    needs = list(map(position.number, numbers))
    return any([sum(map(mines.get, each)) for each in around] == needs for mines in layouts)


def test_against_brute_force():
    rng, joint = Random(1), 0
    for _ in range(400):
        rows = ["".join(rng.choices("######112", k=4)) for _ in range(3)]
        position = Position.from_text("\n".join(rows), 3)
        numbers = [at for at in position.grid.cells() if position.number(at) is not None]
        blamed = conflict(position, position.grid.centre)
        assert bool(blamed) != can_be_met(position, numbers)
        if blamed and all(can_be_met(position, [at]) for at in blamed):
            joint += 1
            assert not can_be_met(position, blamed)
            assert all(can_be_met(position, set(blamed) - {at}) for at in blamed)
    assert joint > 20
