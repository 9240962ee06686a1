"""The keys of a fast player: chords, counts, other layouts, and leaving a game at once."""

import re
import sys
from contextlib import closing

import pytest

from minesweeper_tui.deal.options import Deal, Level
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.formats.sharing import code_of
from minesweeper_tui.learn import runs
from minesweeper_tui.records.standings import Selection
from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal.decoder import Decoder
from minesweeper_tui.ui.events import Key, Paste
from minesweeper_tui.ui.keys import ALIASES, DEFAULT_BINDINGS, Command, Keymap
from minesweeper_tui.ui.settings import Settings
from tests.support.boards import SMALL
from tests.support.player import Player

needs_pty = pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")


@pytest.fixture
def store(home):
    with closing(Store(str(home))) as store:
        yield store


def opened(**options):
    return Player(SMALL, **options).at(1, 1).press("space")


def with_keys(**keys):
    settings, mistakes = Settings().from_file({"keys": keys})
    assert mistakes == []
    return Player(level="expert", settings={"keys": settings.keys})


def test_c_chords():
    player = opened().at(4, 2).press("f").at(3, 3)
    assert player.press("c").game.position.glyph(4, 4) == "1"


def test_c_on_a_covered_cell_is_no_move():
    for player in Player(), Player(deal=Deal.RANDOM), opened().at(4, 2):
        log = list(player.game.log)
        assert "A chord needs a number under the cursor." in player.press("c").panel
        assert player.game.log == log


@pytest.mark.parametrize(
    ("keys", "cursor"),
    [
        ("5 j", (15, 13)),
        ("3 up", (15, 5)),
        ("1 0 h", (5, 8)),
        ("1 2 l l", (28, 8)),
        ("9 9 9 9 9 9 l", (30, 8)),
        ("3 L", (18, 8)),
        ("0", (1, 8)),
        ("0 3 l", (4, 8)),
        ("$", (30, 8)),
        ("g g", (15, 1)),
        ("G", (15, 16)),
        ("5 G", (15, 5)),
        ("1 2 g g j", (15, 13)),
        ("9 9 G", (15, 16)),
        ("g j g", (15, 9)),
        ("g 0", (1, 8)),
        ("5 f j", (15, 9)),
        ("5 ; j", (15, 9)),
        ("5 esc j", (15, 9)),
        ("5 p p j", (15, 9)),
        ("5 л", (15, 3)),
        ("п п", (15, 1)),
        ("П", (15, 16)),
        ("5 П", (15, 5)),
    ],
)
def test_counts_and_edges_work_as_in_vi(keys, cursor):
    assert with_keys().press(*keys.split()).cursor == cursor


def test_a_count_shows_until_it_is_used():
    player = Player()
    bar = player.frame.text[0]
    assert player.press("1", "2").frame.text[0].split() == [*bar.split(), "12"]
    assert player.press("j").frame.text[0] == bar


def test_a_count_wraps_and_repeats_tab_and_does_not_outlive_a_click():
    assert Player(settings={"wrap": True}).press("7", "l").cursor == (3, 5)
    assert opened().press("3", "tab").cursor == (1, 3)
    assert Player().press("5").click(1, 1, "right").press("j").cursor == (1, 2)


def test_counts_work_on_a_practice_board():
    player = Player(level="expert", seed=1).press("space").blunder().press("b", *"gg04l2j")
    assert "Try again" in player.text
    assert player.game.grid.xy(player.model.screen.pane.cursor) == (5, 3)


@pytest.mark.parametrize("key", [*"cgGtbzRxTe$0159", "é", "ж", "п", "л"])
def test_a_key_bound_in_a_file_keeps_its_meaning(key):
    others = {"take-up": "ctrl-t"} if key == "t" else {}
    player = with_keys(flag=key, **others)
    assert player.press(key).game.position.glyph(15, 8) == "F"
    assert player.press("3", key).game.position.glyph(15, 8) == "#"
    assert player.press("j").cursor == (15, 9)


@pytest.mark.parametrize("key", "cgGbRx05")
def test_a_key_remembered_from_the_menu_keeps_its_meaning(key):
    keys = Settings().remembered({"keys.flag": f"{key} f F"}).keys
    assert Player(settings={"keys": keys}).press(key).game.board.flags == 1


def test_a_bound_digit_or_g_moves_as_it_was_bound():
    player = with_keys(**{"left": "4", "edge-left": "7", "edge-up": "g", "right": "G"})
    visits = [player.press(*keys).cursor for keys in ("4", "3G", "37", "g")]
    assert visits == [(14, 8), (17, 8), (1, 8), (1, 1)]


def test_any_letter_can_be_bound_in_the_menu():
    player = Player(size=(80, 50)).press("m").choose("Settings").choose("Keys")
    player.choose("flag").press("ß", "esc", "esc", "esc", "ß")
    assert player.game.board.flags == 1
    assert Settings().remembered(player.store.preferences()).keys[Command.FLAG][0] == "ß"


def test_every_default_letter_works_on_a_russian_layout():
    commands, russian = Keymap(DEFAULT_BINDINGS).commands, {v: k for k, v in ALIASES.items()}
    assert "".join(russian[key] for key in "hjklfqnGc") == "ролдайтПс"
    for command, keys in DEFAULT_BINDINGS.items():
        assert all(commands[russian[key]] is command for key in keys if key in russian)


@needs_pty
def test_russian_letters_and_f2_work_in_a_terminal():
    from tests.support.terminal import Terminal

    with Terminal() as terminal:
        terminal.await_text("quit")
        terminal.send("\N{CYRILLIC SMALL LETTER A}".encode())
        terminal.await_text("[F]")
        terminal.send(b"\x1bOQ")
        terminal.await_text("[#]")
        terminal.send("й".encode())
        assert terminal.await_exit() == 0


@pytest.mark.parametrize("sequence", [b"\x1bOQ", b"\x1b[12~", b"\x1b[[B"])
def test_f2_is_read_from_each_kind_of_terminal(sequence):
    assert Decoder().feed(sequence * 2) == [Key("f2")] * 2


@pytest.mark.parametrize("key", ["n", "f2", "r"])
def test_a_game_that_has_hardly_begun_is_left_unasked_and_unlisted(store, key):
    player = opened(store=store).at(4, 2).press("f", "f")
    game = player.game
    assert player.press(key).game is not game
    assert list(store.history.entries(Selection())) == []


def test_a_fourth_click_makes_a_game_worth_keeping(store):
    player = opened(store=store).at(4, 2).press("f", "f")
    assert "stays in the History" not in player.press("m").choose("New game").prose
    assert "stays in the History" in player.press("esc", "esc", "f", "m").choose("New game").prose
    assert "Press n again" in player.press("esc", "esc", "n").panel
    player.press("n")
    assert [entry.outcome for entry in store.history.entries(Selection())] == ["unfinished"]


def test_a_loss_is_listed_however_soon_it_comes(store):
    opened(store=store).blunder().press("u", "n", "y")
    assert [entry.outcome for entry in store.history.entries(Selection())] == ["lost"]


def test_a_board_that_was_dropped_still_counts_as_seen(store):
    Player(store=store, seed=1).press("space", "n")
    assert "Assisted" in Player(store=store, seed=1).press("space").clear().panel


def shared():
    code = code_of(Player(seed=1).press("space").model.session)
    return Player().press("m").send(Paste(code)).press("enter")


def daily():
    return Player().press("m").choose("Daily")


@pytest.mark.parametrize("begin", [shared, daily])
def test_a_board_that_opens_itself_waits_hidden_and_its_clock_runs_from_space(begin):
    player = begin().wait(30).press("f", "p", "z", "i", "esc", "esc", "?", "?").wait(30)
    assert "Space starts" in player.text
    assert "#" not in player.text
    assert "Time 0:05" in player.press("space").wait(5).text
    assert [move.ms for move in player.game.log] == [0]


def test_a_daily_board_that_was_only_looked_at_comes_back_with_that_time(store):
    player = Player(store=store).press("m", "6", "space").wait(9).press("n", "m", "6").wait(60)
    assert "Space starts" in player.text
    assert "Time 0:11" in player.press("space").wait(2).text
    assert "Your first" in player.clear().panel


@pytest.mark.parametrize("size", [(80, 24), (120, 40), (60, 20)])
@pytest.mark.parametrize("level", ["beginner", "expert", Level(Grid(100, 60), 900)])
def test_a_refusal_shows_when_the_game_is_over(monkeypatch, level, size):
    monkeypatch.setattr(runs, "again", lambda *_: iter(()))
    player = Player(level=level, size=size, seed=1, deal=Deal.OPENING).press("space")
    player.at(*player.game.grid.xy(player.game.layout.mine_cells()[0])).press("space")
    assert "too large to practise on" in player.press("b").panel
    assert "You lose." in player.panel


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize("win", WinRule)
def test_the_help_fits_80x24(win, quick):
    player = Player(win=win, settings={"quick": quick}).press("?")
    rules, more = player.text, player.press("i").text
    assert ("you lose" in rules, "the mine that went off" in more) == (True, True)
    assert "scroll" not in rules + more


def test_the_help_names_every_key_of_the_game():
    # The others belong to a question, the History or a replay, which name them.
    elsewhere = (
        Command.YES,
        Command.DELETE,
        Command.CLAIM,
        Command.TAKE_UP,
        Command.RACE,
        Command.SUPPOSE,
        Command.EASY,
    )
    player = Player().press("?")
    words = re.split(r"[\s/]+", player.text + " " + player.press("i").text)
    keymap = Keymap(DEFAULT_BINDINGS)
    for command in set(Command) - {*elsewhere, Command.HELP}:
        named = keymap.first(command)
        assert named in words or re.sub("left|right|up|down", "arrows", named) in words
