"""The first frame waits for nothing that it does not show."""

import subprocess
import sys

from tests.support.commands import ROOT

FIRST_FRAME = """
import sys
import minesweeper_tui.cli.game, minesweeper_tui.terminal.loop
from minesweeper_tui.deal.options import Options
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui import events, program, settings

model = program.start(Session(Options()), settings.Settings(), 0)
program.update(model, events.Resize(80, 24))
program.view(model)
print(*sys.modules)
"""
LATE = ("api", "plain", "solver.analysis", "formats.catalogue", "ui.screens.menu", "learn.drills")


def test_the_solver_the_formats_and_the_other_screens_load_late():
    command = (sys.executable, "-c", FIRST_FRAME)
    loaded = subprocess.check_output(command, cwd=ROOT, text=True).split()
    assert "minesweeper_tui.ui.screens.play" in loaded
    assert [name for name in LATE if f"minesweeper_tui.{name}" in loaded] == []
