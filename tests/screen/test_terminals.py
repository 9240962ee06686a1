"""The real program under what terminals really do."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from minesweeper_tui.storage.store import Store
from tests.screen.test_decoder import UNKNOWN
from tests.support.boards import SMALL
from tests.support.commands import PROGRAM, ROOT
from tests.support.emulator import Screen, Stream
from tests.support.monkey import KEYS, random_size
from tests.support.snapshots import timeless
from tests.tools.staging import played

LOSE = ("home", "pgup", "space", "L", "f", "left", "space")
BASH = ("bash", "--norc", "--noediting", "-i")
NO_TERMINFO = "import curses; real = curses.setupterm; curses.setupterm = lambda _: real('no-such')"
SCREENS = {
    "game": ("", "[_]"),
    "odds and hint": ("oiii", "read on"),
    "pause": ("p", "Paused"),
    "help": ("?", "Help 1/2"),
    "menu": ("m", "Progress"),
    "custom": ("m5", "Width"),
    "code": (("m", "New game", "A friend's"), "Paste its share code"),
    "keys": (("m", "Settings", "Keys"), "jump-left"),
    "history": (("m", "History"), "unfinished"),
    "progress": (("m", "Progress"), "no game yet"),
    "replay": ("dsss v", "Move 0/2"),
}


def script(code):
    return (
        sys.executable,
        "-c",
        f"{code}\nfrom minesweeper_tui.cli.main import main\nraise SystemExit(main())",
    )


@pytest.fixture
def small(launch, board_file):
    return lambda **options: launch("--board", board_file(SMALL), **options)


def test_it_starts_at_1x1_and_grows(launch, snapshot):
    terminal = launch(size=(1, 1), ready="W", env={"LINES": "5", "COLUMNS": "10"})
    terminal.resize(80, 24)
    snapshot(terminal, "play")


@pytest.mark.parametrize("name", SCREENS)
def test_300_resizes_on_every_screen(launch, board_file, name):
    keys, text = SCREENS[name]
    terminal, rng = launch("--board", board_file("S_____ ___*__ ______ **__*_")), Random(name)
    terminal.go(" ", *keys)
    terminal.await_text(text)
    terminal.rush_through(random_size(rng) for _ in range(300))
    # Wider than any size before, so only a frame of this size can put the key line here.
    terminal.resize(200, 50)
    terminal.await_(lambda: terminal.screen.display[49][60:].strip())
    terminal.await_text(text)


@pytest.mark.parametrize(
    ("env", "look"),
    [
        *(({"TERM": name}, "loss") for name in ("screen-256color", "tmux-256color", "no-such")),
        *(({"TERM": name}, "loss_boxed") for name in ("linux", "vt100")),
    ],
    ids=str,
)
def test_every_terminal_shows_the_same(small, same_text, env, look):
    terminal = small(env=env)
    terminal.press(*LOSE)
    same_text(terminal, look)
    terminal.press("q")
    assert terminal.await_exit() == 0
    terminal.assert_restored()


@pytest.mark.parametrize("name", ["linux", "vt100"])
def test_with_no_second_screen_quitting_leaves_no_board_in_view(small, name):
    terminal = small(env={"TERM": name})
    terminal.press("q")
    terminal.await_exit()
    assert terminal.text == ""


def colours(terminal):
    """Each cell's two colours. pyte reads direct colour only in the form with semicolons."""
    screen = Screen(80, 24)
    raw = re.sub(rb"([34]8):2::?(\d+):(\d+):", rb"\1;2;\2;\3;", terminal.raw)
    Stream(screen).feed(raw)
    alike = {"010101": "000000", "brightbrown": "ffff00"}
    cells = (screen.buffer[row][column] for row in range(2, 24) for column in range(80))
    pairs = ((cell.fg if cell.data != " " else None, cell.bg) for cell in cells)
    return [[alike.get(colour, colour) for colour in pair] for pair in pairs]


@pytest.mark.parametrize(
    ("name", "theme"),
    [
        ("xterm-direct", "dark"),
        ("tmux-direct", "light"),
        ("konsole-direct", "colour-blind"),
        ("xterm-direct16", "light"),
        ("xterm-direct256", "light"),
    ],
)
def test_direct_colour_looks_like_the_256_colours(small, home, name, theme):
    if subprocess.run(["tput", "-T", name, "colors"], capture_output=True).returncode:
        pytest.skip(f"there is no terminfo entry for {name}")
    home.mkdir(exist_ok=True)
    (home / "settings.toml").write_text(f'theme = "{theme}"')
    terminals = [small(env={"TERM": term}) for term in ("xterm-256color", name)]
    for terminal in terminals:
        terminal.press(*LOSE[:5], "left")
    indexed, direct = terminals
    indexed.await_cells("[1] F")
    direct.await_(lambda: not indexed.read(0) and colours(direct) == colours(indexed))
    assert len({colour for pair in colours(direct) for colour in pair}) > 8


@pytest.mark.parametrize(("locale", "bar"), [("C", "#"), ("C.UTF-8", "█")])
def test_the_chart_is_drawn_in_what_the_terminal_has(launch, home, locale, bar):
    with closing(Store(str(home))) as store:
        for seed in range(3):
            store.leave(played("beginner", seed))
    terminal = launch(env={"LC_ALL": locale})
    terminal.go(*SCREENS["progress"][0])
    terminal.await_text(f"{bar} {bar} {bar}")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"env": {"TERM": None}}, "TERM is not set"),
        ({"env": {"TERM": "dumb"}}, "cannot place the cursor"),
        ({"program": script(NO_TERMINFO)}, "is unknown"),
        ({"program": script("import sys; sys.modules['_curses'] = None")}, "curses is missing"),
        ({"program": ("sh", "-c", '"$@" | cat', "sh", *PROGRAM)}, "not a terminal"),
        ({"program": ("sh", "-c", 'head -1 | "$@"', "sh", *PROGRAM)}, "not a terminal"),
    ],
)
def test_an_unusable_terminal_falls_to_line_mode(launch, board_file, options, reason):
    terminal = launch("--board", board_file("___*"), ready="Move (", size=(100, 30), **options)
    terminal.press("1", "enter")
    assert terminal.await_exit() == 0
    terminal.await_text(f"{reason}, so this is line mode", "You win")


@pytest.mark.parametrize(
    "arguments", ["generate --count 99999", "--plain --level expert --height 900"]
)
def test_a_closed_pipe_ends_quietly(arguments):
    command = ("sh", "-c", f'yes f 1 1 2>&- | "$@" {arguments} | head -1', "sh", *PROGRAM)
    result = subprocess.run(command, capture_output=True, cwd=ROOT, timeout=30)
    assert (result.stdout.count(b"\n"), result.stderr) == (1, b"")


def test_ctrl_c_in_line_mode(launch):
    terminal = launch("--plain", ready="Width:")
    # Python overlooks a signal that comes just before a read begins, until that read ends.
    terminal.await_(lambda: not terminal.busy, "the read to begin")
    terminal.press("ctrl-c")
    assert terminal.await_exit() == 130
    terminal.assert_restored()


@pytest.mark.parametrize("name", ["xterm-256color", "linux", "vt100"])
def test_ctrl_z_hides_the_board_and_gives_it_back(launch, board_file, name):
    """pyte has no second screen, whatever the terminal's type promises."""
    shell = launch(program=BASH, ready="$", env={"PS1": "$ ", "TERM": name})
    shell.send(f"{' '.join(PROGRAM)} --board {board_file(SMALL)} --start 1,1\r")
    shell.await_text("Space starts")
    shell.press("space")
    shell.await_text("[_]", "? help")
    board = timeless(shell.text)
    shell.press("ctrl-z")
    shell.await_text("Stopped")
    assert not re.search(r"\[_\]|# +#", shell.text)
    shell.send("fg\r")
    shell.await_screen(board)


def test_ctrl_z_gives_the_shell_its_terminal_and_stops_the_clock(launch, board_file):
    shell = launch(program=BASH, ready="$", env={"PS1": "$ "})
    shell.send(f"{' '.join(PROGRAM)} --board {board_file(SMALL)} --start 1,1\r")
    shell.await_text("Space starts")
    shell.press("space")
    shell.await_text("[_]", "? help")
    before = int(re.search(r"Time 0:(\d\d)", shell.text)[1])
    shell.press("ctrl-z")
    shell.await_text("Stopped")
    shell.assert_restored()
    shell.send(
        "clear; until [ $SECONDS -gt $((${from:=$SECONDS} + 3)) ]; do read -t 0.2; done; fg\r"
    )
    shell.await_(lambda: "Stopped" not in shell.text and "quit" in shell.text)
    shell.press("right")
    shell.await_cells("_ [_] 1")
    assert int(re.search(r"Time 0:(\d\d)", shell.text)[1]) < before + 3


def test_ctrl_s_does_not_freeze_the_screen(small):
    terminal = small()
    terminal.press("ctrl-s", "f")
    terminal.await_text("[F]")


def test_a_closed_terminal_ends_the_game_even_with_sighup_ignored(launch, small):
    ignore = "import signal\nsignal.signal(signal.SIGHUP, signal.SIG_IGN)\nreal = signal.signal\n"
    ignore += "signal.signal = lambda n, h: None if n == signal.SIGHUP else real(n, h)"
    terminal = small(program=script(ignore))
    terminal.press("f")
    terminal.await_text("[F]")
    terminal.hang_up()
    assert terminal.await_exit() == 128 + signal.SIGHUP
    launch().await_text("[F]")


def test_an_unexpected_exception_restores_and_saves(launch, small):
    fault = "from minesweeper_tui.ui.screens.help import HelpScreen\nHelpScreen.view = None"
    terminal = small(program=script(fault))
    terminal.press("f", "?")
    assert terminal.await_exit() == 1
    terminal.assert_restored()
    assert b"internal error" in terminal.raw
    launch().await_text("[F]")


def test_unknown_sequences_pastes_and_clicks_outside_do_nothing(launch, snapshot):
    terminal = launch()
    assert b"\x1b[?2004h" in terminal.raw
    terminal.send(b"".join(UNKNOWN) + b"\x1b[200~ f q\r\x1b[201~")
    terminal.click(0, 0)
    terminal.click(79, 10, "right")
    terminal.press("right", "right", "up")
    snapshot(terminal, "move")


def test_a_stalled_paste_is_not_played(small):
    terminal = small()
    terminal.send("\x1b[200~some")
    terminal.await_text("Waiting for the rest")
    terminal.send(" text q\x1b[201~f")
    terminal.await_text("[F]")
    assert "_" not in terminal.text


def test_letters_of_any_alphabet_are_typed_and_bound(launch):
    terminal = launch()
    terminal.go("ț", *SCREENS["keys"][0], "enter", "ț")
    terminal.await_text("ț left h a")
    terminal = launch()
    terminal.go(*SCREENS["code"][0], "ăț")
    terminal.await_text("ăț")


def test_escape_opens_the_menu_with_no_other_key(small):
    terminal = small()
    terminal.press("esc")
    terminal.await_text("Progress")


def test_a_press_is_dragged_and_released_and_the_terminal_is_left_as_it_was(launch):
    terminal = launch("--width", 90, "--height", 3, "--mines", 9, size=(280, 24))
    column, row = terminal.find("#")
    terminal.click(column, row, "right")
    terminal.await_text("[F] #")
    press, drag = f"{column + 4};{row + 1}", f"{column + 7};{row + 1}"
    terminal.send(f"\x1b[<0;{press}M\x1b[<32;{drag}M")
    terminal.await_text("F  # [#]")
    terminal.send(f"\x1b[<0;{drag}m")
    terminal.await_text("[_]")
    terminal.press("q")
    terminal.await_exit()
    assert b"?1002h" in terminal.raw
    terminal.assert_restored()


def test_quick_clicks_stay_apart_even_beyond_column_223(launch):
    terminal = launch(
        "--width", 90, "--height", 3, "--mines", 9, size=(280, 24), env={"TERM": "tmux-256color"}
    )
    column, row = terminal.find("#")
    for x in (85, 86, 88):
        terminal.click(column + 3 * x, row, "ctrl-left")
    terminal.await_text("F  F  # [F] #")


def test_a_monkey_cannot_end_the_program(launch, home, tmp_path):
    # The monkey may save a position, which must not land in the checkout.
    elsewhere = {"cwd": tmp_path, "env": {"PYTHONPATH": str(ROOT)}}
    terminal, rng = launch("--level", "expert", "--seed", 1, **elsewhere), Random(1)
    for _ in range(1500):
        roll = rng.random()
        if roll < 0.85:
            terminal.press(rng.choice([key for key in KEYS if not key.isdigit()]))
        elif roll < 0.95:
            terminal.click(
                rng.randrange(80), rng.randrange(24), rng.choice(["left", "right", "wheel-up"])
            )
        else:
            terminal.resize(*random_size(rng))
    terminal.resize(200, 50)
    process = terminal.process
    terminal.await_(lambda: terminal.screen.display[49][60:].strip() or process.poll() is not None)
    process.terminate()
    if terminal.await_exit() != 128 + signal.SIGTERM:
        # Its way depends on timing, and can lead through the settings to a new key for quitting.
        with closing(Store(str(home))) as store:
            assert (process.returncode, "keys.quit" in store.preferences()) == (0, True)
    terminal.assert_restored()


@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
@pytest.mark.parametrize(
    ("arguments", "keys", "name"),
    [
        ("--level expert --seed 1 --start 15,8", "space i i i o", "odds"),
        ("--width 120 --height 50 --mines 900", "j " * 30 + "l " * 70, "scroll_corner"),
        ("", "?", "help"),
    ],
)
def test_tmux_shows_what_pyte_shows(launch, snapshot, tmp_path, arguments, keys, name):
    def tmux(*command):
        server = ("tmux", "-L", f"minesweeper-test-{os.getpid()}-{name}", "-f", os.devnull)
        return subprocess.run([*server, *command], capture_output=True, text=True, cwd=ROOT).stdout

    terminal = launch(*arguments.split())
    # A home of its own makes this a first start too.
    game = f"env MINESWEEPER_HOME={tmp_path / 'tmux'} {' '.join(PROGRAM)} {arguments}"
    tmux("new-session", "-d", "-x", "80", "-y", "24", game)
    try:
        terminal.await_(lambda: "quit" in tmux("capture-pane", "-p"))
        for key in keys.split():
            terminal.press(key)
            tmux("send-keys", key)
        snapshot(terminal, name)
        terminal.await_(
            lambda: timeless(tmux("capture-pane", "-p").rstrip()) == timeless(terminal.text)
        )
    finally:
        tmux("kill-server")


def test_the_first_frame_loads_only_what_it_needs(launch, tmp_path):
    report = f"""
import argparse, sys
# From Python 3.14 on, any parser loads dataclasses, for the colours of its help.
argparse.ArgumentParser(formatter_class=lambda prog: argparse.HelpFormatter(prog, width=80))
before = set(sys.modules)
from minesweeper_tui.terminal.painter import Painter
def paint(*_):
    open({str(tmp_path / "modules")!r}, "w").write(" ".join(set(sys.modules) - before))
    raise SystemExit
Painter.paint = paint"""
    launch("--level", "expert", ready="", program=script(report)).await_exit()
    loaded = (tmp_path / "modules").read_text().split()
    assert "minesweeper_tui.ui.screens.play" in loaded
    ours = ("solver", "coach", "plain", "formats", "ui.screens.menu", "wording.pages")
    slow = {
        "dataclasses",
        "inspect",
        "json",
        "logging",
        "hashlib",
        "shutil",
        "tomllib",
        "pathlib",
        "random",
        "importlib.metadata",
    }
    assert [
        m for m in loaded if m in slow or m.removeprefix("minesweeper_tui.").startswith(ours)
    ] == []


def test_running_out_of_colour_pairs_leaves_the_picture_right(small):
    few = """
from minesweeper_tui.terminal import painter
painter._MOST_PAIRS, use = 34, painter.Painter._use_theme
painter.Painter._use_theme = lambda *arguments: (print(end="\\a", flush=True), use(*arguments))"""
    roomy, tight = small(), small(program=script(few))
    for keys, text in [
        (LOSE[:3], "[_]"),
        ("o", "Chance"),
        (("m", "Settings"), "Theme"),
        ("mm", "Chance"),
    ]:
        for terminal in (roomy, tight):
            terminal.go(*keys)
            terminal.await_text(text)
    for terminal in (roomy, tight):
        terminal.press(*LOSE[3:])
    roomy.await_text("You lose", "a flag, xF")
    tight.await_(lambda: not roomy.read(0) and colours(tight) == colours(roomy))
    assert tight.raw.count(b"\a") > 1, "the pairs never ran out"
