"""A deal that nobody named gives up early, and one that was named keeps its board."""

from minesweeper_tui.cli.arguments import parse
from minesweeper_tui.cli.start import read_options
from minesweeper_tui.deal import no_guess
from minesweeper_tui.deal.deals import graded_deal, unwatched
from minesweeper_tui.deal.options import Deal, Options

HOPELESS = ["--width", "1000", "--height", "2", "--mines", "500", "--difficulty", "hard"]


def passes(monkeypatch, *arguments):
    """How many passes of repair a deal makes, if each moves 900 mines in vain."""
    made = []

    class InVain:
        moved = 900

        def __init__(self, layout, *_, **__):
            made.append(layout)

        def run(self, report):
            return made[-1]

    monkeypatch.setattr(no_guess, "Repair", InVain)
    monkeypatch.setattr(no_guess, "bunched", lambda *_: None)
    options = read_options(parse([*HOPELESS, *arguments]), Options())
    assert graded_deal(options, options.level.grid.centre, unwatched).deal is Deal.FAIR
    return len(made)


def test_only_an_unnamed_seed_gives_up_early(monkeypatch):
    assert (passes(monkeypatch), passes(monkeypatch, "--seed", "1")) == (12, 300)
