"""The daily board, its streak and Practice go by the player's own date."""

import json
import time
from contextlib import closing
from datetime import datetime

import pytest

from minesweeper_tui.learn.schedule import Answer, Mark
from minesweeper_tui.storage.store import Store
from tests.support.in_process import minesweeper, refusal

pytestmark = pytest.mark.skipif(not hasattr(time, "tzset"), reason="the zone cannot be set")
LOS_ANGELES, AUCKLAND = "PST8", "NZDT-13"


@pytest.fixture
def clock(monkeypatch):
    """Set the wall clock to a local time in a zone."""

    def set_to(local_time, zone=LOS_ANGELES):
        monkeypatch.setenv("TZ", zone)
        time.tzset()
        moment = datetime.fromisoformat(local_time).timestamp()
        monkeypatch.setattr(time, "time", lambda: moment)

    yield set_to
    monkeypatch.undo()
    time.tzset()


def board(*day):
    return minesweeper("generate", "--daily", *day, "--level", "beginner").stdout


def win(*day):
    """Win a daily board in line mode, and return what was said."""
    rows = enumerate(board(*day).split(), 1)
    flags = [f"f {x} {y}\n" for y, row in rows for x, cell in enumerate(row, 1) if cell == "*"]
    said = minesweeper("--plain", "--daily", *day, "--level", "beginner", typed="".join(flags))
    assert "I won" in said.stdout
    return said.stdout


def streaks():
    statistics = json.loads(minesweeper("stats", "--json").stdout)
    return statistics["daily_streak"], statistics["best_daily_streak"]


@pytest.mark.parametrize("zone", [LOS_ANGELES, AUCKLAND])
@pytest.mark.parametrize("hour", ["00:05", "23:55"])
def test_today_is_the_local_date(clock, zone, hour):
    clock(f"2026-12-21 {hour}", zone)
    assert board() == board("2026-12-21") != board("2026-12-22")
    # It is a Monday, and the 20,808th day after 1970-01-01.
    (puzzle,) = json.loads(minesweeper("puzzle", "--daily", "--json").stdout)["puzzles"]
    assert (puzzle["level"], puzzle["seed"]) == (2, 20_808)


def test_a_date_keeps_the_board_and_the_puzzle_that_earlier_releases_gave():
    assert board("2026-12-21").split()[:3] == ["*___**___", "_____*___", "_________"]
    (puzzle,) = json.loads(minesweeper("puzzle", "--daily", "2026-12-22", "--json").stdout)[
        "puzzles"
    ]
    assert (puzzle["level"], puzzle["seed"]) == (3, 20_809)


def test_a_win_every_day_keeps_the_streak_at_any_hour(clock):
    # In UTC these fall on the 21st, the 23rd, the 23rd and the 25th.
    for local_time in ("21 08:00", "22 20:00", "23 08:00", "24 20:00"):
        clock(f"2026-12-{local_time}")
        said = win()
    assert "4 days in a row. Try it: minesweeper --daily 2026-12-24 --level beginner" in said
    clock("2026-12-25 23:00")
    assert streaks() == (4, 4)
    clock("2026-12-26 00:01")
    assert streaks() == (0, 4)


def test_other_dates_neither_repair_nor_forge_a_streak(clock):
    clock("2026-12-21 12:00")
    win()
    clock("2026-12-23 12:00")
    for day in ("2026-12-22", "2026-12-23", "2026-12-25", "2026-12-26"):
        win(day)
    assert streaks() == (1, 1)


def test_tomorrows_board_from_a_friend_counts_for_tomorrow(clock):
    clock("2026-12-21 20:00")
    win()
    win("2026-12-22")
    assert streaks()[0] == 1
    clock("2026-12-23 08:00")
    win()
    assert streaks() == (3, 3)


@pytest.mark.parametrize("command", [["--plain"], ["puzzle", "--json"]])
@pytest.mark.parametrize("day", ["2026-02-30", "21.12.2026", "1969-12-31", "", "\x1b"])
def test_a_bad_date_is_refused(command, day):
    assert "--daily: must be a date YYYY-MM-DD" in refusal(*command, "--daily", day)


def test_an_evening_round_stored_under_its_utc_date_is_not_due_at_once(clock, home):
    clock("2026-12-21 20:00")
    with closing(Store(str(home))) as store:
        for _ in range(3):
            store.keep_answer(Answer("1-1", 20_809, Mark.RIGHT))

    def card():
        return json.loads(minesweeper("learn", "1-1", "--json").stdout)["patterns"][0]

    assert (card()["box"], card()["due"], card()["due_date"]) == (1, False, "2026-12-23")
    clock("2026-12-22 20:00")
    assert not card()["due"]
    clock("2026-12-23 00:01")
    assert card()["due"]
