"""Where the time goes, for scripted players whose delays are known."""

import json
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.engine.game import Action
from minesweeper_tui.learn.findings import best_saving, findings_of, mean_parts
from minesweeper_tui.records.standings import trend
from minesweeper_tui.storage.store import Store
from tests.support.in_process import minesweeper
from tests.support.player import Player
from tests.support.scripted import scripted_game
from tests.tools.staging import about_to_lose


def times_of(game):
    return findings_of(1, game, unwatched).times


@pytest.mark.parametrize("unit", [1.5, 0.15])
@pytest.mark.parametrize("slow", ["inside", "wasted clicks"])
def test_the_parts_recover_the_delays_and_add_up_exactly(slow, unit):
    spent = Counter()
    games = [scripted_game(seed, {slow: 20}, unit, spent=spent) for seed in range(4)]
    times = [times_of(game) for game in games]
    assert [sum(ms for _, ms in each.values()) for each in times] == [g.result.ms for g in games]
    assert mean_parts(times)["travel"] == pytest.approx(spent["travel"] / 4, rel=0.02)
    assert mean_parts(times)[slow] == pytest.approx(spent[slow] / 4, rel=0.15)
    assert best_saving(times).idea == slow


@pytest.mark.parametrize(("chord", "wasted"), [(True, 0), (False, 2000)])
def test_a_flag_is_wasted_unless_a_chord_uses_it(chord, wasted):
    player = Player("*__ ___ __* ___ *__").click(1, 2).click(3, 1).wait(2).click(1, 1, "right")
    player.click(2, 1).click(2, 2) if not chord else player.click(1, 2)
    times = times_of(player.model.session)
    assert times.get("wasted clicks", (0, 0))[1] + times["travel"][1] == wasted


def keep(home, games):
    with closing(Store(str(home))) as store:
        for game in games:
            store.leave(game)
    return stats()


def stats():
    return json.loads(minesweeper("stats", "--json").stdout)


def test_the_json_has_the_parts_of_the_mean_win_and_the_trend_of_each_idea(home):
    found = keep(home, (scripted_game(n, {"inside": 90 if n < 6 else 20}) for n in range(12)))
    (level,) = found["levels"]
    mean = sum(level["recent_seconds"]) / 12
    assert sum(part["seconds"] for part in level["time"]) == pytest.approx(mean)
    trends = {each["idea"]: each["trend"] for each in found["ideas"]}
    assert (trends["inside"], trends["basics"]) == ("faster", "steady")
    said = minesweeper("stats", "--brief").stdout
    assert 'Practising "One number inside another" would save most' in said
    assert said.isascii()


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        ([90] * 4 + [10] * 5, None),
        ([20, 90, 30, 80, 60, 10, 70, 20, 60, 40], "steady"),
        ([100] * 5 + [101] * 5, "steady"),
        ([50, 52, 48, 51, 49, 40, 42, 38, 41, 39], "faster"),
        ([40, 42, 38, 41, 39, 50, 52, 48, 51, 49], "slower"),
    ],
)
def test_a_trend_needs_enough_games_and_a_change_beyond_the_noise(times, expected):
    assert trend(times) == expected


def early_loss(seed):
    session = about_to_lose("intermediate", seed, 0.001)
    session.clock.seconds += 2
    session.play(Action.REVEAL, session.cursor)
    return session


def test_thirty_early_losses_change_neither_the_parts_nor_practice(home):
    def state():
        with closing(Store(str(home))) as store:
            store.keep_findings([findings_of(*g, unwatched) for g in store.unreviewed(99, numbers)])
            return store.learning().moments

    numbers = list(range(1, 39))
    before, moments = keep(home, (scripted_game(n, {"inside": 9}) for n in range(8))), state()
    losses = (early_loss(seed) for seed in range(100, 150))
    after = keep(
        home, [g for g in losses if 3 * g.result.solved_bbbv < g.result.measures.bbbv][:30]
    )
    assert after["played"] == 38
    assert after["ideas"] == before["ideas"] != []
    assert [each["time"] for each in after["levels"]].count(before["levels"][0]["time"]) == 1
    assert state() == moments != []


@pytest.mark.parametrize(
    "change", ["UPDATE ideas SET idea = substr(idea, 7), ms = 1", "DELETE FROM reviews"]
)
def test_a_game_that_an_earlier_release_read_is_read_again(home, change):
    found = keep(home, (scripted_game(n, {"inside": 5}) for n in range(2)))
    with closing(sqlite3.connect(home / "games.db")) as db:
        db.executescript(change)
    assert stats() == found
