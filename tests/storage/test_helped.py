"""The store keeps the places at which help was on show."""

from contextlib import closing

import pytest

from minesweeper_tui.storage.salvage import salvage
from minesweeper_tui.storage.store import Store
from tests.support.boards import SMALL
from tests.support.player import Player


@pytest.fixture
def path(home):
    """A game with the odds on before its second move, and again before the move to come."""
    with closing(Store(str(home))) as store:
        Player(SMALL, store=store).press("space", "o", "o", "right", "f", "f", "o")
    return home / "games.db"


def helped(home):
    with closing(Store(str(home))) as store:
        return store.resume().helped


def test_a_resumed_game_knows_them(home, path):
    assert helped(home) == {1, 3}


@pytest.mark.parametrize("lost", [0, 4096], ids=["sound", "first page lost"])
def test_a_salvage_copies_them(home, path, lost):
    path.write_bytes(bytes(lost) + path.read_bytes()[lost:])
    salvage(str(path))
    assert helped(home) == {1, 3}
