"""Quick play."""

import json
import sys
from contextlib import closing

import pytest

from minesweeper_tui.engine.game import Outcome, WinRule
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.settings import Settings
from tests.support.boards import SMALL
from tests.support.in_process import minesweeper
from tests.support.player import Player
from tests.support.typist import Typist, easy_moves

QUICK = {"quick": True}


@pytest.fixture
def store(home):
    with closing(Store(str(home))) as store:
        yield store


def opened(**settings):
    return Player(SMALL, settings=QUICK | settings).at(1, 1).press("space")


def switched(player):
    """Turn quick play on or off in the menu."""
    return (
        player.press("m")
        .choose("Settings")
        .choose("Rules and controls")
        .choose("Quick play")
        .press("esc", "esc", "esc")
    )


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_tab_goes_to_the_nearest_number_that_gives_a_move(seed):
    player = Player(level="expert", seed=seed, settings=QUICK).press("space")
    session, xy, played = player.model.session, player.game.grid.xy, 0
    while not player.game.over and (moves := easy_moves(player.game.position)):
        (x, y), others = player.cursor, moves.keys() - {session.cursor} or moves
        distances = {cell: (xy(cell)[0] - x) ** 2 + (xy(cell)[1] - y) ** 2 for cell in others}
        position = player.press("tab").game.position
        assert distances[session.cursor] == min(distances.values())
        assert player.press(moves[session.cursor]).game.position != position
        played += 1
    assert played
    assert player.game.outcome is not Outcome.LOST


def test_tab_stays_and_says_so_where_no_number_is_enough():
    player = opened().press("5", "tab")
    assert player.cursor == (1, 1)
    assert "No number gives a move on its own now. Press i for a hint." in player.panel
    assert player.press("j").cursor == (1, 2)


def test_a_flag_opens_what_it_satisfies_and_only_in_quick_play():
    player = opened().at(4, 2).press("f")
    assert [player.game.position.glyph(4, y) for y in range(1, 5)] == ["1", "F", "2", "1"]
    assert player.cursor == (4, 2)
    assert opened(quick=False).at(4, 2).press("f").game.position.glyph(4, 1) == "#"


def test_a_wrong_flag_loses_at_once_unless_the_guard_is_on():
    assert opened().at(4, 1).press("f").game.outcome is Outcome.LOST
    player = opened(guard=True).at(4, 1).press("f")
    assert not player.game.over
    assert "the guard kept the cells around it covered" in player.panel
    assert player.press("f").game.position == opened().game.position


def test_undo_and_redo_take_the_chords_one_at_a_time():
    player = opened().at(4, 2).press("f")
    after, moves = player.game.position, len(player.game.log) - 1
    assert player.press(*["u"] * moves).game.position == opened().game.position
    assert player.press("ctrl-r").game.position.glyph(4, 1) == "#"
    assert player.press(*["ctrl-r"] * (moves - 1)).game.position == after


def test_it_saves_keys(store):
    ordinary = Typist(Player(store=store, level="expert", seed=1), counts=True).clear()
    quick = Typist(Player(store=store, level="expert", seed=1, settings=QUICK), tab=True).clear()
    assert quick < ordinary * 0.7


def test_its_times_have_a_table_of_their_own(store):
    Player(store=store, seed=1).press("space").wait(20).clear()
    player = Player(store=store, seed=2, settings=QUICK).press("space").wait(5).clear()
    assert "Your first Beginner quick-play time." in player.panel
    best = {each.deal: each.best_ms for each in store.history.statistics(0).standings}
    assert best == {"no-guess": 20_000, "no-guess quick": 5000}


@pytest.mark.parametrize(("keys", "deal"), [(["tab"], "no-guess quick"), ([], "no-guess")])
def test_a_game_is_quick_once_it_has_been_helped_even_after_a_resume(home, keys, deal):
    with closing(Store(str(home))) as store:
        player = Player(store=store, seed=1).press("space")
        switched(switched(player).press(*keys))
        assert ("timed as quick play" in player.frame.text[0]) == bool(keys)
        store.save(player.model.session)
    with closing(Store(str(home))) as store:
        player = Player(store=store)
        player.model.begin(store.resume())
        player.wait(1).clear()
        assert [each.deal for each in store.history.statistics(0).standings] == [deal]


def test_the_setting_is_read_from_the_file_and_remembered_from_the_menu():
    assert Settings().from_file({"quick": True}) == (Settings(quick=True), [])
    player = (
        Player().press("m").choose("Settings").choose("Rules and controls").choose("Quick play")
    )
    assert Settings().remembered(player.store.preferences()).quick


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_the_flag_holds_for_one_start(board_file):
    from tests.support.terminal import Terminal

    for flags in ["--quick"], []:
        with Terminal(*flags, "--board", board_file(SMALL)) as terminal:
            terminal.await_text("quit")
            assert ("quick play" in terminal.text) == bool(flags)


@pytest.mark.parametrize("quick", [False, True])
def test_a_replay_comes_out_the_same_whatever_the_viewer_has_set(store, quick):
    player = Player(store=store, level="intermediate", seed=1, settings=QUICK)
    Typist(player, tab=True).clear()
    game = player.game
    assert store.load(1).game.position == game.position
    player.model.settings = Settings(quick=quick)
    replay = player.press("v", "end").model.screen.replay
    assert (replay.game.position, replay.game.outcome) == (game.position, Outcome.WON)


def test_an_exported_game_replays_to_the_same_win(store, tmp_path):
    player = Player(store=store, level="intermediate", seed=1, win=WinRule.CLEAR, settings=QUICK)
    Typist(player, tab=True).clear()
    path = tmp_path / "quick.rawvf"
    path.write_text(minesweeper("export", "last", "--format", "rawvf").stdout)
    for source in "last", path:
        summary = json.loads(minesweeper("replay", source, "--json").stdout)
        assert (summary["outcome"], summary["solved_bbbv"]) == ("won", summary["bbbv"])


def test_a_second_tab_passes_over_the_move_under_the_cursor():
    player = Player(seed=1, settings=QUICK).press("space", "tab")
    moves, first = easy_moves(player.game.position), player.cursor
    assert len(moves) > 1
    assert player.press("tab").cursor != first


def test_taking_a_flag_away_opens_nothing():
    player = opened(quick=False).at(4, 2).press("f").at(4, 1).press("f")
    assert switched(player).press("f").game.position.glyph(4, 1) == "#"


def test_a_tab_before_the_first_reveal_leaves_the_game_ordinary(store):
    player = switched(Player(store=store, seed=1).press("f", "f"))
    switched(player.press("tab")).press("space").clear()
    assert [each.deal for each in store.history.statistics(0).standings] == ["no-guess"]


def test_a_tab_after_the_result_leaves_the_game_ordinary():
    player = switched(opened(quick=False).blunder().press("u"))
    assert not player.press("tab").model.session.quick
