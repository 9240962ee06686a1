"""The full screen on the real PDCurses."""

import re

import pytest

from tests.support.boards import SMALL
from tests.support.commands import minesweeper
from tests.support.snapshots import stored, text_of, timeless, unframed
from tests.windows.console import (
    CTRL,
    DOUBLE,
    ENHANCED,
    LEFT,
    MIDDLE,
    MOVED,
    RIGHT,
    SHIFT,
    WHEEL_DOWN,
    WHEEL_UP,
    WHEELED,
)
from tests.windows.wine import PYTHON, windows_path

OPEN = ("home", "pgup", "space")


def await_snapshot(console, name):
    """Windows must show the very screen that Linux shows, though its tiles are boxes."""
    console.await_screen(text_of(stored(name)), unframed)


@pytest.fixture
def small(launch, board_file):
    return lambda *flags, **options: launch(
        "--board", windows_path(board_file(SMALL)), *flags, **options
    )


@pytest.fixture
def small_cells(home):
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text("large_cells = false")


def test_a_dealt_game_is_won_by_keys(launch):
    board = ("--level", "beginner", "--seed", 1, "--start", "5,5")
    # The mines come from Linux, so a seed must deal the same board on both.
    rows = minesweeper("generate", *board).stdout.split()
    console = launch(*board)
    console.press("space", "pgup")
    for row in rows:
        console.press("home")
        for cell in row:
            console.press(*(["right"] if cell == "*" else ["space", "right"]))
        console.press("down")
    console.await_text("You win!")
    console.press("q")
    assert console.await_exit() == 0
    console.assert_restored()


def test_flood_chord_and_win(small):
    console = small()
    console.press(*OPEN)
    await_snapshot(console, "flood")
    console.press("down", "L", "f", "left", "down", "enter")
    await_snapshot(console, "chord")
    console.press("pgup", "space", "right", "space", "right", "space", "right", "space")
    console.press("down", "space", "left", "space", "down", "space", "end", "space", "down", " ")
    await_snapshot(console, "win_by_clearing")


@pytest.mark.parametrize(
    ("end", "status"),
    [
        (lambda console: console.press("q"), 0),
        (lambda console: console.press("ctrl-c"), 130),
        (lambda console: console.ctrl_break(), 149),
    ],
    ids=["q", "ctrl-c", "ctrl-break"],
)
def test_every_ending_restores_the_console_and_the_game_resumes(launch, small, end, status):
    board = "1 _ _ 1 # # #", "2 _ _ 1 F [#] #"
    console = small()
    console.press(*OPEN, "down", "L", "f", "right")
    console.await_cells(*board)
    end(console)
    assert console.await_exit() == status
    console.assert_restored()
    launch().await_cells(*board, "Here is your game")


def test_a_second_window_leaves_the_first_one_its_game(launch, small):
    first = small()
    first.press("f")
    first.await_text("[F]")
    # A move is saved after it is painted, and before the next key is read.
    first.press("right")
    first.await_cells("F [#]")
    launch().await_text("Beginner 9x9")


def test_games_and_settings_are_in_the_windows_folders(small, tmp_path):
    settings = tmp_path / "APPDATA" / "minesweeper_tui" / "settings.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text('theme = "pink"')
    small(env={"MINESWEEPER_HOME": None}).await_text("pink")
    assert (tmp_path / "LOCALAPPDATA" / "minesweeper_tui" / "games.db").exists()


def test_hints_odds_and_escape(launch):
    console = launch("--level", "expert", "--seed", 1, "--start", "15,8")
    console.press("space")
    console.press(*"iiio")
    await_snapshot(console, "odds")
    console.press("esc")
    console.await_text("Progress")


def test_the_arrow_block_with_and_without_shift(launch, board_file):
    """Wine types the keypad's arrows, so these are sent as a keyboard sends them."""
    board = board_file("__*_*__ _______ _______ *__S__* _______ _______ ___*___")
    console = launch("--board", windows_path(board))
    console.press("space")
    console.await_text("[_]")
    column, row = console.find("[_]")
    for key, modifiers, (x, y) in [
        ("up", 0, (0, -1)),
        ("down", SHIFT, (0, 3)),
        ("up", SHIFT, (0, -3)),
        *(("down", 0, (0, y)) for y in (-2, -1, 0)),
        ("left", 0, (-1, 0)),
        ("right", SHIFT, (3, 0)),
        ("left", SHIFT, (-3, 0)),
        ("right", 0, (-2, 0)),
    ]:
        console.key_event(key, ENHANCED | modifiers)
        console.await_(
            lambda x=x, y=y: console.screen.display[row + 2 * y][column + 5 * x] == "[", (key, x, y)
        )


def test_letters_are_not_taken_for_the_keys_with_their_numbers(small):
    """These have the numbers of Down, Right, Enter and the mouse."""
    console = small()
    console.press("home", "pgup", "Ăąŗț", "f")
    console.await_cells("1 [F] # # # # #")


def test_the_console_gives_letters_and_its_clock_runs(launch, tmp_path):
    code = """
import ctypes, pathlib, sys
from minesweeper_tui.terminal import windows
from minesweeper_tui.ui.events import Key
record = ctypes.create_string_buffer(20)
windows.kernel32.PeekConsoleInputW(windows._handle(-10), record, 1, (ctypes.c_ulong * 1)())
with windows.WindowsConsole() as console:
    began, keys = console.now(), []
    console.window.addstr("ready")
    while "q" not in keys or console.now() <= began:
        keys += [event.name for event in console.read(None) if isinstance(event, Key)]
pathlib.Path(sys.argv[1]).write_text(" ".join(keys), "utf-8")"""
    report = tmp_path / "keys"
    console = launch("-c", code, windows_path(report), program=("wine", PYTHON), ready="ready")
    console.press("ă", "up", "țé漢💣", "q")
    assert console.await_exit() == 0
    assert report.read_text("utf-8") == "ă up ț é 漢 💣 q"


@pytest.mark.parametrize(
    ("build", "advice"), [("3.12", "pip install windows-curses"), ("3.12-arm64", "x64 Python")]
)
def test_without_curses_line_mode_says_why(launch, build, advice):
    code = f"""
import sys
sys.modules['_curses'], sys.winver = None, '{build}'
from minesweeper_tui.cli.main import main
main()"""
    console = launch("-c", code, program=("wine", PYTHON), ready="Width:", size=(120, 24))
    console.await_text("curses is missing", advice, "so this is line mode")


def test_three_buttons(small):
    console = small()
    column, row = console.find("#")
    console.click(column, row)
    console.click(column + 21, row + 3, RIGHT)
    console.click(column + 14, row + 6, MIDDLE)
    await_snapshot(console, "chord")


def test_a_double_click_is_two_clicks_and_a_drag_is_one(small):
    console = small()
    column, row = console.find("#")
    console.click(column, row, RIGHT)
    console.click(column, row, RIGHT, kind=DOUBLE)
    console.mouse_event(column + 7, row, RIGHT)
    console.mouse_event(column + 14, row, RIGHT, kind=MOVED)
    console.mouse_event(column + 14, row, 0)
    console.click(column + 28, row, LEFT, modifiers=CTRL)
    console.await_cells("1 # F # # [F] #")


def test_left_reveals_where_it_is_released_and_both_buttons_chord(small):
    console = small()
    column, row = console.find("#")
    console.click(column + 21, row + 3, RIGHT)
    console.mouse_event(column + 35, row, LEFT)
    console.mouse_event(column, row, LEFT, kind=MOVED)
    console.mouse_event(column, row, 0)
    console.await_cells("1 [_] _ 1 # # #")
    # The flag comes off the mine, which then takes both buttons.
    console.click(column + 21, row + 3, RIGHT)
    for buttons in (LEFT, LEFT | RIGHT, RIGHT, 0):
        console.mouse_event(column + 21, row + 3, buttons)
    # The 1.5 click.
    console.mouse_event(column + 21, row + 3, RIGHT)
    console.mouse_event(column + 14, row, RIGHT, kind=MOVED)
    for buttons in (LEFT | RIGHT, RIGHT, 0):
        console.mouse_event(column + 14, row, buttons)
    console.await_cells("1 _ _ [1] 1 # #", "2 _ _ 1 F # #")
    # Both buttons are dragged from a covered cell to a number.
    console.mouse_event(column + 35, row, LEFT)
    console.mouse_event(column + 35, row, LEFT | RIGHT)
    console.mouse_event(column + 14, row + 6, LEFT | RIGHT, kind=MOVED)
    for buttons in (RIGHT, 0):
        console.mouse_event(column + 14, row + 6, buttons)
    console.await_cells("3 1 1 [1] 2 # #")


def test_the_wheel_scrolls(launch):
    console = launch("--width", 9, "--height", 99, "--mines", 9)
    for turn, row in ((WHEEL_UP, "  1  #"), (WHEEL_DOWN, " 99  #")):
        for _ in range(40):
            console.mouse_event(0, 0, turn, kind=WHEELED)
        console.await_text(row)


def test_a_smaller_window(launch):
    console = launch("--level", "expert", "--seed", 1, "--start", "15,8")
    console.press("space")
    console.size_event(40, 12)

    def window():
        """Wine leaves the old picture around it."""
        return timeless("\n".join(row[:40].rstrip() for row in console.screen.display[:12]))

    console.await_(lambda: window() == text_of(stored("resize_small")))


def test_sixteen_colours(small, small_cells):
    console = small()
    console.press(*OPEN, "down", "L", "f", "right")
    console.await_cells("2 _ _ 1 F [#] #")
    column, row = console.find("[#]")
    one, flag, cursor = (console.screen.buffer[row][column + at] for at in (-5, -2, 1))
    assert (one.fg, flag.fg, cursor.bg) == ("brightblue", "brightred", "brown")


def test_bold_leaves_the_256_colours_as_they_are(small, small_cells):
    """Wine garbles this screen, but PDCurses' escape sequences are among the bytes."""
    console = small(colours=256, ready="")
    console.await_(lambda: b"[#]" in console.raw)
    console.press(*OPEN, "L", "f", "left", "space")
    mine = rb"38;5;(\d+)[;\d]*m *>M"
    console.await_(lambda: re.search(mine, console.raw))
    assert re.search(mine, console.raw)[1] == b"231"


def test_line_mode_in_a_console(launch, board_file):
    console = launch("--plain", "--board", windows_path(board_file("___*")), ready="Move (")
    console.press("1", "enter")
    assert console.await_exit() == 0
    console.await_text("You win")


@pytest.mark.parametrize("redirection", ["<NUL", ">NUL"])
def test_nul_is_not_taken_for_a_console(launch, redirection):
    shell = ("wine", "cmd", "/c", windows_path(PYTHON), "-m", "minesweeper_tui")
    launch(redirection, program=shell, ready="not a terminal, so this is line mode")
