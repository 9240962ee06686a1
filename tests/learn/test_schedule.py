import pytest

from minesweeper_tui.learn.findings import Moment
from minesweeper_tui.learn.schedule import Answer, Learning, Mark


def after(history, subject="1-1", moments=()):
    """`0+++ 1-` is three right answers on day 0 and a miss on day 1."""
    marks = {"+": Mark.RIGHT, "-": Mark.MISS}
    days = [(word.rstrip("+-"), word.lstrip("0123456789")) for word in history.split()]
    answers = [Answer(subject, int(day), marks[sign]) for day, signs in days for sign in signs]
    return Learning(answers, moments)


@pytest.mark.parametrize(
    ("history", "box", "due_day"),
    [
        ("0++-++", 0, None),
        ("0++++++", 1, 1),
        ("0+++ 5+++", 2, 8),
        ("0+++ 1-", 1, 1),
        ("0+++ 1-+++", 2, 4),
        ("0+++ 1+++ 4+++ 11-", 1, 12),
    ],
)
def test_answers_lead_to_a_box_and_a_day(history, box, due_day):
    card = after(history).of("1-1")
    assert (card.box, card.due_day) == (box, due_day)


@pytest.mark.parametrize(
    ("history", "weak"), [("0--", False), ("0---++", True), ("0---+++", False)]
)
def test_three_misses_in_the_last_ten_are_weak_until_a_round_is_passed(history, weak):
    assert after(history).of("1-1").weak == weak


def test_losses_are_due_before_guesses_and_those_before_pauses_at_a_real_stop():
    trivial, pause = Moment(4, 1, "basics", 9000), Moment(3, 1, "1-1", 4000)
    guess, loss, solved = Moment(2, 1, None, 0), Moment(1, 1, None, 0, True), Moment(5, 1, None, 0)
    learning = after("0+", "5/1", [solved, trivial, pause, guess, loss])
    assert learning.moments_due(0) == [loss, guess, pause]


def test_a_round_passed_with_the_clock_a_year_ahead_is_due_and_can_be_missed_or_passed():
    today, ahead = 20_000, [Answer("1-1", 20_365, Mark.RIGHT)] * 3

    def card(day, *marks):
        # The store gives answers in the order of their times, so the wrong ones come last.
        answers = [*(Answer("1-1", today, mark) for mark in marks), *ahead]
        return Learning(answers, []).as_of(day).of("1-1")

    assert (card(today).box, card(today).due(today)) == (1, True)
    assert card(today + 1, Mark.MISS).due(today + 1)
    passed = card(today, *[Mark.RIGHT] * 3)
    assert (passed.box, passed.due_day) == (2, today + 3)
