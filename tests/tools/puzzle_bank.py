"""Write the bank from which the top levels' puzzles start: `python -m tests.tools.puzzle_bank`."""

from pathlib import Path

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.learn import puzzle_bank
from minesweeper_tui.learn.puzzles import Search

HEAD = '''"""Puzzles of the levels that take seconds to find, each as its mines and its open cells.

tests/tools/puzzle_bank.py writes this file.
"""

BANK = {
'''

if __name__ == "__main__":
    text = HEAD
    for level in (8, 9, 10):
        drafts = [Search(level, seed, unwatched).run() for seed in range(12)]
        rows = "".join(f"        (0x{each.mines:X}, 0x{each.opened:X}),\n" for each in drafts)
        text += f"    {level}: (\n{rows}    ),\n"
    Path(puzzle_bank.__file__).write_text(text + "}\n")
