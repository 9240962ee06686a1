import pytest

from minesweeper_tui.deal.options import Deal, Difficulty
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.ui.frame import NUMBER_STYLES, STYLES, Style, on
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.settings import CHOICES, Settings
from minesweeper_tui.ui.themes import THEMES, palette
from tests.support.in_process import minesweeper
from tests.support.player import Player


def test_the_menu_changes_settings_and_they_are_remembered():
    player = Player().press("m").choose("Settings").choose("Theme").choose("Rules and")
    player.choose("Cursor wrap").choose("Question marks")
    player.press("esc", "esc", "esc", "home", "left", "f", "f")
    assert (player.cursor, player.game.position.glyph(9, 5)) == ((9, 5), "?")
    assert Settings().remembered(player.store.preferences()) == player.model.settings
    assert player.model.settings.theme == "light"


def test_fading_and_the_clock_can_be_turned_off():
    player = Player().press("m").choose("Settings").choose("Fade finished").choose("the clock")
    kept = Settings().remembered(player.store.preferences())
    assert (kept.fade, kept.show_clock) == (False, False)


def test_every_setting_but_the_difficulty_is_in_sight_without_scrolling():
    player = Player().press("m").choose("Settings")
    text = player.text + player.choose("Rules and").text
    assert text.count("< ") == len(CHOICES) - 1


def test_the_deal_chosen_in_the_menu_holds_for_the_next_new_board():
    player = Player().press("m").choose("New game").choose("Deal")
    player.press("esc", "esc", "n")
    assert player.model.session.deal == "fair"


@pytest.mark.parametrize(
    ("flags", "row", "kept"),
    [
        ({"deal": Deal.RANDOM, "win": WinRule.FLAGS}, "Beginner", {}),
        ({"deal": Deal.NO_GUESS}, "Difficulty", {"difficulty": "easy"}),
        ({"difficulty": Difficulty.HARD}, "Deal", {"deal": "fair"}),
        ({"difficulty": Difficulty.HARD, "deal": Deal.SAFE}, "Deal", {"deal": "automatic"}),
    ],
)
def test_only_what_is_chosen_in_the_menu_is_remembered(flags, row, kept):
    player = Player(settings=flags).press("space", "m").choose("New game").choose(row)
    assert player.store.preferences() == {"last_level": "9x9/10", **kept}


def test_a_deal_chosen_in_the_menu_overrules_a_remembered_difficulty():
    player = Player().press("m").choose("New game").choose("Difficulty").choose("Deal")
    stored = player.store.preferences()
    assert (stored["deal"], stored["difficulty"]) == ("fair", "any")


def test_keys_are_changed_in_the_menu_and_no_command_loses_its_last():
    player = Player(size=(80, 50)).press("m").choose("Settings").choose("Keys")
    assert "the only key for quit" in player.choose("flag").press("q").text
    player.choose("flag").press("d")
    assert Settings().remembered(player.store.preferences()).keys[Command.RIGHT] == ("right", "l")
    assert player.press("esc", "esc", "esc", "d").game.board.flags == 1


@pytest.mark.parametrize(
    ("table", "mistake"),
    [
        ({"theme": "pink"}, "theme must be one of dark, light, colour-blind, monochrome"),
        ({"wrap": 3}, "wrap must be one of true, false"),
        ({"colour": 1}, "'colour' is no setting; there are theme, deal"),
        ({"keys": {"fly": "x"}}, "'keys.fly' is no command; there are left"),
        ({"keys": {"show_mines": False}}, "show_mines is no key, so it must stand above"),
        ({"keys": {"flag": "ctrl-c"}}, "keys.flag: 'ctrl-c' is no key; use one character"),
        ({"keys": {"flag": "q"}}, "keys.quit has no key left"),
    ],
)
def test_a_mistake_names_the_key_and_the_choices_and_the_rest_applies(table, mistake):
    settings, (found,) = Settings().from_file({"win": "clear", **table})
    assert mistake in found
    assert settings.win == "clear"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_file_is_read_as_notepad_saves_it_and_a_flag_beats_it(home, encoding):
    home.mkdir()
    data = 'deal = "safe"\r\n[keys]\r\nflag = ["x"]\r\n'.encode(encoding)
    (home / "settings.toml").write_bytes(data)
    result = minesweeper("--plain", "--level", "beginner")
    assert ("Deal: safe" in result.stdout, result.stderr) == (True, "")
    assert "Deal: fair" in minesweeper("--plain", "--level", "beginner", "--deal", "fair").stdout
    assert (home / "settings.toml").read_bytes() == data


@pytest.mark.parametrize(
    ("text", "mistake", "deal"),
    [
        ('deal = "safe"\ntheme = light', "line 2, 'theme = light', is not valid TOML", "safe"),
        ('theme = "dark\ndeal = "safe"', "line 1, 'theme = \"dark', is not valid TOML", "safe"),
        ('deal = "safe"\ndeal = "fair"', "line 2, 'deal = \"fair\"', is not valid TOML", "safe"),
        ('deal = "safe"\nkeys.flag = ["x",', "it is not valid TOML", "no-guess"),
    ],
)
def test_a_broken_line_is_named_and_the_game_starts(home, text, mistake, deal):
    home.mkdir()
    (home / "settings.toml").write_text(text)
    result = minesweeper("--plain", "--level", "beginner")
    assert f"{home / 'settings.toml'}: {mistake}" in result.stderr
    assert f"Deal: {deal}" in result.stdout


def test_the_settings_show_a_piece_of_board_in_the_theme():
    frame = Player().press("m").choose("Settings").frame
    tiles = {on(Style.FLAG_LETTER, Style.FLAGGED), on(Style.COVERED, Style.COVERED)}
    shown = {style for row in frame.styles for style in row}
    assert tiles <= shown
    for number in NUMBER_STYLES:
        assert {on(number, Style.OPEN), on(number, Style.OPEN + 1)} & shown


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("colours", [0, 8, 256])
def test_every_theme_has_every_style_and_fits_the_colour_pairs(theme, colours):
    inks = palette(theme, colours)
    assert set(inks) == set(STYLES)
    assert len({ink[:2] for ink in inks.values()}) < 64


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("theme" + ".a" * 3000 + " = 1", "line 2 is longer than the limit of 500 characters"),
        ("[keys]\nflag" + ".a" * 200 + " = 1", "keys.flag takes a word, not a table"),
        ("theme = 0x" + "f" * 20_000, "line 2 is longer than the limit"),
        ("theme = " + "9" * 20_000, "line 2 is longer than the limit"),
        ("theme = " + "9" * 400, "theme takes a word, not a long number"),
        ("theme = " + "[\n" * 300 + "]\n" * 300, "theme takes a word, not a table or a list"),
        ("theme = " + "[\n" * 3000 + "]\n" * 3000, "nested too deeply"),
        ("# a comment\n" * 9000, "larger than the limit of 64 kB"),
    ],
    ids=range(8),
)
def test_play_goes_on_after_a_setting_of_any_depth_or_size(home, text, cause):
    home.mkdir()
    (home / "settings.toml").write_text(f"wrap = true\n{text}\n")
    result = minesweeper("--plain", "--level", "1d", typed="quit\n")
    assert (result.returncode, "** Minesweeper **" in result.stdout) == (0, True)
    assert cause in result.stderr
    assert len(result.stderr) < 400
