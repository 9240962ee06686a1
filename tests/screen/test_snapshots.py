"""The real program, played in a pty and read through pyte."""

from base64 import b64encode
from contextlib import closing

import pytest

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.learn.findings import findings_of
from minesweeper_tui.storage.store import Store
from tests.support.boards import SMALL
from tests.support.snapshots import FOLDER
from tests.support.ways import WAYS_IN
from tests.tools.staging import career

TO_CORNER = ("home", "pgup")
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


@pytest.fixture
def small(launch, board_file):
    return launch("--board", board_file(SMALL))


def test_start_move_and_flag(launch, snapshot):
    terminal = launch()
    snapshot(terminal, "play")
    terminal.press("right", "right", "up")
    snapshot(terminal, "move")
    terminal.press("f", "left")
    snapshot(terminal, "flag")


def test_flood_chord_and_win_by_clearing(small, snapshot):
    small.press(*TO_CORNER, "space")
    snapshot(small, "flood")
    small.press("down", "shift-right", "f", "left", "down", "space")
    snapshot(small, "chord")
    small.press("pgup", "space", "right", "space", "right", "space", "right", "space")
    small.press("down", "space", "left", "space", "down", "space", "end", "space", "down", "space")
    snapshot(small, "win_by_clearing")


def test_win_by_flags(small, snapshot):
    small.press(*TO_CORNER, "space", "pgdn", "f", "end", "left", "f", "left", "up", "up", "f")
    snapshot(small, "win_by_flags")


def test_loss_by_chord(small, snapshot):
    small.press(*TO_CORNER, "space", "shift-right", "f", "left", "space")
    snapshot(small, "loss")


@pytest.mark.parametrize(
    ("env", "name"), [({"TERM": "xterm"}, "loss_boxed"), (ASCII_LOCALE, "loss_ascii")]
)
def test_loss_in_boxes(launch, board_file, snapshot, env, name):
    terminal = launch("--board", board_file(SMALL), env=env)
    terminal.press(*TO_CORNER, "space", "shift-right", "f", "left", "space")
    snapshot(terminal, name)


def test_one_dimension(launch, board_file, snapshot):
    terminal = launch("--board", board_file("__*___*______*____*_"))
    terminal.press(*["right"] * 9, "space")
    snapshot(terminal, "one_dimension")


def test_expert_fits_80_by_24(launch, snapshot):
    terminal = launch("--level", "expert", "--seed", 1, "--start", "15,8")
    snapshot(terminal, "start")
    terminal.press("space")
    snapshot(terminal, "expert")


def test_scroll(launch, snapshot):
    terminal = launch("--width", 120, "--height", 50, "--mines", 900)
    snapshot(terminal, "scroll_middle")
    terminal.press("end", "pgdn")
    snapshot(terminal, "scroll_corner")


def test_resize_below_the_board_and_back(launch, snapshot):
    terminal = launch("--level", "expert", "--seed", 1, "--start", "15,8")
    terminal.press("space")
    terminal.await_text("[_]")
    terminal.resize(40, 12)
    snapshot(terminal, "resize_small")
    terminal.resize(12, 4)
    snapshot(terminal, "resize_too_small")
    terminal.resize(80, 24)
    snapshot(terminal, "expert")


@pytest.mark.parametrize(
    ("keys", "name"),
    [
        ("m", "menu"),
        ("mj ", "newgame"),
        ("m5", "custom"),
        (("m", "New game", "A friend's"), "code"),
        ("?", "help"),
        ("?i", "help_more"),
        ("p", "pause"),
        (("m", "Settings"), "settings"),
        (("m", "Settings", "Keys"), "keys"),
        (("m", "Settings", "Your name"), "name"),
        (("m", "Settings", "Rules and"), "rules"),
    ],
)
def test_other_screens(launch, snapshot, keys, name):
    terminal = launch()
    terminal.go(*keys)
    snapshot(terminal, name)


@pytest.mark.parametrize(("keys", "name"), [("mkkkk ", "history"), ("mkkkkk ", "progress")])
def test_records(launch, home, snapshot, keys, name):
    with closing(Store(str(home))) as store:
        for session in career("beginner", 10):
            store.leave(session)
        # Otherwise the screen would change as it reviews them.
        store.keep_findings([findings_of(*game, unwatched) for game in store.unreviewed(10)])
    terminal = launch()
    terminal.press(*keys)
    terminal.await_text("3BV/s" if name == "history" else "An average win")
    snapshot(terminal, name)


def test_share(small, snapshot):
    small.press("@")
    snapshot(small, "share")
    assert b"\x1b]52;c;" + b64encode(b"minesweeper --board 6x4:m")[:32] in small.raw


def test_replay(small, snapshot):
    small.press(*TO_CORNER, "space", "shift-right", "f", "left", "space", "v", "right")
    snapshot(small, "replay")


def test_the_course_and_a_lesson(launch, snapshot):
    terminal = launch("learn")
    snapshot(terminal, "course")
    terminal.press("down", "down", "down", "space", "space")
    snapshot(terminal, "drill")


def test_every_screen_has_a_snapshot():
    names = {name.removesuffix("Screen").lower() for name in WAYS_IN}
    assert "keys" in names
    assert names - {path.stem for path in FOLDER.iterdir()} == set()


def test_a_puzzle(launch, snapshot):
    snapshot(launch("puzzle", "--level", 3, "--seed", 1, ready="what if"), "puzzle")


def test_hints_and_odds(launch, snapshot):
    terminal = launch("--level", "expert", "--seed", 1, "--start", "15,8")
    terminal.press("space")
    terminal.press(*"iii")
    snapshot(terminal, "hint")
    terminal.press("o")
    snapshot(terminal, "odds")


def test_a_long_deal_shows_progress_and_can_be_cancelled(launch):
    terminal = launch("--width", 1000, "--height", 1000, "--mines", 300_000)
    terminal.press("space")
    terminal.await_text("Dealing", "esc cancel")
    terminal.press("esc")
    terminal.await_text("Cancelled.")


def test_mouse(small, snapshot):
    column, row = small.find("#")
    small.click(column, row)
    small.click(column + 21, row + 3, "right")
    small.click(column + 14, row + 6, "middle")
    snapshot(small, "chord")


def colours(terminal):
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    return {cell.fg for cell in cells} | {cell.bg for cell in cells}


@pytest.mark.parametrize(("flags", "env"), [(["--no-color"], {}), ([], {"NO_COLOR": "1"})])
def test_no_colour_loses_no_information(launch, board_file, same_text, flags, env):
    terminal = launch("--board", board_file(SMALL), *flags, env=env)
    terminal.press(*TO_CORNER, "space", "shift-right", "f", "left", "space")
    same_text(terminal, "loss_boxed")
    assert colours(terminal) == {"default"}


def test_each_number_has_its_own_colour(launch, board_file):
    terminal = launch("--board", board_file("S__*_ ___*_ ___*_ ___*_ _____ *____"), size=(60, 18))
    terminal.press("space")
    terminal.await_text("[_]")
    terminal.await_quiet()
    rows = range(terminal.find("[_]")[1], 17)
    cells = [cell for row in rows for cell in terminal.screen.buffer[row].values()]
    inks = {cell.data: cell.fg for cell in cells if cell.bg != "default"}
    assert len({inks[glyph] for glyph in "123_"}) == 4
    covered, revealed = ({c.bg for c in cells if c.data in glyphs} for glyphs in ("#", "123_"))
    assert covered.isdisjoint(revealed)


def test_the_clock_ticks_with_no_key_pressed(small):
    small.press(*TO_CORNER, "space")
    small.await_(lambda: "_" in small.text and "Time 0:00" not in small.text)


def test_a_burst_of_keys_loses_none(launch):
    terminal = launch("--level", "expert")
    terminal.press(*TO_CORNER, *(["f", "right"] * 30 + ["home", "down"]) * 16)
    terminal.await_text("Mines -381")


def test_quitting_restores_the_terminal(small):
    small.press("q")
    assert small.await_exit() == 0
    assert b"?1049l" in small.raw
    small.assert_restored()


def test_the_study_board(launch, board_file, snapshot):
    terminal = launch("study", board_file("5x4x4 ##### #121# ##### #####"), ready="menu")
    snapshot(terminal, "study")
    terminal.press("m")
    snapshot(terminal, "studymenu")
    terminal.press("up", "up", "space")
    snapshot(terminal, "save")
    terminal.press("esc")
    terminal.await_text("Start afresh")
    terminal.press("up", "space")
    snapshot(terminal, "copy")
    assert b"\x1b]52;c;" + b64encode(b"5x4x4\n#####\n#121#\n#####\n#####\n") in terminal.raw
    terminal.press("esc")
    terminal.await_text("Start afresh")
    terminal.press("up", "up", "up", "space")
    snapshot(terminal, "left")
    terminal.press("esc")
    terminal.await_text("Start afresh")
    terminal.press("up", "space")
    snapshot(terminal, "cut")
