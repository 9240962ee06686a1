import json

import pytest

from minesweeper_tui.formats.catalogue import read
from minesweeper_tui.ui.events import Paste
from tests.support.in_process import minesweeper, refusal
from tests.support.player import Player

CODE = "4x3:1,2,mf7b"


def test_a_code_is_played_and_printed_at_the_end():
    out = minesweeper("--plain", "--board", CODE, typed="1 1\n").stdout
    assert " 3  _  _  1  # " in out
    assert f"\nShare code: {CODE}\n" in out


def test_a_game_shows_its_code_and_the_menu_takes_one():
    player = Player(level="expert", seed=1, size=(200, 50)).press("space")
    layout = player.model.session.shared_layout()
    assert read(player.press("@").text.encode()).layout == layout
    assert read(player.model.clipboard.encode()).layout == layout
    player.press("esc", "m").choose("New game").choose("A friend's board")
    assert "That is no board: the code has 2 hex digits" in player.press(*CODE[:-1], "enter").text
    player.press("esc", "esc").send(Paste(f" {CODE}\n")).press("enter", "space")
    assert player.game.position.rows() == ["####", "111#", "__1#"]


def test_a_stored_game_is_exported_and_replayed(tmp_path):
    minesweeper("--plain", "--board", CODE, typed="f 1 1\n2 1\n4 2\n")
    path = tmp_path / "GAME.RAWVF"
    assert minesweeper("export", "last", "--format", "rawvf", "-o", path).stdout == ""
    stored, imported = (json.loads(minesweeper("replay", s, "--json").stdout) for s in (1, path))
    assert stored == imported
    assert stored["outcome"] == "lost"


def test_a_win_by_flags_counts_the_clicks_left_and_exports_as_won(tmp_path):
    # The 3BV is 5. One reveal and two flags leave 4 of it.
    minesweeper("--plain", "--board", CODE, typed="f 1 1\nf 4 2\n")
    path = tmp_path / "game.rawvf"
    assert minesweeper("export", "last", "-o", path).stderr == ""
    assert read(path.read_bytes()).session().game.cleared
    games = [json.loads(minesweeper("replay", source, "--json").stdout) for source in (1, path)]
    games += json.loads(minesweeper("history", "--json").stdout)["games"]
    assert [(g["outcome"], g["clicks"], g["efficiency"]) for g in games] == [("won", 7, 5 / 7)] * 3


def test_an_export_leaves_its_game_unassisted():
    minesweeper("--plain", "--seed", 1, "--start", "5,5")
    assert minesweeper("export", "last", "--format", "text").stdout.count("*") == 10
    assert json.loads(minesweeper("history", "--json").stdout)["games"][0]["assisted"] is False


@pytest.mark.parametrize("name", ["mbf", "hex", "mine", "text", "tatham", "rawvf", "position"])
def test_a_format_that_drops_the_start_cell_says_so_once(tmp_path, name):
    notices = 1 if name in ("mbf", "hex", "mine") else 0
    export = "export", "--format", name, "-o", tmp_path / "out", "--force"
    generate = "generate", "--format", name, "--seed", 1, "--count", 3
    assert minesweeper(*export, CODE).stderr.count("start cell") == notices
    assert minesweeper(*export, "4x3:u810").stderr == ""
    if name != "mbf":
        assert minesweeper(*generate).stderr.count("start cell") == notices


def test_export_never_overwrites_unasked(tmp_path):
    path = tmp_path / "board.mbf"
    path.write_text("precious")
    assert "--force" in refusal("export", CODE, "--format", "mbf", "-o", path)
    assert path.read_text() == "precious"
    minesweeper("export", CODE, "--format", "mbf", "-o", path, "--force")
    assert minesweeper("export", path, "--format", "text").stdout == "*___\n___*\n____\n"


def test_generate_uses_the_same_writers():
    codes = minesweeper("generate", "--seed", 1, "--count", 2, "--format", "tatham").stdout.split()
    texts = [minesweeper("export", code, "--format", "text").stdout for code in codes]
    assert "\n".join(texts) == minesweeper("generate", "--seed", 1, "--count", 2).stdout


@pytest.mark.parametrize("text", ["3x1x1\n#1#", "#1#", "3x1x1\nH1H"])
@pytest.mark.parametrize("command", [["--board"], ["replay"], ["export", "--format", "text"]])
def test_a_position_has_no_layout(tmp_path, command, text):
    path = tmp_path / "stuck.txt"
    path.write_text(text)
    assert f"{path}: it holds a position" in refusal(*command, path)


def test_what_is_no_file_or_too_large_is_refused(tmp_path):
    assert "'': " in refusal("analyze", "")
    assert "it is a folder" in refusal("analyze", tmp_path)
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(65 * 1024 * 1024)
    assert "limit of 64 MB" in refusal("analyze", tmp_path / "huge")
    assert "no moves to replay" in refusal("replay", CODE)
    assert "sides up to 255" in refusal(
        "generate", "--level", "1d", "--width", 300, "--format", "hex"
    )
