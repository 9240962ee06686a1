"""The study board."""

import pytest

from minesweeper_tui.formats import catalogue
from minesweeper_tui.play.session import Assist
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Click, Key, Notice, Paste, Resize, Working
from minesweeper_tui.ui.keys import DEFAULT_BINDINGS, Command
from minesweeper_tui.ui.screens.study import StudyScreen
from tests.support.boards import SMALL
from tests.support.player import Player

ONE_ONE = "4x3x3\n11##\n####\n####\n"


def studying(text=ONE_ONE, **options):
    return Player(**options).press("m").choose("Study").send(Paste(text))


def rows(player):
    return player.model.screen.draft.position.rows()


def test_the_menu_opens_a_covered_board_that_says_what_to_do():
    player = Player().press("m").choose("Study")
    assert rows(player) == ["#" * 9] * 9
    assert "Paste a board" in player.panel


def test_a_board_is_typed_like_text_and_undone_key_by_key():
    player = studying("3x2x1\n###\n###").press(*"1f#", "1", "1", "0")
    assert rows(player) == ["1F#", "11_"]
    player.press("u", "u")
    assert rows(player) == ["1F#", "1##"]
    player.press("backspace")
    assert rows(player) == ["1F#", "###"]


def test_the_odds_follow_each_key_and_the_total():
    player = studying("3x1x1\n###")
    player.press("right", "1")
    assert "here: 50.0%" in player.panel
    player.press("home", "1", "#")
    assert "here: 0%" in player.panel
    player.press("+")
    assert "here: 100%" in player.panel


@pytest.mark.parametrize(
    "text",
    ["4x3x3\r\n11##\r\n####\r\n####\r\n", "1 1 # #\n# # # #\n# # # #", "4x3x3\n11HH\nHHHH\nHHHH"],
)
def test_a_paste_in_any_notation_is_one_step_of_undo(text):
    player = studying(text)
    assert rows(player) == ["11##", "####", "####"]
    assert rows(player.press("u")) == ["#" * 9] * 9


def test_a_paste_that_is_no_board_changes_nothing_and_stays_text():
    player = studying().send(Paste("hello\x1b[31m there"))
    assert rows(player) == ["11##", "####", "####"]
    assert "That is no board" in player.panel
    assert "\x1b" not in player.text


def test_without_a_total_the_sure_cells_show_and_are_explained():
    player = studying("11##\n####\n####")
    assert player.cells.split()[2] == "+#"
    assert "set the total" in player.panel
    assert "Mines ?" in player.text
    assert "Why" in player.press("right", "right", "e").panel
    assert "Set the mine total" in player.press("1", "u", "b").panel


def test_a_hint_and_why_explain():
    assert "marked A and B" in studying().press("i", "i").panel
    assert "Why" in studying().press("right", "right", "e").panel


def test_an_impossible_position_marks_its_conflict_and_can_be_mended():
    player = studying("6x2x4\n11###1\n######").press("3")
    assert player.cells.split()[:6] == ["x3", "[1]", "#", "#", "#", "1"]
    player.press("home", "2")
    assert player.cells.count("x") == 2
    assert "cannot all be right" in player.panel
    assert "cannot be played" in player.press("i", "e", "b").panel
    assert "Impossible" not in player.press("2").panel


def test_a_total_that_cannot_fit_is_named():
    panel = studying("3x1x1\n1##").press("+", "left", "right", "right", "1").panel
    assert "Impossible The mine count is 2, but there is room for at most 1." in panel


def test_a_new_size_keeps_what_fits():
    player = studying().press("m").choose("Size and mines")
    player.press("ctrl-u", "5", "tab", "ctrl-u", "2", "tab", "ctrl-u", "4", "enter")
    assert rows(player) == ["11###", "#####"]
    assert "Mines 4" in player.text


def test_play_goes_on_from_the_position_and_sets_no_record():
    player = studying("4x3x3\n11##\n#F##\n####").press("b", "space")
    assert player.game.position.rows() == ["11##", "#F##", "####"]
    assert player.game.layout.mines == 3
    assert player.model.session.assists
    assert "since you used the study board" in player.clear().panel


def test_a_saved_file_reads_back_and_is_never_overwritten(tmp_path):
    path = tmp_path / "my position.txt"
    player = studying().press("m").choose("Save to a file").press("ctrl-u")
    assert "Saved as" in player.send(Paste(str(path))).press("enter").text
    assert catalogue.read(path.read_bytes()).position.rows() == ["11##", "####", "####"]
    path.write_text("mine")
    assert "exists already" in player.press("enter").prose
    assert path.read_text() == "mine"
    assert "cannot be written" in player.press(*"/x", "enter").prose
    assert player.press("esc", "esc", "q").model.quit


def test_a_copy_goes_to_the_clipboard_and_the_screen():
    player = studying().press("m").choose("Copy")
    assert player.model.clipboard == ONE_ONE
    assert "4x3x3 11## #### ####" in player.prose


@pytest.mark.parametrize("keys", [["q"], ["m", "q"], ["m", "up", "space"]])
def test_leaving_an_unsaved_position_asks(keys):
    player = studying().press(*keys)
    assert "Not saved" in player.panel
    assert rows(player.press("1")) == ["11##", "####", "####"]
    player.press(*keys, "y")
    assert player.model.quit or not isinstance(player.model.screen, StudyScreen)


def test_the_last_edit_comes_back_after_a_closed_window(home):
    studying(store=Store(str(home))).press("right", "right", "2")
    player = Player(store=Store(str(home))).press("m").choose("Study")
    assert rows(player) == ["112#", "####", "####"]


def test_studying_an_unfinished_game_is_an_assist_and_changes_nothing():
    player = Player(SMALL).click(1, 1)
    before = player.game.position
    assert rows(player.press("z")) == before.rows()
    player.press("3", "m", "up", "space", "y")
    assert player.game.position == before
    assert Assist.STUDY in player.model.session.assists


def test_a_lost_game_is_studied_as_it_stood_before_the_loss():
    player = Player(SMALL).click(1, 1)
    before = player.game.position.rows()
    assert rows(player.blunder().press("z")) == before
    assert Assist.STUDY not in player.model.session.assists
    assert rows(player.press("m", "up", "space", "v", "home", "right", "z")) == before


def test_an_emoji_that_was_read_is_named_in_words():
    assert "read 'white large square' as a covered cell" in studying("⬜⬜\n1️⃣1️⃣\n0️⃣0️⃣").panel


def test_the_odds_come_back_after_a_hint():
    player = studying().press("i")
    assert "o odds" in player.panel
    assert "Chance of a mine" in player.press("o").panel


def test_a_hint_on_a_covered_board_is_shown():
    assert "you have to guess" in Player().press("z", "i").panel


def test_a_pattern_is_trained_from_a_hint_and_the_position_waits():
    player = studying().press("i", "i", "i")
    assert "t practise this" in player.panel
    assert not isinstance(player.press("T").model.screen, StudyScreen)
    assert rows(player.press("m")) == ["11##", "####", "####"]


def test_without_a_total_only_marks_that_are_there_are_spoken_of():
    assert "+ is safe" in studying("11##\n####\n####").panel
    assert "+ is safe" not in studying("1##\n###").panel


def test_starting_afresh_invents_no_total():
    assert "Mines ?" in studying("1##\n###").press("m").choose("Start afresh").text


@pytest.mark.parametrize("key", "oi")
def test_a_cancelled_count_asks_for_no_total_and_can_be_begun_again(key):
    player = studying()
    for event in (Key("+"), Working(0), Key("esc")):
        program.update(player.model, event)
    assert player.panel == "Cancelled."
    assert "Chance of a mine" in player.press(key).panel


def test_the_question_on_leaving_shows_its_key_in_the_smallest_window():
    assert "Not saved. Drop the edits? Press y" in studying().send(Resize(20, 8)).press("q").panel


def test_a_click_withdraws_the_question_on_leaving():
    player = studying().press("q").send(Click("left", 0, 0))
    assert not player.press("y").model.quit


def test_the_players_own_keys_flag_and_undo():
    keys = {**DEFAULT_BINDINGS, Command.FLAG: ("u",), Command.UNDO: ("f",)}
    player = studying(settings={"keys": keys}).press("u", "u", "f")
    assert rows(player)[0] == "F1##"
    assert "u flag +/- mines f undo" in player.prose


def test_a_board_is_typed_on_a_russian_layout():
    assert rows(studying().press("№", "\u0430"))[0] == "#F##"


def test_a_paste_in_the_menu_goes_to_the_board():
    assert rows(studying().press("m").send(Paste("3x1x1\n1##"))) == ["1##"]


def test_the_size_form_does_not_offer_to_start_a_game():
    assert "enter apply" in studying().press("m").choose("Size and mines").press("up").prose


def test_a_mine_on_show_is_flagged_when_play_goes_on():
    assert studying("3x2x2\n1M#\n###").press("b").game.position.rows() == ["1F#", "###"]


def test_play_goes_on_though_every_mine_is_flagged():
    player = studying("4x1x1\n1F##").press("b", "space")
    assert player.game.position.rows() == ["1F##"]
    assert "You win" in player.clear().text


def test_playing_on_keeps_the_edit_or_asks():
    assert rows(studying().press("b", "m").choose("Study")) == ["11##", "####", "####"]
    player = studying("101x100x9\n" + ("#" * 101 + "\n") * 100).press("b")
    assert "Not saved" in player.panel
    assert player.press("y").game.grid.width == 101


def test_a_low_panel_still_says_that_a_hint_goes_on():
    assert "i read on" in Player(seed=3, size=(40, 14)).press("space", "z", *"iii").frame.text[-1]


def test_redo_brings_an_edit_back_unless_another_was_made_since():
    player = studying("3x1x1\n###").press("1", "u", "ctrl-r")
    assert rows(player) == ["1##"]
    assert "Nothing to redo." in player.press("u", "f", "ctrl-r").panel
    assert rows(player) == ["F##"]


def test_the_total_stays_between_one_mine_and_one_safe_cell():
    player = studying("3x1x1\n###")
    assert "Mines 1" in player.press("-", "-").prose
    assert "Mines 2" in player.press("+", "+", "+").prose


def test_a_right_click_flags_and_unflags_and_spares_a_number():
    player = studying("3x1x1\n1##")

    def right_click(x):
        pane = player.model.screen.pane
        spot = pane.viewport.spot(pane.position.grid.cell(x, 1))
        return rows(player.send(Click("right", *spot)))

    assert [right_click(x) for x in (2, 2, 1)] == [["1F#"], ["1##"], ["1##"]]


def test_a_copied_position_is_left_without_a_question():
    assert studying().press("m").choose("Copy").press("esc", "esc", "q").model.quit


def test_enter_ends_a_short_row_and_skips_none_after_a_full_one():
    player = studying("3x4x1\n###\n###\n###\n###")
    player.press("1", "enter", *"11#", "enter", "enter", "2")
    assert rows(player) == ["1##", "11#", "###", "2##"]


@pytest.mark.parametrize(
    ("key", "said", "row"), [("space", "type what it shows", "11##"), (".", "a blank cell", "1_1#")]
)
def test_a_dot_types_a_blank_and_space_nothing(key, said, row):
    player = studying().press("1", key)
    assert said in player.panel
    assert rows(player.press("1"))[0] == row


def test_the_size_form_offers_the_levels():
    player = studying().press("m").choose("Size and mines").press(*["right"] * 3)
    assert "< Expert >" in player.prose
    assert "Study 30x16" in player.press("enter").prose
    assert "Mines 99" in player.prose


def test_a_side_is_cut_in_the_menu_and_comes_back(home):
    player = studying("11##\n####\n####", store=Store(str(home)))
    assert "if this is the whole board" in player.panel
    player.press("m").choose("Cut sides").choose("Left").press("esc", "esc")
    assert "+" not in player.cells
    assert "cut left" in player.frame.text[0]
    assert "cannot be played" in player.press("b").panel
    assert "Cut sides: left" in Player(store=Store(str(home))).press("m").choose("Study").panel


def test_a_piece_that_is_possible_only_if_cut_says_so_and_is_then_explained():
    player = studying("8#\n##")
    assert "possible as a piece" in player.panel
    player.press("m").choose("Cut sides").choose("All sides").press("esc", "esc")
    assert player.cells.count("*") == 3
    assert "beyond a cut side" in player.press("right", "e").panel


def test_a_notice_shows_until_a_key_after_it_could_be_read():
    player = studying().send(Notice("The disk is full."))
    assert "The disk is full." in player.press("right").panel
    assert "The disk is full." not in player.wait(6).press("right").panel


def test_a_position_that_looks_like_the_game_in_play_is_no_assist():
    player = Player(SMALL).click(1, 1)
    text = str(player.game.position)
    assert rows(player.press("m").choose("Study").send(Paste(text))) == text.split()
    assert Assist.STUDY not in player.model.session.assists


def test_editing_a_position_from_a_game_keeps_the_players_own():
    store = cut_at(studying(), "Left").store
    player = Player(SMALL, store=store).click(1, 1).press("z", "3")
    assert "cut" not in player.frame.text[0]
    assert "Not saved" in player.press("b").panel
    player = Player(store=store).press("m").choose("Study")
    assert rows(player) == ["11##", "####", "####"]
    assert "cut left" in player.frame.text[0]


def cut_at(player, side):
    return player.press("m").choose("Cut sides").choose(side).press("esc", "esc")


def test_a_copied_piece_is_pasted_with_its_cut_and_undone_with_it():
    text = cut_at(studying(), "Left").press("m").choose("Copy").model.clipboard
    player = cut_at(studying("3x1x1\n1##"), "Top").send(Paste(text))
    # Only if the left side were an edge would the two 1s prove a cell safe.
    assert rows(player) == ["11##", "####", "####"]
    assert ("cut left" in player.frame.text[0], "+" in player.cells) == (True, False)
    assert "cut top" in player.press("u").frame.text[0]
    assert "cut" not in player.press("u").frame.text[0]


def test_a_paste_that_names_no_cut_leaves_the_sides_cut():
    assert "cut left" in cut_at(studying(), "Left").send(Paste("1##\n###")).frame.text[0]


def test_a_saved_piece_keeps_its_cut_and_a_new_cut_is_unsaved(tmp_path):
    path = tmp_path / "piece.txt"
    player = cut_at(studying(), "Left").press("m").choose("Save to a file").press("ctrl-u")
    player.send(Paste(str(path))).press("enter", "esc", "esc")
    assert catalogue.read(path.read_bytes()).cut == ("left",)
    assert "Not saved" in cut_at(player, "Top").press("q").panel


def test_a_piece_that_an_earlier_release_stored_opens_with_its_cut_and_total():
    player = Player()
    player.store.remember("study", ONE_ONE)
    player.store.remember("study_cut", "top,left")
    assert "cut top, left" in player.press("m").choose("Study").frame.text[0]
    assert "Mines 3" in cut_at(cut_at(player, "Top"), "Left").text


@pytest.mark.parametrize("typed", ["__", "11", "1#", "F_"])
def test_a_copy_reads_back_the_same(typed):
    player = studying("2x1x1\n##").press(*typed).press("m").choose("Copy")
    position = catalogue.read(player.model.clipboard.encode()).position
    assert (position.rows(), position.mines) == ([typed], 1)


def with_left(player, typed):
    return player.press("m").choose("Mines left").press("ctrl-u", *typed, "enter")


def test_the_mines_left_give_a_corner_its_odds_and_come_back(home):
    corner = "5x5x9\ncut: bottom, right\n###F1\n###41\n2F#2_\n12211\n111_1"
    player = with_left(studying(corner, store=Store(str(home))), "4")
    assert "trusts the flags" in player.panel
    assert "here: 0%" in player.panel
    assert "here: 50.0%" in player.press("down").panel
    assert "needs 1 more" in player.press("down", "e").panel
    again = Player(store=Store(str(home))).press("m").choose("Study")
    assert ("Left 4" in again.text, "here: 0%" in again.panel) == (True, True)
    assert "cannot be 3" in again.press("-").panel
    assert "Mines ?" in with_left(again, "").text


def test_a_copy_with_mines_left_has_no_stale_total():
    text = with_left(studying(), "2").press("m").choose("Copy").model.clipboard
    assert catalogue.read(text.encode()).position.mines == 0


def test_mines_left_that_are_no_number_are_refused():
    assert "whole number" in with_left(studying(), "x").text


@pytest.mark.parametrize(
    "spelling",
    [
        "{}/a b.txt",
        "'{}/a b.txt' ",
        '"{}/a b.txt"',
        "{}/a\\ b.txt ",
        "file://{}/a%20b.txt\r\n",
        "~/a b.txt",
    ],
)
def test_a_dropped_file_is_opened(spelling, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    (tmp_path / "a b.txt").write_text("3x1x1\n1##")
    assert rows(studying().send(Paste(spelling.format(tmp_path)))) == ["1##"]


def test_a_dropped_path_that_is_no_file_or_is_the_store_is_refused(home):
    player = studying(store=Store(str(home)))
    player.store.flush()
    assert "no file at that path" in player.send(Paste(f"{home}/gone.png")).panel
    assert "part of the store" in player.send(Paste(f"{home}/games.db")).panel
    assert rows(player) == ["11##", "####", "####"]
