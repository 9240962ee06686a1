"""Where the time goes, for scripted players whose weak idea is known."""

import json
import sqlite3
from contextlib import closing

import pytest

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.learn.findings import findings_of, headline, paces
from minesweeper_tui.storage.store import Store
from tests.support.in_process import minesweeper
from tests.support.player import Player
from tests.support.scripted import scripted_game

SEEDS = range(8)


def paces_of(thinking, unit):
    games = (scripted_game(seed, thinking, unit) for seed in SEEDS)
    return paces([findings_of(1, game, unwatched).times for game in games])


@pytest.mark.parametrize("unit", [1.5, 0.15])
def test_the_slow_idea_costs_most_at_any_pace_and_travel_is_taken_out(unit):
    found = paces_of({"inside": 5}, unit)
    assert headline(found).startswith('"One number inside another" costs you most')
    seconds = {pace.idea: pace.seconds / unit for pace in found}
    assert seconds["basics"] == pytest.approx(1, abs=0.1)
    assert seconds["inside"] == pytest.approx(6, abs=1)


def test_an_even_player_has_no_costly_idea():
    assert headline(paces_of({}, 1)).startswith("No idea takes you much longer")


def ideas_after(home, thinking):
    """`stats --json`, after games in which the second idea took these times, the oldest first."""
    with closing(Store(str(home))) as store:
        for place, seconds in enumerate(thinking):
            game = scripted_game(place % 8, {"inside": seconds})
            game.began = 1000 + place
            store.leave(game)
    return ideas()


def ideas():
    return {
        each["idea"]: each for each in json.loads(minesweeper("stats", "--json").stdout)["ideas"]
    }


@pytest.mark.parametrize(("before", "now", "trend"), [(9, 3, "faster"), (3, 9, "slower")])
def test_the_trend_compares_the_newer_games_with_the_older(home, before, now, trend):
    found = ideas_after(home, [before] * 8 + [now] * 8)
    assert (found["inside"]["trend"], found["basics"]["trend"]) == (trend, "steady")


def test_a_trend_needs_enough_moves_in_both_halves():
    slow, quick = ({"basics": (50, 50_000), "inside": (5, ms)} for ms in (30_000, 15_000))
    assert paces([slow]) == []
    assert paces([slow, quick])[0] == ("inside", 10, 4.5, 5, 17.5, None)


@pytest.mark.parametrize("missing", ["ideas", "reviews"])
def test_a_game_that_an_earlier_release_half_read_is_read_again(home, missing):
    found = ideas_after(home, [5] * 6)
    with closing(sqlite3.connect(home / "games.db")) as db:
        rows = db.execute(f"SELECT * FROM {missing}").fetchall()
        db.executescript(f"DELETE FROM {missing}")
        assert ideas() == found != {}
        assert db.execute(f"SELECT * FROM {missing}").fetchall() == rows


def test_the_statistics_tell_it_and_lead_to_drills(home):
    with closing(Store(str(home))) as store:
        for seed in SEEDS:
            store.save(scripted_game(seed, {"inside": 5}))
        player = Player(store=store).press("m").choose("Statistics").press("t")
        assert "costs you most" in player.text
        assert "Practice: One number inside another" in player.press("space").text
    assert json.loads(minesweeper("stats", "--json").stdout)["ideas"][0]["idea"] == "inside"
    said = minesweeper("stats", "--brief").stdout
    assert "won 8 of 8" in said
    assert '"One number inside another" takes you' in said
    assert said.isascii()
