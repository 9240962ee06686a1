"""The best guess, and verdicts on a player's own."""

import pytest

from minesweeper_tui.coach.hints import Drawback, hint
from minesweeper_tui.coach.review import Verdict, judge_guess, verdict
from minesweeper_tui.engine import Position
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.wording.pages import Voice
from minesweeper_tui.wording.verdicts import verdict_pages
from tests.coach.proofs import check_proof, real_positions
from tests.support.boards import game

ENDGAME = Position.from_text("1###\n#2##\n2#21\n##1_", 4)
FIFTY_FIFTY = "1#1_1 3#423 ####3"


def corner(text):
    """The top left of an 8x6 board with 12 mines."""
    rows = [*text.split(), *[""] * 6][:6]
    return Position.from_text("\n".join(row.ljust(8, "#") for row in rows), 12)


def judged(position, x, y):
    return judge_guess(position, analyze(position), position.grid.cell(x, y))


@pytest.mark.parametrize(
    ("text", "best", "safest", "drawback"),
    [
        ("1#2 1 24", (2, 1), (4, 1), Drawback.LESS_PROGRESS),
        ("1#1 ##1 #323", (4, 1), (2, 1), Drawback.DEAD),
        ("_1 12 ##4", (1, 6), (3, 1), Drawback.LESS_FIFTY_FIFTY),
        ("1#12 ##2", (2, 2), (8, 1), Drawback.NONE),
        ("_1 12 ##1 #213", (2, 3), (2, 5), Drawback.WORSE_MOVES),
    ],
)
def test_the_hint_knows_why_its_guess_beats_a_safer_one(text, best, safest, drawback):
    position = corner(text)
    found, xy = hint(position, position.grid.centre), position.grid.xy
    assert (xy(found.cell), xy(found.safer.cell), found.safer.drawback) == (best, safest, drawback)
    assert found.safer.risk < found.risk


def test_a_solved_endgame_gives_the_exact_chance_of_winning():
    found = hint(ENDGAME, ENDGAME.grid.centre)
    assert ENDGAME.grid.xy(found.cell) == (2, 1)
    figures = found.risk, found.wins, found.safer.risk, *found.safer.figures
    assert figures == pytest.approx((0.4, 0.6, 0.2, 0.4))


def test_a_verdict_judges_by_the_same_measure():
    assert judged(ENDGAME, 2, 1).better is None
    worse = judged(ENDGAME, 3, 1)
    assert (worse.wins, worse.better.wins) == pytest.approx((0.4, 0.6))


def test_either_side_of_a_50_50_is_the_best_guess():
    position = corner(FIFTY_FIFTY)
    assert hint(position, position.grid.centre).fifty_fifty
    assert judged(position, 2, 1).better is judged(position, 2, 2).better is None


def test_corners_that_are_alike_are_judged_alike():
    assert judged(corner("2"), 1, 6).better is judged(corner("2"), 8, 6).better is None


def test_a_guess_is_corrected_only_over_a_clear_difference():
    trifles = corrected = 0
    for position in (ENDGAME, corner("1#2 1 24"), corner("1#12 ##2")):
        analysis = analyze(position)
        for cell in analysis.frontier:
            guess = judge_guess(position, analysis, cell)
            if (better := guess.better) is None:
                trifles += cell != guess.best
            else:
                corrected += 1
                gain = guess.risk - better.risk if guess.wins is None else better.wins - guess.wins
                assert gain >= 0.02
    assert trifles
    assert corrected


@pytest.mark.parametrize("flags", ["wrong", "none"])
def test_a_verdict_proves_the_mine_and_names_the_nearest_safe_cell(flags):
    for position in real_positions((12, 12, 28), 3, flags):
        analysis, xy = analyze(position), position.grid.xy
        for cell in [*analysis.mines[:2], *list(analysis.frontier)[:2]] if analysis.safe else ():
            guess, (x, y) = judge_guess(position, analysis, cell), xy(cell)
            away = {s: max(abs(xy(s)[0] - x), abs(xy(s)[1] - y)) for s in analysis.safe}
            assert away[guess.instead.cell] == min(away.values())
            assert guess.instead.cell in guess.instead.steps[-1].safe
            check_proof(position, analysis.mines, guess.instead.steps)
            assert (guess.why is not None) == (cell in analysis.mines)
            if guess.why:
                check_proof(position, analysis.mines, guess.why.steps, [cell])


@pytest.mark.parametrize(
    ("text", "mines", "x", "sentences"),
    [
        (
            "#1####1#1_",
            3,
            1,
            [
                "That was a needless guess: the chance of a mine at cell 1 was 50%.",
                "You could have revealed cell 6: it was sure to be safe.",
            ],
        ),
        (
            "#1########",
            2,
            3,
            ["That was not the best guess: the chance of a mine at cell 3 was 50%."],
        ),
    ],
)
def test_a_reckless_guess_is_not_excused(text, mines, x, sentences):
    position = Position.from_text(text, mines)
    first, *_ = verdict_pages(Voice(position, spoken=True), Verdict(judged(position, x, 1)))
    assert first.sentences[: len(sentences)] == sentences
    assert first.sentences[1].startswith(("You could have revealed", "A better guess was"))


def verdict_after(board, *moves):
    played = game(board)
    for action, x, y in moves:
        getattr(played, action)(x, y)
    return verdict(*played.before_last_move(), played.layout), played.position.grid


def test_a_provable_mine_is_no_forced_guess_but_a_coin_toss_is():
    assert not verdict_after("S_*_*_", ("reveal", 3, 1))[0].guess.forced
    assert verdict_after("*__", ("reveal", 2, 1), ("reveal", 1, 1))[0].guess.forced


def test_a_wrong_flag_under_a_chord_gets_its_proof():
    found, grid = verdict_after("S_*__*_", ("reveal", 4, 1), ("flag", 5, 1), ("chord", 4, 1))
    assert (grid.xy(found.wrong_flag), grid.xy(found.guess.cell)) == ((5, 1), (3, 1))
    assert found.wrong_flag in found.flag_proof.steps[-1].safe


def test_a_wrong_flag_that_was_open_to_doubt_has_none():
    found, grid = verdict_after("_*___*_", ("reveal", 3, 1), ("flag", 4, 1), ("chord", 3, 1))
    assert (grid.xy(found.wrong_flag), found.flag_proof) == ((4, 1), None)
