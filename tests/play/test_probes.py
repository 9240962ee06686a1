"""A full set of flags that does not win."""

import pytest

from minesweeper_tui.deal.options import Options
from minesweeper_tui.engine import Layout
from minesweeper_tui.engine.game import Action, Move, WinRule
from minesweeper_tui.play.session import Assist, Session

FIFTY_FIFTY = "*_ __ __"
PROVABLE = "*__ ___ __* ___ ___"


def flagged(rows, flags, win=WinRule.EITHER):
    """A game opened at its bottom left corner, with these cells flagged."""
    layout = Layout.from_text(rows)
    grid = layout.grid
    first = Move(Action.REVEAL, grid.cell(1, grid.height), 0, layout)
    session = Session.restore(Options(win=win).on(layout), [first])
    for x, y in flags:
        assert session.play(Action.FLAG, grid.cell(x, y))
    return session


@pytest.mark.parametrize(
    ("rows", "flags", "win", "probe"),
    [
        (FIFTY_FIFTY, [(2, 1)], WinRule.EITHER, True),
        (FIFTY_FIFTY, [(2, 1)], WinRule.FLAGS, True),
        (FIFTY_FIFTY, [(2, 1)], WinRule.CLEAR, False),
        (FIFTY_FIFTY, [(1, 1)], WinRule.EITHER, False),
        (PROVABLE, [(3, 3), (2, 1)], WinRule.EITHER, False),
    ],
)
def test_a_wrong_last_flag_is_a_probe_only_where_no_cell_is_provably_safe(rows, flags, win, probe):
    assert (Assist.PROBE in flagged(rows, flags, win).assists) == probe


def test_a_huge_board_and_a_restored_game_do_not_wait_for_the_solver(monkeypatch):
    probed = flagged(FIFTY_FIFTY, [(2, 1)])
    monkeypatch.delattr("minesweeper_tui.solver.analysis.settled")
    assert Session.restore(probed.options, probed.game.log).assists == {Assist.FILE}
    wall = "*" * 99
    huge = f"*_{wall} __{wall}" + f" {'_' * 101}" * 99
    mines = [(x, y) for x in range(3, 102) for y in (1, 2)]
    assert flagged(huge, [*mines, (2, 1)]).assists == {Assist.FILE}
