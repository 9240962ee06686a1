import pytest

from minesweeper_tui.formats.catalogue import WRITERS
from minesweeper_tui.play.results import Assist
from minesweeper_tui.storage.store import Store
from tests.support.in_process import minesweeper

SHOWS_THE_MINES = {
    "mbf": True,
    "rawvf": True,
    "position": False,
    "tatham": False,
    "mine": True,
    "hex": True,
    "text": True,
}


@pytest.mark.parametrize("name", WRITERS)
def test_an_export_marks_an_unfinished_game_as_seen_only_if_it_shows_the_mines(name, home):
    minesweeper("--plain", "--level", "expert", "--seed", 1, "--start", "9,9")
    assert minesweeper("export", "last", "--format", name, "-o", home / "out").returncode == 0
    store = Store(str(home))
    assists = store.load(1).assists
    store.close()
    assert assists == ({Assist.SEEN} if SHOWS_THE_MINES[name] else set())


@pytest.mark.parametrize("command", ["export", "generate"])
def test_the_help_lists_the_formats_that_can_be_written(command):
    assert f"{{{','.join(SHOWS_THE_MINES)}}}" in minesweeper(command, "--help").stdout
