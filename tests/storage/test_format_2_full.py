"""What a player sees in a store that release 60501f3 wrote. Never remake the fixture."""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from minesweeper_tui.cli.main import main
from minesweeper_tui.coach.review import Cause
from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import Grade
from minesweeper_tui.learn.findings import findings_of
from minesweeper_tui.records.standings import Selection
from minesweeper_tui.storage import schema
from minesweeper_tui.storage.salvage import salvage
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.settings import Settings
from tests.support.commands import ROOT
from tests.support.dates import set_day
from tests.support.player import Player

DAY, PAGE = 20_812, 4096


@pytest.fixture
def path(home):
    home.mkdir()
    return shutil.copy(ROOT / "tests" / "fixtures" / "format-2-full.db", home / "games.db")


@pytest.fixture
def store(home, path):
    with closing(Store(str(home))) as store:
        yield store
        assert store.take_notices() == []


@pytest.fixture
def printed(path, capsys):
    def run(*arguments):
        assert main([*arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def tables(path):
    with closing(sqlite3.connect(path)) as db:
        names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: db.execute(f"SELECT * FROM {name}").fetchall() for (name,) in names}


def test_every_column_of_every_table_holds_different_values(path):
    found = tables(path)
    assert len(found) == 9
    for name, rows in found.items():
        assert rows, name
        assert all(len(set(column)) > 1 for column in zip(*rows, strict=True)), name


def test_the_history(store):
    lines = store.history.entries(Selection())
    assert [
        (e.number, e.deal, e.outcome, e.ms, e.assisted, e.playable, e.grade) for e in lines
    ] == [
        (18, "fixed", "unfinished", 8000, True, True, "medium"),
        (17, "fair", "unfinished", 0, False, True, None),
        (10, "fixed", "lost", 2000, True, False, None),
        (9, "fixed", "lost", 2000, True, False, None),
        (8, "fixed", "lost", 1000, True, False, None),
        (7, "fixed", "lost", 1000, True, False, None),
        (5, "opening", "won", 20_000, False, False, None),
        (4, "daily", "won", 10_000, False, False, "easy"),
        (3, "no-guess", "won", 7000, False, False, "easy"),
        (2, "fixed", "unfinished", 11_000, True, True, "hard"),
        (1, "no-guess", "won", 12_000, False, False, "hard"),
    ]
    assert store.history.entry(4).result == ("won", 10_000, 11, (17, 1, 4))


def test_the_statistics(printed):
    stats = printed("stats")
    assert (stats["played"], stats["won"], stats["best_daily_streak"]) == (8, 4, 1)
    fields = "deal", "difficulty", "quick", "played", "best_seconds"
    assert [tuple(level[field] for field in fields) for level in stats["levels"]] == [
        ("no-guess", None, False, 1, 10),
        ("no-guess", "hard", False, 1, 12),
        ("no-guess", None, True, 1, 7),
        ("opening", None, False, 1, 20),
        ("fixed", None, False, 2, None),
        ("fixed", None, False, 1, None),
        ("fixed", None, False, 1, None),
    ]


def test_the_causes_of_losses_are_found_again(store):
    games = store.unreviewed(99, [number for number in range(1, 19) if number != 6])
    causes = Counter(findings_of(*game, unwatched).cause for game in games)
    assert {cause: causes[cause] for cause in Cause} == dict.fromkeys(Cause, 1)


def test_the_progress_in_learn(printed, store):
    patterns = printed("learn")["patterns"]
    cards = {p["name"]: (p["right"], p["missed"], p["due_date"]) for p in patterns}
    assert (cards["1-1"], cards["1-2"]) == ((4, 1, "2026-12-26"), (0, 1, None))
    once = "basics 1-2-1 1-1+ hole 1-2-wall count 1-2-2-1 triangle 1-2+ 1-3-1 2-2-2"
    assert {cards[name] for name in once.split()} == {(1, 0, None)}
    due = store.learning().moments_due(DAY)
    assert sorted(moment.subject for moment in due) == ["1/1", "3/2", "3/5"]
    # It is kept, but a pause over a single number is not worth practising.
    assert ("5/1", "basics") in {(each.subject, each.pattern) for each in store.learning().moments}


def test_the_game_to_resume(store):
    game = store.resume()
    assert game.game.position.rows() == ["__1#F?", "111##F", "######"]
    assert (game.grid.xy(game.cursor), game.ms, game.mines_shown) == ((4, 2), 8000, True)
    assert game.assists == {"flag probe", "guard", "hint", "loaded board", "odds", "undo"}
    assert (game.helped, game.options.win, game.quick) == ({2, 11}, "flags", False)
    actions = "reveal flag-around mark mark miss flag flag flag undo undo redo"
    assert [move.action for move in game.game.log] == actions.split()


def test_a_game_that_was_left_is_not_resumed(store):
    store.delete(18)
    assert (store.last_number(), store.resume()) == (17, None)


def test_the_other_games(store):
    games = {number: store.load(number) for number in range(1, 18) if number != 6}
    assert [number for number, game in games.items() if game.quick] == [3]
    assert [games[n].options.difficulty for n in (13, 14, 1, 16)] == [
        "easy",
        "medium",
        "hard",
        "evil",
    ]
    assert [games[n].options.deal for n in (4, 5, 11, 12, 17)] == [
        "no-guess",
        "opening",
        "random",
        "safe",
        "fair",
    ]
    assert (games[1].options.win, games[3].options.win) == ("clear", "either")
    assert (games[4].options.day, games[4].grid.xy(games[4].options.start)) == (DAY, (5, 5))
    assert (games[2].assists, games[13].assists) == ({"race", "seen board"}, {"study"})
    assert games[2].rival == ("game 1", 12_000, [0, 4000, 12_000], 0, 0)
    assert games[9].game.log[-1].action == "chord"
    assert len({move.layout for move in games[15].game.log}) == 2


def test_a_grade_that_takes_the_counter_keeps_its_text():
    grade = Grade.from_text("hard + count")
    assert (grade.difficulty, grade.counts, str(grade)) == ("hard", True, "hard + count")


def test_a_replay(printed):
    replay = printed("replay", "10")
    assert [
        (each["seconds"], each["cell"], each["kind"]) for each in replay["review"]["reveals"]
    ] == [
        (0, [8, 1], "first"),
        (1, [5, 1], "forced guess"),
        (2, [1, 1], "needless guess"),
    ]


def test_the_board_of_a_deleted_game_stays_seen(store):
    assert Player(store=store, seed=6).press("space").model.session.assists == {"seen board"}


def test_the_settings_the_keys_and_the_studied_position(store):
    stored = store.preferences()
    settings = Settings().remembered(stored)
    assert (settings.theme, settings.difficulty, settings.win) == ("colour-blind", "hard", "clear")
    assert all(
        getattr(settings, on) for on in ("guard", "quick", "left_flags", "wrap", "question_marks")
    )
    assert not any((settings.large_cells, settings.flourish, settings.show_mines))
    assert (settings.keys["flag"], stored["last_level"]) == (("g", "f"), "16x16/40")
    bound = {name.removeprefix("keys.") for name in stored if name.startswith("keys.")}
    assert (len(bound), bound - set(settings.keys)) == (36, {"retry"})  # that command is gone
    assert "121" in "".join(Player(store=store).press("m").choose("Study").text.split())


def test_an_upgrade_makes_no_old_game_quick_or_helped(home, path):
    shutil.copy(ROOT / "tests" / "fixtures" / "format-1.db", path)
    with closing(Store(str(home))) as store:
        games = [store.load(number) for number in range(1, 7)]
        assert [(g.quick, g.helped, g.rival) for g in games] == [(False, set(), None)] * 6


def test_a_salvage_of_a_sound_store_changes_no_row(path):
    before = tables(path)
    assert "Games kept: 17. No loss was found." in salvage(str(path))
    with_no_player = [(*game, None) for game in before["games"]]
    assert tables(path) == before | {"games": with_no_player, "ideas": []}


@pytest.mark.parametrize("added_to", [[], ["answers", "moments", "games"]], ids=["today", "later"])
def test_a_salvage_without_the_first_page_keeps_games_and_answers(
    home, path, monkeypatch, added_to
):
    step = "".join(f"ALTER TABLE {table} ADD COLUMN note TEXT DEFAULT 'a;b';" for table in added_to)
    monkeypatch.setattr(schema, "STEPS", (*schema.STEPS, step))
    monkeypatch.setattr(schema, "VERSION", len(schema.STEPS))
    Store(str(home)).close()
    with closing(sqlite3.connect(path)) as db, db:
        for table in added_to:
            db.execute(f"UPDATE {table} SET note = 'kept'")
    before = tables(path)
    path.write_bytes(bytes(PAGE) + path.read_bytes()[PAGE:])
    salvage(str(path))
    assert tables(path) == before | {"reviews": [], "moments": []}


def test_a_salvage_keeps_what_only_the_write_ahead_log_holds(tmp_path, path, store):
    Player("_*_", store=store, seed=99).press("space")
    for suffix in ("", "-wal"):
        shutil.copy(f"{path}{suffix}", tmp_path / f"games.db{suffix}")
    assert "Games kept: 18." in salvage(str(tmp_path / "games.db"))
    assert tables(tmp_path / "games.db") == tables(path)


def test_todays_game_writes_the_rows_that_the_release_wrote(tmp_path, path, store, monkeypatch):
    set_day(monkeypatch, 20_812)
    numbers = [number for number in range(1, 19) if number != 6]
    with closing(Store(str(tmp_path / "new"))) as new:
        for number in numbers:
            new.leave(store.load(number))
        found = new.unreviewed(len(numbers), [n - (n > 6) for n, _ in tables(path)["reviews"]])
        new.keep_findings([findings_of(number, game, unwatched) for number, game in found])
    old, new = tables(path), tables(tmp_path / "new" / "games.db")
    # The slices leave out what must differ: a game's number, when it began, and its state.
    for table, kept in [("moves", slice(1, None)), ("results", slice(2, None))]:
        assert [row[kept] for row in new[table]] == [row[kept] for row in old[table]]
    assert [cause for _, cause in new["reviews"]] == [cause for _, cause in old["reviews"]]
    games = [row for row in old["games"] if "deleted" not in row]
    for kept in (slice(2, 17), slice(18, None)):
        assert [row[kept] for row in new["games"]] == [row[kept] for row in games]


def test_deleting_a_game_deletes_only_the_answers_to_its_own_moments(store):
    store.delete(1)
    assert store.learning().of("10/2").right == 1
    store.delete(10)
    assert store.learning().of("10/2").right == 0
