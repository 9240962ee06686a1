"""Write the positions of the chapter on what-ifs: `python -m tests.tools.what_if_bank`."""

from itertools import count, islice
from pathlib import Path

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.learn import drills, puzzles, what_if_bank
from minesweeper_tui.learn.course import LESSONS
from minesweeper_tui.learn.offers import what_ifs
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.playout import Playout

HEAD = '''"""Positions that need a what-if, which games seldom reach.

tests/tools/what_if_bank.py writes this file, from the places where puzzles need four numbers.
"""

'''


def cells(members):
    return map(puzzles._index, puzzles.bits(members))


def positions():
    for seed in count(100):
        search = puzzles.Search(7, seed, unwatched)
        draft = search.run()
        playout = Playout(Layout.from_cells(search.grid, cells(draft.mines)))
        for stop in draft.stops:
            playout.known.learn_cells(cells(stop.known), cells(stop.known & draft.mines))
            position = drills.with_flags(playout)
            steps = what_ifs(position, analysis := analyze(position))
            if steps and not drills._has_easier_move(LESSONS["what-if"], steps, position, analysis):
                yield position


if __name__ == "__main__":
    found = ["/".join(position.rows()) for position in islice(positions(), 20)]
    rows = "".join(f"{a} {b}\n" for a, b in zip(found[::2], found[1::2], strict=True))
    Path(what_if_bank.__file__).write_text(f'{HEAD}WHAT_IFS = """\n{rows}"""\n')
