"""Racing a stored game or a replay file."""

import re
import sqlite3
from contextlib import closing, suppress

import pytest
from wcwidth import wcwidth

from minesweeper_tui.cli.sources import read_race
from minesweeper_tui.coach.review import Kind, review
from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import Deal
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.formats.catalogue import read
from minesweeper_tui.play.replay import race
from minesweeper_tui.play.session import Assist
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.screens.replay import watch_again
from tests.formats.test_samples import SAMPLES
from tests.support.in_process import minesweeper
from tests.support.player import Player

BOARD = "_*_\n___"
"""Each of its five safe cells is a unit of 3BV. The first below makes the second provably safe."""
A, B, C, D, E, MINE = (1, 1), (3, 1), (3, 2), (1, 2), (2, 2), (2, 1)


@pytest.fixture
def store(home):
    with closing(Store(str(home))) as store:
        yield store


def rival(store, cells=(A, B, C, D, E)):
    """Game 1, with two seconds between its clicks."""
    player = Player(BOARD, store=store)
    for cell in cells:
        player.wait(2).click(*cell)
    return player


def racing(session, **options):
    player = Player(**options)
    player.model.begin(session)
    return player.wait(0).press("space")


def against(source, store):
    return racing(read_race(str(source), store, WinRule.EITHER), store=store)


def shares(player):
    found = re.findall(r"(?:You|Rival) [━─ ]*(\d+)%", player.text)
    return tuple(map(int, found))


def test_the_time_to_beat_and_both_shares_show_but_not_the_rivals_cells(store):
    rival(store)
    player = against("last", store)
    assert "race 8.00 s to beat game 1" in player.prose
    assert shares(player) == (20, 20)
    board = player.click(*C).board
    assert shares(player.wait(4)) == (40, 60)
    assert shares(player.wait(60)) == (40, 100)
    assert player.board == board


@pytest.mark.parametrize(
    ("seconds", "verdict"),
    [(5, "You beat game 1 by 3.00 s!"), (8, "A dead heat"), (9, "You were 1.00 s behind game 1.")],
)
def test_the_result_says_who_won(store, seconds, verdict):
    rival(store)
    assert verdict in against(1, store).click(3, 1).wait(seconds).clear().panel


def test_a_race_starts_after_the_rivals_guesses_with_their_clock_and_again_so(home):
    with closing(Store(str(home))) as store:
        # The 1 at E touches every cell, so A is a blind guess.
        rival(store, (E, A, B, C, D))
        player = against(1, store)
        start = player.cells
        assert [move.cell for move in player.game.log] == [
            player.game.grid.cell(*c) for c in (E, A)
        ]
        assert (player.model.session.ms, shares(player)) == (2000, (40, 40))
        player.wait(1).click(*B)
        assert [*review(player.model.session, unwatched).reveals] == [2]
    with closing(Store(str(home))) as store:
        player = racing(store.resume(), store=store)
        assert player.model.session.ms == 3000
        assert player.press("r", "space").cells == start
        assert player.model.session.ms == 2000


def test_the_meters_start_level_between_whole_seconds():
    other = Player(BOARD).click(*E).wait(0.3).click(*A).wait(1).click(*B).model.session
    assert shares(racing(race(other, WinRule.EITHER))) == (40, 40)


def test_a_race_stored_by_an_earlier_release_goes_on_and_starts_again(store, home):
    rival(store)
    against(1, store).wait(1).click(*B).press("n")
    with closing(sqlite3.connect(home / "games.db")) as db, db:
        db.execute("UPDATE games SET rival = ? WHERE number = 2", ["Ann\n8000\n0 2 4 6 8000"])
    player = racing(store.reopen(2), store=store).clear()
    assert "Rival 8.00 s 0.62 -" in player.panel
    assert len(player.press("r", "space").game.log) == 1


def test_the_result_sets_both_games_side_by_side_and_shows_where_most_time_went(store):
    rival(store)
    player = against(1, store)
    for seconds, cell in (3, C), (1, A), (5, D), (0.5, B), (0.5, E):
        player.wait(seconds).click(*cell)
    assert "Time 3BV/s Clicks You 10.00 s 0.50 6 Rival 8.00 s 0.62 5" in player.panel
    # Six seconds for the unit that took the rival two.
    assert "You lost most time at (1,2): 4.00 s." in player.panel
    assert player.cursor == D


@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert"])
def test_the_whole_result_fits_80_by_24(level):
    other = Player(level=level, seed=1).press("space").wait(100).clear().model.session
    player = racing(race(other, WinRule.EITHER)).wait(120).clear()
    assert re.search(r"behind .* You 220.00 s .* Rival 100.00 s .*: 120.00 s\.$", player.panel)


def test_a_race_sets_no_best_time(store):
    other = Player(seed=1).press("space").model.session
    player = racing(race(other, WinRule.EITHER), store=store).press("f").wait(3).clear()
    assert player.model.session.assists == {Assist.RACE}
    assert "You win" in player.panel
    assert store.rank(player.model.session) is None


@pytest.mark.parametrize("cells", [(A, B, MINE), (A, B)])
def test_a_rival_who_lost_or_left_stops_there(store, cells):
    other = rival(store, cells).model.session
    player = racing(race(other, WinRule.EITHER)).click(*C).wait(60)
    assert "no time to beat" in player.prose
    assert shares(player) == (40, 40)
    assert "You finished, and the replay did not." in player.clear().panel


def test_a_win_after_an_undone_loss_is_no_time_to_beat(store):
    other = rival(store, (A, B, MINE)).press("u").clear().model.session
    assert race(other, WinRule.EITHER).rival.won_ms is None


def test_a_win_by_flags_is_a_time_to_beat_even_from_its_export(store, tmp_path):
    rival(store, (A,)).wait(4).click(*MINE, "right")
    (path := tmp_path / "friend.rawvf").write_text(
        minesweeper("export", 1, "--format", "rawvf").stdout
    )
    for source in (1, path):
        racer = against(source, store).click(3, 1).wait(4)
        assert "4.00 s to beat" in racer.prose
        assert shares(racer) == (40, 100)


def test_a_rival_whose_mines_a_fair_deal_moved_starts_level_with_the_player():
    moved = 0
    for seed in range(30):
        other = Player(level="beginner", deal=Deal.FAIR, seed=seed).press("space")
        first = other.game.layout
        for cell in other.game.layout.mine_cells()[:5]:
            other.wait(1).click(*other.game.grid.xy(cell))
        with suppress(InputError):
            mine, theirs = shares(racing(race(other.model.session, WinRule.EITHER)))
            assert mine == theirs
            moved += other.game.layout != first
    assert moved


def test_a_race_goes_on_after_it_is_saved_and_when_it_is_started_again(home):
    with closing(Store(str(home))) as store:
        rival(store)
        against(1, store).click(3, 1).wait(4).click(*C)
    with closing(Store(str(home))) as store:
        player = racing(store.resume(), store=store)
        assert shares(player) == (60, 60)
        assert shares(player.wait(2)) == (60, 80)
        assert shares(player.blunder().press("r", "space")) == (20, 20)
        assert shares(player.press("n")) == ()


def test_the_key_races_from_the_history_and_from_a_replay(store):
    player = rival(store).press("v", "R", "space")
    assert "race 8.00 s to beat the replay" in player.prose
    player.press("m").choose("History").press("end", "R", "space")
    assert "race 8.00 s to beat game 1" in player.prose


@pytest.mark.parametrize("cells", [(MINE,), (E, MINE)])
def test_a_game_that_never_got_past_guessing_is_refused(store, cells):
    player = rival(store, cells).press("v", "R")
    assert "nothing to race" in player.prose
    with pytest.raises(InputError, match="nothing to race"):
        against(1, store)


@pytest.mark.parametrize("size", [(80, 24), (60, 20), (200, 50)])
@pytest.mark.parametrize("level", ["beginner", "intermediate", "expert", "1d"])
def test_a_race_fits_the_window_with_a_long_name(level, size):
    other = Player(level=level, seed=1, deal=Deal.SAFE).press("space").wait(100).clear()
    other.model.session.player = "Wolfeschlegelsteinhausen " * 2
    player = racing(race(other.model.session, WinRule.EITHER), size=size)
    assert len(shares(player)) == 2
    assert "100.00 s to beat" in player.text or size == (60, 20)


def test_a_name_in_a_file_is_only_text(store, tmp_path):
    rival(store)
    first, rest = minesweeper("export", 1, "--format", "rawvf").stdout.split("\n", 1)
    (path := tmp_path / "friend.rawvf").write_text(f"{first}\nPlayer: A\x1b[2J\x07nn\n{rest}")
    assert "to beat A[2Jnn" in against(path, store).prose


@pytest.mark.parametrize(
    ("text", "more", "complaint"),
    [
        ("_*_\n___\n", [], "no moves to race; --board plays it"),
        ("Dear diary\n", [], "notes.txt"),
        ("_*_\n___\n", ["--level", "expert"], "--race gives the board, so it takes no --level"),
    ],
)
def test_what_cannot_be_raced_is_refused_in_a_line(tmp_path, text, more, complaint):
    (path := tmp_path / "notes.txt").write_text(text)
    done = minesweeper("--race", path, *more)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert complaint in done.stderr


@pytest.mark.parametrize(
    "path", [path for kind in ("avf", "rmv", "evf", "rawvf") for path in SAMPLES.rglob(f"*.{kind}")]
)
def test_the_pace_of_a_real_replay_ends_at_its_own_figures(path):
    other = read(path.read_bytes()).session()
    session, result = race(other, WinRule.EITHER), other.current_result()
    pace, reveals = session.rival, review(other, unwatched).reveals
    proved = min(index for index, reveal in reveals.items() if reveal.kind is Kind.PROVED)
    assert session.ms == other.game.log[max(index for index in reveals if index < proved)].ms
    assert pace.won_ms == (result.ms if result.outcome == "won" else None)
    assert pace.solved_at(result.ms) == result.measures.solved_bbbv


@pytest.mark.parametrize("name", ["कुमार", "สมศักดิ์", "李明", "\u1112\u1161\u11ab"])
def test_no_name_shifts_the_row_that_it_stands_in(name):
    other = Player(BOARD).click(1, 1).wait(2).click(3, 1).model.session
    other.player = name
    player = Player()
    watch_again(player.model, other)
    bar = player.wait(0).frame.text[0]
    assert "Paused 1x" in bar
    assert [wcwidth(char) for char in bar] == [1] * 80
