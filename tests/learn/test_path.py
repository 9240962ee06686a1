"""The seven chapters, taken from the screen and by line."""

import json
import re
from copy import deepcopy
from random import Random

import pytest

from minesweeper_tui.engine.game import Action
from minesweeper_tui.learn import runs
from minesweeper_tui.learn.course import CHAPTERS, chapter_teaching
from minesweeper_tui.learn.schedule import Answer, Learning, Mark
from minesweeper_tui.learn.tutor import Tutor
from minesweeper_tui.plain.commands import Dialogue
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.board.reader import Reader
from minesweeper_tui.wording.pages import MARK
from tests.learn.answers import covered, right_move, sure_action
from tests.learn.pupil import Pupil
from tests.support.in_process import minesweeper

NAMES = ["basics", "inside", "overlap", "count", "together", "what-if", "guess"]
LEAKED = re.compile(r"None|[{}|]|\.\.|<\w+ |\b0 mines\b")
OF_THE_SCREEN = re.compile(r"cursor|click|press|marked|on the board|[~*!]|\+ cell|go to", re.I)
GAMES = {
    "inside": "Beginner 9x9 no-guess medium",
    "overlap": "Intermediate 16x16 no-guess medium",
    "count": "Expert 30x16 no-guess medium",
    "together": "Intermediate 16x16 no-guess hard",
    "what-if": "Expert 30x16 no-guess hard",
    "guess": "Intermediate 16x16 safe",
}


def check_pages(pages, box):
    """No panelful leaks a value, or names a mark that the board does not show."""
    reader = Reader(pages)
    while True:
        drawn = {sign for sign, _ in reader.marks(box).values()}
        text = " ".join(span for line in reader.lines(box) for span, _ in line)
        assert not LEAKED.search(text), text
        named = {
            found[1][0]
            for each in reader.page.paragraphs
            for found in MARK.finditer(" ".join(each))
        }
        shown = {span[0] for line in reader.lines(box) for span, style in line if style and span}
        assert named & shown <= drawn, text
        if not reader.has_more(box):
            return
        reader.turn(box)


def win(pupil):
    """Win the game in play, by looking at its mines."""
    pupil.press("space")
    return pupil.clear().wait(1)


@pytest.mark.parametrize("name", NAMES)
def test_a_chapter_is_learnt_with_a_miss_and_a_hint_and_ticked_by_its_game(name, home):
    pupil, tried = Pupil(store=Store(str(home)), seed=NAMES.index(name)).lesson(name), set()
    pupil.mouse = name == "overlap"
    while pupil.drilling:
        exercise, box = pupil.exercise, pupil.geometry.text
        check_pages(pupil.screen.reader.pages, box)
        whole = exercise.whole_board
        if (exercise.subject or whole) and (whole, "miss") not in tried:
            tried.add((whole, "miss"))
            assert pupil.miss().panel.startswith("Stopped" if whole else "Not quite")
        elif exercise.subject and "hint" not in tried:
            tried.add("hint")
            check_pages(pupil.press("i").screen.reader.pages, box)
        check_pages(pupil.screen.reader.pages, box)
        if not pupil.answered:
            check_pages(pupil.solve().screen.reader.pages, box)
        assert "..." not in pupil.panel
        pupil.read().onwards()
    if name != "basics":
        assert "✓" not in pupil.text
        assert "> Next: win a" in pupil.text
        assert "That finishes chapter" in win(pupil.press("space")).prose
        assert GAMES[name] in pupil.prose
        pupil.learn()
    assert re.findall(r"✓ (\d)", pupil.text) == [str(NAMES.index(name) + 1)]
    pupil.store.delete(None)
    chapters = json.loads(minesweeper("learn", "--json").stdout)["chapters"]
    assert [(each["name"], each["done"]) for each in chapters] == [(n, n == name) for n in NAMES]


@pytest.mark.parametrize("name", NAMES[:-1])
def test_every_move_in_a_drill_is_judged_by_proof_in_clean_pages(name):
    box, run = (
        Pupil().drill("basics").geometry.text,
        runs.training(name, Learning([], []), Random(2)),
    )
    exercise = next(run)
    position = exercise.game.position
    beside_numbers = [c for c in covered(position) if position.around(c, b"12345678")]
    for cell in beside_numbers:
        sure = sure_action(position, cell)
        for action in (Action.REVEAL, Action.FLAG):
            judgement = deepcopy(exercise).move(cell, action)
            check_pages(judgement.pages, box)
            assert judgement.right == (action is sure)
            steps = [page.step for page in judgement.pages if page.step]
            assert judgement.mark is (Mark.RIGHT if judgement.right else Mark.MISS)
            # A miss is explained by what has been taught.
            assert judgement.right or chapter_teaching(steps).number <= CHAPTERS[name].number


def test_a_lost_game_completes_no_chapter():
    pupil = Pupil(seed=1).drill("inside").pass_round().press("m").lesson("inside")
    pupil.press("m", "space", "space")
    assert GAMES["inside"] in pupil.blunder().prose
    assert "✓" not in pupil.learn().text
    assert "a game to win" in pupil.text


def test_stored_answers_count_for_their_chapter_and_a_passed_round_is_not_weak():
    answers = [Answer("hole", 0, Mark.MISS)] * 3
    answers += [Answer(name, 0, Mark.RIGHT) for name in ("1-1", "hole", "1-2-wall")]
    card = Learning(answers, []).of("inside")
    assert (card.box, card.due_day, card.weak) == (1, 1, False)


@pytest.mark.parametrize(
    ("deal", "grade", "met"),
    [
        ("no-guess", "medium", True),
        ("no-guess", "evil", True),
        ("no-guess", "easy", False),
        ("fixed", "medium", False),
        ("safe", "None", False),
    ],
)
def test_a_goal_takes_a_dealt_board_of_its_grade_or_harder(deal, grade, met):
    assert CHAPTERS["inside"].goal.is_met_by(deal, grade) == met


def test_a_newcomer_is_told_of_learn_at_the_start_in_the_help_and_on_a_loss():
    pupil = Pupil(seed=4)
    pupil.model.newcomer = True
    assert "and choose Today" in pupil.panel
    assert "Learn, in the menu" in pupil.press("?").text
    assert "and choose Today" in pupil.press("?", "space").blunder().panel


@pytest.mark.parametrize(
    ("mode", "name", "then"),
    [
        ("--plain", "basics", "chapter 2, One number inside another"),
        ("--brief", "guess", "win an Intermediate game with a safe start"),
        ("--plain", "1-2-1", "chapter 1, One number"),
        ("--brief", "count", "win a medium Expert game"),
    ],
)
def test_a_chapter_or_a_lesson_is_taken_by_line(monkeypatch, mode, name, then):
    tutors, typed = [], ["nonsense", "look 1 1", "hint", "board"]
    advance = Tutor.advance

    def answer(self, question):
        if "Enter to go on" in question:
            return ""
        if question != "Move: ":
            return "quit"
        if typed:
            return typed.pop()
        cell, action = right_move(tutors[-1].exercise)
        return "{} {} {}".format(
            *tutors[-1].exercise.game.grid.xy(cell), int(action is Action.FLAG)
        )

    monkeypatch.setattr(Dialogue, "answer", answer)
    monkeypatch.setattr(Tutor, "advance", lambda t, day: tutors.append(t) or advance(t, day))
    said = minesweeper("learn", name, mode).stdout
    assert not LEAKED.search(said)
    assert ("#" in said) == (mode == "--plain")
    assert re.search(r"Your move: .*reveal [^.]*\(\d,\d\)[^.]* \(type \d \d", said)
    assert "3 in a row: you have learnt" in said
    assert OF_THE_SCREEN.findall(said) == []
    assert said.endswith(f"Next: {then}\n")
