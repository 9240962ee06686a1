import pytest

from minesweeper_tui.coach import review as reviewing
from minesweeper_tui.coach.review import review
from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import LEVELS, Options
from minesweeper_tui.engine import Layout
from minesweeper_tui.engine.game import Action
from minesweeper_tui.play.replay import Replay
from minesweeper_tui.play.session import Session
from minesweeper_tui.wording.pages import text_of
from minesweeper_tui.wording.verdicts import pause_pages, reveal_pages
from tests.support.player import Player

ROW = Options().on(Layout.from_text("__*___*__*__"))


def played(options, *moves):
    """Each move is the seconds on the clock, an action, x and y."""
    session = Session(options)
    for session.clock.seconds, action, x, y in moves:
        session.deal_and_play(Action(action), session.grid.cell(x, y), unwatched)
    return session


def reveals(options, *timed):
    return played(options, *((seconds, "reveal", x, 1) for seconds, x in timed))


def test_a_chord_on_an_unproved_flag_is_a_guess():
    options = Options().on(Layout.from_text("__*\n*__\n___"))
    session = played(options, (0, "reveal", 1, 1), (0, "flag", 2, 1), (0, "chord", 1, 1))
    reveal = review(session, unwatched).reveals[2]
    assert (reveal.kind, reveal.chord) == ("forced guess", True)
    assert "flag" in text_of(reveal_pages(reveal))


def test_no_risk_is_quoted_for_a_forced_guess_on_a_fair_deal():
    session = reveals(Options(LEVELS["1d"], seed=2), (0, 1), (0, 3))
    reveal = review(session, unwatched).reveals[1]
    assert (reveal.kind, reveal.spared) == ("forced guess", True)
    assert "%" not in text_of(reveal_pages(reveal))


def test_each_reveal_is_judged_and_the_pauses_are_found():
    found = review(reveals(ROW, (0, 1), (1, 4), (1.2, 12), (9.2, 5)), unwatched)
    kinds = [reveal.kind for reveal in found.reveals.values()]
    assert kinds == ["first", "forced guess", "needless guess", "proved"]
    assert found.reveals[1].guess.risk == pytest.approx(2 / 9)
    assert {at: pause.ms for at, pause in found.pauses.items()} == {1: 1000, 3: 8000}
    assert found.pauses[1].proved is None
    assert found.moments == [1, 2, 3]


@pytest.mark.parametrize(
    ("action", "numbers", "before"),
    [
        ("flag-around", [(1, 1), (3, 1), (2, 2)], (0, "reveal", 1, 1)),
        ("chord", [(1, 2), (2, 2)], (0, "flag", 2, 1)),
    ],
)
def test_a_pause_is_explained_from_the_number_that_was_pressed(action, numbers, before):
    options = Options().on(Layout.from_text("_*___*_\n_____*_\n_____*_"))
    for x, y in numbers:
        session = played(options, (0, "reveal", 1, 3), before, (5, action, x, y))
        (pause,) = review(session, unwatched).pauses.values()
        assert [step.places for step in pause.proved.steps] == [(session.grid.cell(x, y),)]
        assert f"the 1 at ({x},{y})" in text_of(pause_pages(pause, spoken=True)).lower()


def test_only_the_three_longest_pauses_are_kept():
    flags = [(seconds, "flag", 3, 1) for seconds in (2, 7, 8, 12, 15)]
    found = review(played(ROW, (0, "reveal", 1, 1), *flags), unwatched)
    assert [(at, pause.ms) for at, pause in found.pauses.items()] == [
        (2, 5000),
        (4, 4000),
        (5, 3000),
    ]


def test_past_the_work_limit_reveals_are_not_judged(monkeypatch):
    monkeypatch.setattr(reviewing, "_REVIEW_STEPS", 0)
    assert review(reveals(ROW, (0, 1), (0, 4)), unwatched).reveals[1].kind == "not judged"


def test_a_hint_that_stays_on_show_over_a_move_makes_no_pause():
    player = Player(level="expert", seed=1).press("space", "i").wait(9).press("home", "f").wait(9)
    session = player.press("f").model.session
    assert [move.ms for move in session.game.log] == [0, 9000, 18000]
    assert review(session, unwatched).pauses == {}


def test_taking_over_keeps_the_help_and_is_no_resume():
    session = reveals(ROW, (0, 1), (0, 1), (5, 4), (9, 5))
    session.helped, session.resumed = {2}, True
    replay = Replay(session)
    replay.seek(4)
    taken = replay.take_up()
    assert (list(review(taken, unwatched).pauses), taken.resumed) == ([2], False)
