"""The mouse in a game: presses, drags and releases."""

from random import Random

import pytest

from minesweeper_tui.deal.options import Deal
from minesweeper_tui.engine.game import Action, WinRule
from minesweeper_tui.formats.replays.recording import MouseEvent, played
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Click, Drag, Release
from minesweeper_tui.ui.frame import Style
from tests.support.player import Player

BOARD = """
    *____*
    ______
    ______
    *____*
    __**__
"""
MINE, ONE, SAFE, OFF = (1, 1), (2, 2), (2, 1), None


class Hand(Player):
    """A player who has revealed the 1 at (2,2), unless the game is to be `fresh`."""

    def __init__(self, board=BOARD, *, fresh=False, **options):
        super().__init__(board, **options)
        if not fresh:
            self.click(*ONE)

    def spot(self, at):
        return self.model.screen.pane.viewport.spot(self.game.grid.cell(*at)) if at else (0, 0)

    def down(self, at, button="left"):
        return self.send(Click(button, *self.spot(at)))

    def drag(self, at):
        return self.send(Drag(*self.spot(at)))

    def up(self, at, button="left"):
        return self.send(Release(button, *self.spot(at)))

    def glyph(self, at):
        return chr(self.game.position.glyphs[self.game.grid.cell(*at)])

    @property
    def pressed(self):
        styles, grid = self.frame.styles, self.game.grid
        spots = {at: self.spot(at) for at in map(grid.xy, grid.cells())}
        return {at for at, (column, row) in spots.items() if styles[row][column] == Style.PRESSED}

    @property
    def actions(self):
        return [move.action for move in self.game.log[1:]]


def test_left_looks_pressed_follows_a_drag_and_reveals_where_it_is_released():
    hand = Hand().down(MINE).wait(5)
    assert (hand.pressed, hand.actions) == ({MINE}, [])
    assert hand.drag(SAFE).pressed == {SAFE}
    hand.up(SAFE)
    assert (hand.pressed, hand.glyph(SAFE), hand.glyph(MINE)) == (set(), "1", "#")


@pytest.mark.parametrize("buttons", [["left"], ["middle"], ["left", "right"]])
def test_a_release_off_the_board_cancels(buttons):
    hand = Hand().click(*MINE, "right")
    for button in buttons:
        hand.down(ONE, button)
    assert hand.pressed
    assert not hand.drag(OFF).pressed
    for button in buttons:
        hand.up(OFF, button)
    assert hand.actions == [Action.FLAG]


def test_right_flags_on_the_press_and_only_then():
    hand = Hand().down(MINE, "right")
    assert (hand.glyph(MINE), hand.pressed) == ("F", set())
    assert hand.drag(SAFE).up(SAFE, "right").actions == [Action.FLAG]


@pytest.mark.parametrize(
    "order",
    [
        "middle middle",
        "left right left right",
        "left right right left",
        "right left left right",
        "right left right left",
    ],
)
def test_a_chord_shows_the_neighbours_pressed_and_is_one_click(order):
    hand, buttons = Hand().click(*MINE, "right"), order.split()
    for button in buttons[: len(buttons) // 2]:
        hand.down(ONE, button)
    assert hand.pressed == {(x, y) for x in (1, 2, 3) for y in (1, 2, 3)} - {MINE, ONE}
    for button in buttons[len(buttons) // 2 :]:
        hand.up(ONE, button)
    assert (hand.actions, hand.glyph(SAFE), hand.pressed) == (
        [Action.FLAG, Action.CHORD],
        "1",
        set(),
    )


def test_the_one_and_a_half_click():
    hand = Hand().down(MINE, "right").drag(ONE).down(ONE).up(ONE).up(ONE, "right")
    assert (hand.actions, hand.glyph(SAFE)) == ([Action.FLAG, Action.CHORD], "1")


@pytest.mark.parametrize("left_flags", [False, True])
@pytest.mark.parametrize("presses", [("left", "right"), ("right", "left"), ("middle",)])
@pytest.mark.parametrize("releases", [("left", "right"), ("right", "left"), (None, None)])
def test_both_buttons_on_a_covered_mine_do_not_lose(presses, releases, left_flags):
    hand = Hand(settings={"left_flags": left_flags})
    for button in presses:
        hand.down(MINE, button)
    for button in releases:
        hand.up(MINE, button)
    assert hand.actions[-1] is Action.CHORD
    assert not hand.game.over


def test_a_right_button_held_since_outside_the_board_still_makes_a_chord():
    hand = Hand().down(OFF, "right").drag(MINE).down(MINE).up(MINE).up(MINE, "right")
    assert hand.actions == [Action.CHORD]


def test_a_key_drops_the_click_in_hand():
    hand = Hand().down(MINE).press("m")
    hand.send(Release("left", 0, 0)).press("esc")
    assert not hand.pressed
    assert hand.click(*MINE, "right").actions == [Action.FLAG]


def test_the_release_of_a_click_on_another_screen_plays_nothing():
    hand = Hand()
    spot = hand.spot(MINE)
    hand.press("p").send(Click("left", *spot), Release("left", *spot))
    assert hand.model.screen.shows_board
    assert hand.actions == []


@pytest.mark.parametrize("seed", range(20))
def test_play_makes_the_moves_that_a_replay_of_the_same_buttons_has(seed):
    """Only a plain click on a number differs, so every press is on a covered cell."""
    rng, hand = Random(seed), Hand(level="intermediate", board=None, seed=seed, win=WinRule.CLEAR)
    grid, held = hand.game.grid, set()
    events = [MouseEvent(0, kind, *ONE) for kind in ("lc", "lr")]
    while len(events) < 60 and not hand.game.over:
        at = rng.choice([at for at in map(grid.xy, grid.cells()) if hand.glyph(at) in "#F"])
        button = rng.choice(["left", "right", "middle"])
        (hand.up if button in held else hand.down)(at, button)
        events.append(MouseEvent(0, button[0] + ("r" if button in held else "c"), *at))
        held ^= {button}
    read = played(hand.game.layout, events, marks=False).moves
    assert [move[:2] for move in hand.game.log] == [move[:2] for move in read]


def test_where_left_flags_it_still_makes_the_first_reveal_and_chords():
    hand = Hand(settings={"left_flags": True})
    assert hand.glyph(ONE) == "1"
    assert hand.click(*MINE).glyph(MINE) == "F"
    assert hand.down(ONE).drag(OFF).up(OFF).glyph(SAFE) == "#"
    assert hand.click(*SAFE, "right").glyph(SAFE) == "1"
    assert hand.click(*ONE).actions == [Action.FLAG, Action.REVEAL, Action.CHORD]


def test_a_terminal_without_releases_waits_once_and_then_acts_on_the_press():
    hand = Hand(fresh=True).down(ONE)
    assert hand.wait(program.next_change(hand.model)).glyph(ONE) == "1"
    hand.down(MINE, "right").down(ONE, "middle")
    assert (hand.actions, hand.pressed) == ([Action.FLAG, Action.CHORD], set())


@pytest.mark.parametrize("button", ["left", "right"])
def test_without_releases_a_quick_second_click_waits_for_the_deal(button):
    hand = Hand(None, fresh=True, level="expert", seed=1).down(ONE).down((20, 9), button)
    assert [hand.game.grid.xy(move.cell) for move in hand.game.log] == [ONE, (20, 9)]
    assert hand.actions == [Action.REVEAL if button == "left" else Action.FLAG]


def test_without_releases_a_key_comes_after_the_click_before_it():
    hand = Hand(fresh=True).down(ONE).press("up", "left", "f")
    assert (hand.glyph(ONE), hand.glyph(MINE)) == ("1", "F")


def test_a_late_release_shows_that_the_terminal_sends_them_after_all():
    hand = Hand(fresh=True).down(ONE).wait(2).up(ONE)
    assert hand.down(MINE).wait(2).actions == []


@pytest.mark.parametrize("end", [Player.clear, Player.blunder])
@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert", "1d"])
def test_the_result_has_a_button_for_the_next_game(end, level):
    player = Player(level=level, seed=1, deal=Deal.SAFE).press("space")
    end(player).choose("new game")
    player.send(
        Release("left", *player.model.screen.pane.viewport.spot(player.model.session.cursor))
    )
    assert player.game.log == []


def test_a_right_click_on_a_number_is_cancelled_by_a_drag_to_another_cell():
    hand = Hand().down(ONE, "right").drag(SAFE).up(SAFE, "right")
    assert (hand.actions, hand.glyph(SAFE)) == ([], "#")


def test_nothing_looks_pressed_once_the_game_is_over():
    assert not Hand().blunder().down((3, 3)).pressed
