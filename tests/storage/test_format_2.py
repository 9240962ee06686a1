"""Every later version must open this store whole."""

import shutil
from contextlib import closing

from minesweeper_tui.storage.store import Store
from tests.support.commands import ROOT


def test_a_store_of_format_2_opens_whole(home):
    home.mkdir()
    shutil.copy(ROOT / "tests" / "fixtures" / "format-2.db", home / "games.db")
    with closing(Store(str(home))) as store:
        outcomes = [store.load(number).game.outcome for number in range(1, 8)]
        assert outcomes == ["won", "won", "unfinished", "lost", "won", "unfinished", "won"]
        assert store.resume().assists == {"loaded board", "seen board"}
        statistics = store.history.statistics(20_812)
        assert (statistics.played, statistics.won, statistics.standings[0].best_ms) == (5, 3, 8000)
        assert store.take_notices() == []
