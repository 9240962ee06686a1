"""Remake screenshots/ from the real program: python -m tests.tools.screenshots"""

import tempfile
from contextlib import contextmanager

from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import LEVELS, Deal
from tests.support.commands import ROOT
from tests.support.terminal import Terminal
from tests.tools.animation import keystrokes, record
from tests.tools.picture import DARK, png

FOLDER = ROOT / "screenshots"
EXPERT = ("--level", "expert", "--start", "15,8")


@contextmanager
def playing(*arguments, **options):
    with tempfile.TemporaryDirectory() as home:
        env = {"MINESWEEPER_HOME": home, "NO_COLOR": None}
        with Terminal(*arguments, env=env, **options) as terminal:
            terminal.await_quiet()
            yield terminal


def shoot(terminal, name, own_colours=DARK):
    terminal.await_quiet()
    (FOLDER / f"{name}.png").write_bytes(png(terminal.screen, own_colours))
    print(f"screenshots/{name}.png")


def main():
    with playing(*EXPERT, "--seed", 1) as terminal:
        terminal.press(*["tab", "f", "space"] * 150)
        terminal.press(*"iii")
        shoot(terminal, "expert")
        terminal.press("o")
        shoot(terminal, "odds")
        terminal.press("m")
        shoot(terminal, "menu")
    with playing("--seed", 4, "--start", "5,5") as terminal:
        terminal.press("tab", "f", "tab", "f", "L", "f", "J", "space", "K", "space", "H", "space")
        shoot(terminal, "loss")
        terminal.press("v", "end", "shift-tab")
        shoot(terminal, "review")
    with playing("--level", "1d", "--seed", 3, "--start", "10", size=(80, 10)) as terminal:
        shoot(terminal, "1d")
    with playing(*EXPERT, "--seed", 529, "--deal", "opening") as terminal:
        terminal.press(*["tab", "f", "space"] * 150, *"iii")
        shoot(terminal, "guess")
    with playing("--seed", 12, size=(80, 17)) as terminal:
        level = LEVELS["beginner"]
        layout = first_deal(level, Deal.NO_GUESS, level.grid.centre, 12).layout
        record(terminal, keystrokes(layout, (5, 5)), FOLDER / "play.gif")
        terminal.await_text("3BV")
        print("screenshots/play.gif")


if __name__ == "__main__":
    main()
