import shutil
from contextlib import closing

import pytest

from minesweeper_tui.deal.options import Level
from minesweeper_tui.records.standings import Selection
from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal.clock import today
from minesweeper_tui.ui.events import Tick
from tests.support.commands import ROOT, minesweeper
from tests.support.player import Player


@pytest.fixture
def store(home):
    with closing(Store(str(home))) as store:
        yield store


def is_seen(player):
    return player.model.session.assists == {"seen board"} and "Assisted" in player.text


def test_losing_on_a_copy_of_the_layout_spoils_the_game_it_came_from(store):
    player = Player(store=store, seed=1).press("space")
    Player(str(player.model.session.shared_layout()), store=store, seed=2).blunder()
    assert is_seen(player.clear())


def test_a_dealt_board_is_seen_if_its_layout_was_played_before(store):
    layout = Player(seed=1).press("space").model.session.shared_layout()
    Player(str(layout), store=store, seed=2).blunder()
    assert is_seen(Player(store=store, seed=1).press("space").clear())


def test_two_seeds_that_deal_one_layout_by_chance_are_not_twins(store):
    level = Level.from_size("5x1/1")
    players = [Player(store=store, level=level, seed=seed).press("space") for seed in range(6)]
    assert len({player.game.layout for player in players}) < len(players)
    assert not any(entry.assisted for entry in store.history.entries(Selection(limit=6)))


def test_a_game_of_format_1_is_seen_by_its_layout(home):
    home.mkdir()
    shutil.copy(ROOT / "tests" / "fixtures" / "format-1.db", home / "games.db")
    with closing(Store(str(home))) as store:
        player = Player(str(store.load(1).shared_layout()), store=store, seed=77).press("space")
        assert "seen board" in player.model.session.assists


def test_help_on_the_daily_in_another_window_counts(store):
    player = Player(store=store).send(Tick(0, day := today())).press("m", "6", "space")
    minesweeper("--plain", "--daily", "--level", "beginner", typed="hint\n")
    # Past midnight, the other window had another board.
    assert is_seen(player.clear()) or today() != day
