"""What hints and verdicts say about guesses."""

import pytest

from minesweeper_tui.coach.hints import hint
from minesweeper_tui.coach.verdict import judge_guess
from minesweeper_tui.engine import Position
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.wording.hints import hint_steps
from minesweeper_tui.wording.verdicts import on_guess

ENDGAME = Position.from_text("1###\n#2##\n2#21\n##1_", 4)


def corner(text):
    """The top left of an 8x6 board with 12 mines."""
    rows = [*text.split(), *[""] * 6][:6]
    return Position.from_text("\n".join(row.ljust(8, "#") for row in rows), 12)


def advice(position, **options):
    found = hint(position, position.grid.centre)
    return [remark.text for remark in hint_steps(position, found, **options)[1:]]


def judged(position, x, y):
    guess = judge_guess(position, analyze(position), position.grid.cell(x, y))
    return on_guess(position, guess).text


@pytest.mark.parametrize(
    ("text", "best", "why"),
    [
        (
            "1#2 1 24",
            "(2,1), with a risk of 12.5%",
            "(4,1) is safer, at 11.2%, but (2,1) more often leads to a safe cell: "
            "100% against 59%.",
        ),
        (
            "1#1 ##1 #323",
            "(4,1), with a risk of 14.3%",
            "(2,1) is safer, at 13.2%, but its number would tell you nothing.",
        ),
        (
            "_1 12 ##4",
            "(1,6), with a risk of 22.3%",
            "(3,1) is safer, at 20.5%, "
            "but part of the risk at (1,6) is a 50/50 that you would meet anyway.",
        ),
        (
            "1#12 ##2",
            "(2,2), with a risk of 25.0%",
            "(8,1) is safer, at 22.9%, and about as good.",
        ),
        (
            "_1 12 ##1 #213",
            "(2,3), with a risk of 7.0%",
            "(2,5) is safer, at 4.5%, but (2,3) leads to better moves.",
        ),
        (
            "1#1_1 3#423 ####3",
            "(2,1), with a risk of 50.0%",
            "This 50/50 can never be resolved, so take it now.",
        ),
    ],
)
def test_the_hint_says_why_its_guess_beats_a_safer_one(text, best, why):
    assert advice(corner(text)) == [f"The best guess is {best}.", why]


def test_a_solved_endgame_gives_the_exact_chance_of_winning():
    assert advice(ENDGAME) == [
        "The best guess is (2,1), with a risk of 40.0%.",
        "Best play wins 60.0% of games from here. (3,1) is safer, at 20.0%, but wins only 40.0%.",
    ]


def test_on_a_fair_deal_no_chance_of_winning_is_given_since_the_guess_is_safe():
    assert advice(ENDGAME, fair=True) == [
        "The best guess is (2,1), with a risk of 40.0% on a classic deal."
    ]


def test_a_verdict_judges_by_the_same_measure():
    assert judged(ENDGAME, 2, 1) == "(2,1) had a risk of 40.0%, and no cell was better."
    assert judged(ENDGAME, 3, 1) == (
        "(3,1) had a risk of 20.0%. "
        "The best guess was (2,1), at 40.0%: it wins 60.0% of games, against 40.0%."
    )
    assert judged(corner("1#2 1 24"), 4, 1).endswith("(2,1), at 12.5%: it leads to better moves.")


def test_either_side_of_a_50_50_is_the_best_guess():
    position = corner("1#1_1 3#423 ####3")
    assert judged(position, 2, 2).endswith("no cell was better.")
    assert judged(position, 4, 4).endswith("(2,1), at 50.0%: a 50/50 that is best taken first.")


def test_corners_that_are_alike_are_judged_alike():
    assert all(judged(corner("2"), *at).endswith("no cell was better.") for at in ((1, 6), (8, 6)))
