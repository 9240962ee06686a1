import hashlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_tui.deal.deals import first_deal, unwatched
from minesweeper_tui.deal.options import LEVELS, Deal, Level, Options, daily_options
from minesweeper_tui.engine import Layout
from minesweeper_tui.engine.game import Action
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.play.session import Session
from minesweeper_tui.records.standings import streaks


@pytest.mark.parametrize(
    ("level", "digest"),
    [
        ("beginner", "d818fa0632e0"),
        ("intermediate", "6738fc8c8586"),
        ("expert", "351fd3cf1de4"),
        ("1d", "6fa4dc93e555"),
    ],
)
def test_the_daily_boards_never_change(level, digest):
    options = daily_options(LEVELS[level], 20_812, "either")
    layout, deal, _ = first_deal(options, options.start)
    assert deal is Deal.NO_GUESS
    assert hashlib.sha256(str(layout).encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize(("today", "expected"), [(9, (2, 3)), (10, (2, 3)), (11, (0, 3))])
def test_a_daily_streak_lasts_until_a_day_is_missed(today, expected):
    assert streaks({1, 2, 3, 8, 9}, today) == expected


@settings(max_examples=300)
@given(st.integers(0, 999), st.lists(st.integers(-5, 11), max_size=30))
def test_undo_never_changes_what_a_cell_has_shown_under_fair(seed, script):
    grid = Grid(12, 1)
    session, shown = Session(Options(Level(grid, 4), Deal.FAIR, seed=seed)), {}
    for step in script:
        if step < 0:
            session.step(Action.UNDO)
        elif not session.game.over:
            session.deal_and_play(Action.REVEAL, grid.cell(step + 1, 1), unwatched)
        for x, glyph in enumerate(str(session.game.position)):
            assert glyph == "#" or shown.setdefault(x, glyph) == glyph
    assert Session.restore(session.options, session.game.log).game.position == session.game.position


def test_the_clock_stops_at_the_last_move_however_long_that_takes_to_play():
    session = Session(Options().on(Layout.from_text("*__*_")))
    for now, x in ((10, 2), (13, 1)):
        session.tick(now)
        session.deal_and_play(Action.REVEAL, session.grid.cell(x, 1), unwatched)
        session.tick(now + 0.5)
    assert session.current_result().ms == session.result.ms == session.game.log[-1].ms == 2500
