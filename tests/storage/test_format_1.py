"""Every later version must open this store whole. Never remake the fixture."""

import shutil
from contextlib import closing

from minesweeper_tui.records.standings import Selection
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.settings import Settings
from tests.support.commands import ROOT


def test_a_store_of_format_1_opens_whole(home):
    home.mkdir()
    shutil.copy(ROOT / "tests" / "fixtures" / "format-1.db", home / "games.db")
    with closing(Store(str(home))) as store:
        assert [
            (e.level.name, e.deal, e.outcome, e.ms)
            for e in store.history.entries(Selection(limit=10))
        ] == [
            ("6x4/3", "fixed", "unfinished", 4000),
            ("beginner", "daily", "won", 30_000),
            ("1d", "fair", "lost", 0),
            ("1d", "fair", "unfinished", 0),
            ("beginner", "no-guess", "lost", 3000),
            ("beginner", "no-guess", "won", 12_500),
        ]
        outcomes = [store.load(number).game.outcome for number in range(1, 6)]
        assert outcomes == ["won", "won", "unfinished", "lost", "won"]

        resumed = store.resume()
        assert resumed.game.position.rows() == ["__1##?", "__1F##", "111###", "######"]
        assert (resumed.grid.xy(resumed.cursor), resumed.ms) == ((6, 1), 4000)
        assert resumed.assists == {"hint", "loaded board"}

        statistics = store.history.statistics(20_812)
        assert (statistics.played, statistics.won, statistics.daily_streak) == (4, 2, 1)
        assert statistics.standings[0].best_ms == 12_500

        settings = Settings().remembered(store.preferences())
        assert (settings.theme, settings.keys[Command.FLAG]) == ("light", ("x", "f", "F"))
        assert store.take_notices() == []
