import hashlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minesweeper_tui.coach.review import review
from minesweeper_tui.deal.daily import daily_options
from minesweeper_tui.deal.deals import first_deal, unwatched
from minesweeper_tui.deal.options import LEVELS, Deal, Level, Options
from minesweeper_tui.engine import Layout
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.play.session import Session
from minesweeper_tui.records.standings import streaks
from minesweeper_tui.wording.verdicts import on_pause, on_reveal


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
    layout, deal = first_deal(options.level, options.deal, options.start, options.seed)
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


def reviewed(options, *moves):
    session = Session(options)
    for action, x, y in moves:
        cell = session.grid.cell(x, y)
        dealing = session.dealing(action, cell)
        session.play(action, cell, dealing and dealing(unwatched))
    return on_reveal([*review(session, unwatched).reveals.values()][-1]).text


def test_the_review_blames_the_flag_for_a_chord_that_was_a_guess():
    options = Options().on(Layout.from_text("__*\n*__\n___"))
    text = reviewed(options, (Action.REVEAL, 1, 1), (Action.FLAG, 2, 1), (Action.CHORD, 1, 1))
    assert text.startswith("A forced guess: the chord trusted an unproved flag, and (1,2) had")


def test_the_review_quotes_no_risk_for_a_forced_guess_on_a_fair_deal():
    text = reviewed(Options(LEVELS["1d"], seed=2), (Action.REVEAL, 1, 1), (Action.REVEAL, 3, 1))
    assert text == "A forced guess, which the fair deal keeps safe."


def test_a_pause_on_a_fair_deal_names_the_risk_as_the_hint_does():
    session = Session(Options(LEVELS["1d"], seed=2))
    for x in (1, 3):
        session.deal_and_play(Action.REVEAL, session.grid.cell(x, 1), unwatched)
        session.clock.seconds += 2
    assert on_pause(review(session, unwatched).pauses[1]).text.endswith("16.7% on a classic deal.")


def test_the_review_judges_each_reveal_and_finds_the_pauses():
    layout = Layout.from_text("__*___*__*__")
    reveals = [(1, 0), (4, 1000), (12, 1200), (5, 9200)]
    moves = [Move(Action.REVEAL, layout.grid.cell(x, 1), ms) for x, ms in reveals]
    moves[0] = moves[0]._replace(layout=layout)
    found = review(Session.restore(Options().on(layout), moves), unwatched)
    kinds = [reveal.kind for reveal in found.reveals.values()]
    assert kinds == ["first", "forced guess", "needless guess", "proved"]
    assert found.reveals[1].guess.risk == pytest.approx(2 / 9)
    assert on_pause(found.pauses[3]).text.startswith("A pause of 8.0 s. Cell 5 is safe")
    assert found.moments == [1, 2, 3]
