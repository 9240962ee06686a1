"""Explanations as a player meets them: on an 80x24 screen, a panelful at a time."""

import random
import re

import pytest

from minesweeper_tui.deal.options import Deal
from minesweeper_tui.engine.position import FLAGGED, UNFLAGGED, UNREVEALED
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.solver.explain.steps import Supposition
from minesweeper_tui.wording.pages import MARK
from tests.support.player import Player

LEVELS = ["beginner", "expert"]
"""One has its panel beside the board, and the other below."""


def midgame(level, seed, *, flags, rounds=2):
    """A game in which every safe cell has been revealed, a few times over."""
    player = Player(level=level, seed=seed, deal=Deal.OPENING).click(5, 5)
    for _ in range(rounds):
        play_a_round(player, flags=flags)
    return player


def play_a_round(player, *, flags):
    found = analyze(player.game.position)
    for cell in found.mines if flags else ():
        touch(player, cell, "right")
    for cell in found.safe:
        touch(player, cell)


def games(level, seeds, **options):
    started = (midgame(level, seed, flags=seed % 2, **options) for seed in seeds)
    return (player for player in started if not player.game.over)


def touch(player, cell, button="left"):
    if player.game.position.glyphs[cell] in UNFLAGGED and not player.game.over:
        player.click(*player.game.grid.xy(cell), button)


def advice(player):
    screen = player.model.screen
    return screen.advice


def drawn(player):
    """The marks on the screen, by cell."""
    pane, rows = player.model.screen.pane, player.frame.text
    spots = {cell: pane.viewport.spot(cell) for cell in pane.position.grid.cells()}
    signs = {cell: rows[row][column - 1] for cell, (column, row) in spots.items()}
    return {cell: sign for cell, sign in signs.items() if sign not in " []<"}


def read_through(player):
    """Check every panelful against the board, and give their texts."""
    texts, named, box = [], set(), player.geometry.text
    position = advice(player).position
    truth = None if player.game.over else analyze(position)
    while True:
        reader, marks = advice(player).reader, advice(player).marks()
        page, lines = reader.page, reader.lines(box)
        text = " ".join("".join(part for part, _ in line) for line in lines)
        assert text in player.panel, "The panel cuts the text short."
        assert not re.search(r"\(\d+,\d+\)", text)
        assert all(len(sentence) <= 76 for sentence in page.sentences), page.sentences
        sentences = [sentence for paragraph in page.paragraphs for sentence in paragraph]
        shown = [s for s in sentences if MARK.sub(r"\1", s) in text]
        here = {found[1][0] for sentence in shown for found in MARK.finditer(sentence)}
        named |= here
        signs = {sign for sign, _ in marks.values()}
        assert here <= signs, f"A mark is named, and is not on the board: {text}"
        assert signs - {">", "x"} <= named, f"A mark is on the board, and is not named: {text}"
        for cell, (sign, _) in marks.items():
            if truth and sign in "+*":
                assert truth.risk(cell) == (sign == "*"), f"{sign} is not proved: {text}"
            if truth and sign in "+*~?!-":
                assert position.glyphs[cell] in UNREVEALED
        if reader.at and not reader.has_more(box):
            assert len(shown) >= 3, f"An ending stands alone: {text}"
        assert not text.startswith("So "), f"A conclusion has lost its reason: {text}"
        texts.append(text)
        if not reader.has_more(box):
            return texts
        player.press("i")


@pytest.mark.parametrize("level", LEVELS)
def test_hints_agree_with_the_board(level):
    last = [read_through(player.press("i"))[-1] for player in games(level, range(16))]
    assert len(last) >= 6


@pytest.mark.parametrize("level", LEVELS)
def test_answers_about_cells_agree_with_the_board(level):
    openings = set()
    for player in games(level, range(6)):
        position, chooser = player.game.position, random.Random(0)
        found = analyze(position)
        numbers = [cell for cell in position.grid.cells() if position.number(cell)]
        doubtful = [cell for cell in position.grid.cells() if found.risk(cell) not in (None, 0, 1)]
        if doubtful:
            touch(player, chooser.choice(doubtful), "right")
        for cells, answer in (
            (found.safe, "This cell is safe."),
            (found.mines, "This cell is a mine."),
            (doubtful, "The ? cell could be a mine, or it could be safe."),
            (numbers, "A is a"),
        ):
            if cells:
                player.at(*position.grid.xy(chooser.choice(sorted(cells)))).press("e")
                assert read_through(player)[0].startswith(answer)
                openings.add(answer)
    assert len(openings) == 4


def needing_a_supposition():
    """Games in play, each with a safe cell that only a supposition proves."""
    for player in games("expert", range(16, 56), rounds=0):
        while not player.game.over and (found := analyze(player.game.position)).safe:
            for cell in found.safe:
                steps = explain(player.game.position, found.mines, [cell], cell)
                if isinstance(steps[-1].argument, Supposition):
                    yield player, cell
            play_a_round(player, flags=True)


def test_a_supposition_marks_nothing_as_proved_until_it_ends():
    player, cell = next(needing_a_supposition())
    pages = advice(player.at(*player.game.grid.xy(cell)).press("e")).reader.pages
    *links, last = (page for page in pages if page.step is pages[-1].step)
    assert links[0].marks[cell] == "?"
    assert not any({"+", "*"} & set(page.marks.values()) for page in links)
    assert last.marks == {cell: "+"}
    assert "That is impossible" in read_through(player)[-1]


@pytest.mark.parametrize("level", LEVELS)
def test_the_marks_are_drawn_where_the_hint_puts_them(level):
    player = next(p for p in games(level, range(9)) if analyze(p.game.position).safe)
    read_through(player.press("i"))
    signs = {cell: sign for cell, (sign, _) in advice(player).marks().items()}
    assert {"A", "+"} <= set(signs.values()) or {"B", "+"} <= set(signs.values())
    assert drawn(player) == signs


def test_marks_stay_until_their_step_is_used_up():
    for player in games("expert", range(1, 20, 2)):
        read_through(player.press("i"))
        step = advice(player).reader.page.step
        if not step or step.mines or len(step.safe) < 2:
            continue
        touch(player, step.safe[0])
        left = [cell for cell in step.safe if player.game.position.glyphs[cell] in UNREVEALED]
        if left:
            assert [cell for cell, sign in drawn(player).items() if sign == "+"] == left
            for cell in left:
                touch(player, cell)
            assert drawn(player) == {}
            return
    pytest.fail("No hint proved two cells.")


@pytest.mark.parametrize("level", LEVELS)
def test_a_hint_proves_a_wrong_flag_wrong(level):
    player = next(p for p in games(level, range(9)) if analyze(p.game.position).safe)
    cell = min(analyze(player.game.position).safe)
    touch(player, cell, "right")
    texts = read_through(player.press("i"))
    assert "1 flag is wrong." in texts[0]
    assert texts[-1].endswith("Take the flag off the + cell.")
    assert drawn(player)[cell] == "+"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("provable", [True, False])
def test_a_verdict_says_why_and_then_what_to_play(level, provable):
    on_the_first_screen = []
    for player in games(level, range(16)):
        position = player.game.position
        found = analyze(position)
        mines = [
            cell for cell in player.game.layout.mine_cells() if position.glyphs[cell] != FLAGGED
        ]
        if not (mines := [cell for cell in mines if (found.risk(cell) == 1) == provable]):
            continue
        touch(player, mines[0])
        texts = read_through(player)
        guessed = "That was a needless guess" if found.safe else "You could not have"
        assert texts[0].startswith("You could have known. " if provable else guessed)
        whole, move = " ".join(texts), "You could have revealed" if found.safe else "guess"
        assert whole.index(">M<") < whole.index(move)
        if advice(player).reader.pages[0].sentences[-1] in texts[0]:
            on_the_first_screen.append(move in texts[0])
    assert on_the_first_screen.count(True) >= 3


@pytest.mark.parametrize("level", LEVELS)
def test_a_verdict_on_a_chord_names_the_flag_that_it_trusted(level):
    verdicts = []
    for player in games(level, range(14)):
        position, mask = player.game.position, player.game.layout.mask
        for cell in filter(position.number, position.grid.cells()):
            covered = position.around(cell, UNFLAGGED)
            mines, safe = [c for c in covered if mask[c]], [c for c in covered if not mask[c]]
            if mines and safe:
                for flag in (*mines[1:], safe[0]):
                    touch(player, flag, "right")
                verdicts.append(read_through(player.click(*position.grid.xy(cell), "middle")))
                assert re.match(r"Your move trusted a (wrong )?flag, xF", verdicts[-1][0])
                assert drawn(player)[safe[0]] == "x"
                break
    assert len(verdicts) >= 4


@pytest.mark.parametrize("level", LEVELS)
def test_a_replay_gives_hints_reasons_and_odds(level):
    player = next(games(level, range(9))).blunder().press("v", "right")
    read_through(player.press("i"))
    player.press("right", "left", "e")
    assert read_through(player)[0].startswith("This cell is")
    assert "Why" in player.panel
    player.press("o")
    assert advice(player).reader is None
    assert "%" in player.panel
