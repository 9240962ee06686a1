"""The Windows console and the painter, on a stand-in for PDCurses."""

import signal
from contextlib import closing

import pytest

from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal import console as shared
from minesweeper_tui.terminal import loop, painter, windows
from minesweeper_tui.terminal.console import Ended
from minesweeper_tui.ui.events import Click, Drag, Key, Release, Resize, Wheel
from minesweeper_tui.ui.frame import Frame, Style
from minesweeper_tui.ui.themes import THEMES, ink_of, palette
from tests.support.boards import SMALL
from tests.support.pdcurses import CONSTANTS, Curses, Kernel32, shown
from tests.support.player import Player


@pytest.fixture
def curses(monkeypatch):
    curses = Curses()
    for module in (shared, painter, windows):
        monkeypatch.setattr(module, "curses", curses)
    monkeypatch.setattr(windows, "kernel32", Kernel32(), raising=False)
    return curses


@pytest.fixture
def console(curses):
    with windows.WindowsConsole() as console:
        console.use_mouse(True)
        assert console.read(0) == [Resize(80, 24)]
        yield console


@pytest.mark.parametrize(
    ("codes", "names"),
    [
        ([259, 258, 260, 261], "up down left right"),
        ([450, 456, 452, 454], "up down left right"),
        ([547, 548, 391, 400], "shift-up shift-down shift-left shift-right"),
        ([262, 358, 339, 338], "home end pgup pgdn"),
        ([449, 455, 451, 457], "home end pgup pgdn"),
        (["\n", "\r", 459, " "], "enter enter enter space"),
        ([*"\b\t", 351, *"\x1b\x12", 331, 330], "backspace tab shift-tab esc ctrl-r insert delete"),
        # Alt-F, Ctrl-Left, the keypad's 5 and Shift alone mean nothing.
        ([422, 443, 453, 540, "f"], "f"),
        # The first two have the numbers of Up and of the mouse.
        ("ățé漢\x85", "ă ț é 漢"),
        (["\ud83d", "\udca3", "\udca3", "\ud83d", "f"], "💣 f"),
    ],
)
def test_key_codes(console, codes, names):
    console.window.input += codes
    assert console.read(None) == [Key(name) for name in names.split()]


@pytest.mark.parametrize(
    ("state", "events"),
    [
        ("BUTTON1_PRESSED", [Click("left", 7, 3)]),
        ("BUTTON2_CLICKED", [Click("middle", 7, 3), Release("middle", 7, 3)]),
        ("BUTTON3_PRESSED", [Click("right", 7, 3)]),
        ("BUTTON1_DOUBLE_CLICKED", [Click("left", 7, 3)]),
        ("BUTTON3_DOUBLE_CLICKED", [Click("right", 7, 3)]),
        ("BUTTON1_PRESSED BUTTON_CTRL", [Click("right", 7, 3)]),
        ("BUTTON1_PRESSED BUTTON_ALT", [Click("right", 7, 3)]),
        ("BUTTON4_PRESSED", [Wheel(0, -1)]),
        ("BUTTON5_PRESSED", [Wheel(0, 1)]),
        ("BUTTON1_RELEASED", [Release("left", 7, 3)]),
        ("BUTTON1_RELEASED BUTTON3_RELEASED", [Release("left", 7, 3), Release("right", 7, 3)]),
        ("BUTTON1_PRESSED REPORT_MOUSE_POSITION", [Drag(7, 3)]),
        ("", []),
    ],
)
def test_mouse_states(curses, console, state, events):
    curses.state.mouse.append((7, 3, sum(CONSTANTS[name] for name in state.split())))
    console.window.input.append(curses.KEY_MOUSE)
    assert console.read(None) == events


def test_a_button_held_through_a_drag_is_not_pressed_again(curses, console):
    for state in (
        "BUTTON3_PRESSED",
        "BUTTON3_PRESSED REPORT_MOUSE_POSITION",
        "BUTTON1_PRESSED BUTTON3_PRESSED",
        "BUTTON1_RELEASED BUTTON3_PRESSED",
    ):
        curses.state.mouse.append((7, 3, sum(CONSTANTS[name] for name in state.split())))
        console.window.input.append(curses.KEY_MOUSE)
    right, left = Click("right", 7, 3), Click("left", 7, 3)
    assert console.read(None) == [right, Drag(7, 3), left, Release("left", 7, 3)]


def test_the_mouse_is_given_back_for_selecting_text(curses, console):
    console.use_mouse(False)
    assert curses.state.mask == 0


def test_a_resize_is_told_once(curses, console):
    console.window.size = (12, 40)
    console.window.input.append(curses.KEY_RESIZE)
    assert [console.read(None), console.read(None)] == [[Resize(40, 12)], []]


def test_no_wait_is_long_enough_to_hide_ctrl_c(console):
    console.read(None)
    console.read(60)
    assert windows.kernel32.waits == [0, 100, 100]


def test_the_clock_counts_only_the_time_awake(console):
    before = console.now()
    windows.kernel32.ticks_awake += 25_000_000
    assert console.now() - before == 2.5


def test_ctrl_c_lets_the_keys_before_it_play(console):
    console.window.input.append("f")
    signal.raise_signal(signal.SIGINT)
    assert console.read(None) == [Key("f")]
    with pytest.raises(Ended) as ended:
        console.read(None)
    assert ended.value.status == 130


def test_a_game_needs_nothing_that_windows_lacks(curses, home, monkeypatch):
    """The stand-in has no `set_escdelay`, `ncurses_version` or terminfo."""
    for name in ("SIGHUP", "SIGQUIT", "SIGTSTP", "SIGWINCH"):
        monkeypatch.delattr(signal, name)
    model = Player("___*").model
    with closing(Store(str(home))) as store, windows.WindowsConsole() as console:
        console.window.input += [449, " ", "q"]
        assert loop.run(console, model, store, colour=True) == 0
    assert "You win" in "".join(character for character, _ in console.window.cells.values())


def test_a_change_of_style_alone_is_painted(curses, console):
    brush, seen = painter.Painter(console, colour=True), []
    for style in (Style.TEXT, Style.BAD, Style.TEXT):
        frame = Frame(4, 1)
        frame.put(0, 0, "same", style)
        brush.paint(frame, "dark")
        seen.append(shown(curses, 0, 0))
    assert seen[0] == seen[2] != seen[1]


def lost_game(console, theme):
    """The frame, once it is painted."""
    brush = painter.Painter(console, colour=True)
    player = Player(SMALL).on_terminal(brush.colours)
    frame = player.press("home", "pgup", "space", "L", "f", "left", "space").frame
    brush.paint(frame, theme)
    return frame


def test_the_basic_colours_go_by_pdcurses_numbers(curses, console):
    curses.COLORS = 16
    frame = lost_game(console, "dark")
    row = next(y for y, text in enumerate(frame.text) if ">M<" in text)
    column = frame.text[row].index(">M<") + 1
    bright_blue, bright_white, red = 9, 15, 4
    assert shown(curses, row, column - 7) == ("┃", bright_blue, 0)
    assert shown(curses, row, column) == ("M", bright_white, red)


@pytest.mark.parametrize("theme", [theme for theme in THEMES if theme != "monochrome"])
def test_bold_changes_none_of_the_256_colours(curses, console, theme):
    frame, inks = lost_game(console, theme), palette(theme, 256)
    wanted = {
        (row, column): ink.fg
        for row, column in console.window.cells
        if isinstance((ink := ink_of(frame.styles[row][column], inks)).fg, int)
    }
    assert wanted
    assert {spot: shown(curses, *spot)[1] for spot in wanted} == wanted
