"""`backup` and `import`, and how any file that the player names is written."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.storage.backup import back_up, write_new_text
from minesweeper_tui.storage.store import Store
from tests.support.commands import ROOT
from tests.support.in_process import minesweeper, refusal
from tests.tools.staging import played

FIXTURES = ROOT / "tests" / "fixtures"
FULL = FIXTURES / "format-2-full.db"


@pytest.fixture
def stored(home):
    home.mkdir()
    return shutil.copy(FIXTURES / "format-1.db", home / "games.db")


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def shown():
    return [minesweeper(command, "--json").stdout for command in ("history", "stats")]


@pytest.mark.parametrize("name", ["format-1.db", "format-2.db", "format-2-full.db"])
def test_an_import_shows_what_the_file_would_show_in_place(name, home, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    source = shutil.copy(FIXTURES / name, folder)
    before = contents(folder)
    assert minesweeper("import", source).stdout.startswith("Added ")
    imported, rows = shown(), dump(home / "games.db")
    assert minesweeper("import", source).stdout == "Nothing new to add.\n"
    assert (dump(home / "games.db"), contents(folder)) == (rows, before)
    shutil.copy(source, home / "games.db")
    assert imported == shown()


def test_every_column_goes_along(home, tmp_path):
    minesweeper("import", FULL)
    ours, theirs = dump(home / "games.db"), dump(shutil.copy(FULL, tmp_path))
    for table in ("moves", "layouts", "answers", "reviews", "moments"):
        rows = [[row for row in each if f'INTO "{table}"' in row] for each in (ours, theirs)]
        assert sorted(rows[0]) == sorted(rows[1]) != []


def test_a_backup_is_one_whole_file_while_a_game_is_open(home, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    with closing(Store(str(home))) as store:
        store.save(played("beginner", 1, 0.5))
        assert minesweeper("backup", folder / "b").stdout.startswith("Saved 1 game, with")
        assert dump(folder / "b") == dump(home / "games.db")
    assert list(contents(folder)) == ["b"]


def test_a_backup_overwrites_only_by_force_and_never_the_store(stored, tmp_path):
    (file := tmp_path / "b").write_text("mine")
    assert "exists already; --force" in refusal("backup", file)
    assert file.read_text() == "mine"
    for own in (stored, f"{stored}-wal", stored.with_suffix(".lock")):
        assert "store in use" in refusal("backup", own, "--force")
    assert "cannot be written" in refusal("backup", tmp_path / "no" / "b")
    assert minesweeper("backup", file, "--force").stdout.startswith("Saved 6 games")


def with_format(number):
    return FULL.read_bytes()[:60] + number.to_bytes(4) + FULL.read_bytes()[64:]


BAD_FILES = {
    "it is empty": b"",
    "it is not a backup": b"1 2 3\n" * 99,
    "newer version": with_format(99),
    "it is damaged": FULL.read_bytes()[:20_000],
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_and_changes_nothing(cause, stored, tmp_path):
    minesweeper("stats")
    before = dump(stored)
    (file := tmp_path / "bad").write_bytes(BAD_FILES[cause])
    assert cause in refusal("import", file)
    assert dump(stored) == before


def test_what_is_no_other_store_is_refused(stored, tmp_path):
    with closing(sqlite3.connect(tmp_path / "foreign")) as db:
        db.executescript("CREATE TABLE t (a); PRAGMA user_version = 2")
    assert "it is not a backup" in refusal("import", tmp_path / "foreign")
    assert "store in use" in refusal("import", stored)
    assert "this folder has no" in refusal("import", tmp_path)
    assert "No such file" in refusal("import", tmp_path / "none")


def killed_at(function, *arguments):
    """Run a command, and kill it when it calls this function."""
    script = (
        "import os, sys, minesweeper_tui.storage.merge as merge;"
        f"{function} = lambda *_: os._exit(9);"
        "from minesweeper_tui.cli.main import main; main(sys.argv[1:])"
    )
    assert subprocess.run([sys.executable, "-c", script, *arguments], cwd=ROOT).returncode == 9


def test_a_killed_import_changes_nothing_and_its_draft_goes(stored, tmp_path, monkeypatch):
    minesweeper("stats")
    before = dump(stored)
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    killed_at("merge.settle", "import", FULL)
    assert "games.db.draft" in contents(stored.parent)
    minesweeper("stats")
    assert (dump(stored), contents(temporary)) == (before, {})
    assert sorted(contents(stored.parent)) == ["games.db", "games.lock"]


def test_the_draft_of_a_killed_backup_goes_with_the_next(stored, tmp_path):
    (own := tmp_path / "out" / ".minesweeper-personal").mkdir(parents=True)
    (own / "notes").write_text("mine")
    killed_at("os.replace", "backup", own.parent / "monday")
    assert len(os.listdir(own.parent)) == 2
    minesweeper("backup", own.parent / "tuesday")
    assert sorted(os.listdir(own.parent)) == [own.name, "tuesday"]


@pytest.mark.parametrize("function", ["merge.files.upgrade", "os.rename"])
def test_a_kill_in_the_very_first_start_is_no_damage(home, function):
    killed_at(function, "stats")
    assert minesweeper("stats").stderr == ""
    assert sorted(contents(home)) == ["games.db", "games.lock"]


def test_a_backup_brings_back_what_was_cleared(stored, tmp_path):
    before = shown()
    minesweeper("backup", tmp_path / "b")
    minesweeper("history", "--clear", "--yes")
    said = minesweeper("import", tmp_path / "b").stdout
    assert "Added 6 games" in said
    assert "brings back 6 games that had been deleted here" in said
    assert shown() == before


@pytest.mark.skipif(sys.platform == "win32", reason="it needs links")
def test_no_command_opens_the_files_of_the_store(stored, tmp_path, monkeypatch):
    def spy(path, *arguments, real=open, **options):
        if not isinstance(path, int) and os.path.exists(path):
            opened.append(os.stat(path).st_ino)
        return real(path, *arguments, **options)

    opened, files = [], [stored, f"{stored}-wal", f"{stored}-shm", stored.with_suffix(".lock")]
    with closing(Store(str(stored.parent))):
        monkeypatch.setattr("builtins.open", spy)
        shutil.copy(FULL, other := tmp_path / "other.db")
        os.link(f"{stored}-wal", f"{other}-wal")
        assert "store in use" in refusal("import", other)
        for number, file in enumerate(files):
            os.link(file, hard := tmp_path / f"hard{number}.avf")
            os.symlink(file, soft := tmp_path / f"soft{number}")
            for path in (file, hard, soft):
                for command in ("analyze", "replay", "--board", "--race"):
                    assert "store in use" in refusal(command, path)
                assert "store in use" in minesweeper("import", path).stderr
                assert "store in use" in refusal(
                    "export", 1, "--format", "text", "-o", path, "--force"
                )
        assert minesweeper("import", tmp_path).returncode == 2
        assert opened
        assert not {os.stat(file).st_ino for file in files} & set(opened)


@contextmanager
def files_limited_to(size):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_full_disk_leaves_no_half_file_and_spares_the_old_one(stored, tmp_path):
    (folder := tmp_path / "out").mkdir()
    (folder / "old").write_text("mine")
    (board := tmp_path / "board.txt").write_text(("..*" * 33 + "\n") * 99)
    with closing(Store(str(stored.parent))) as store, files_limited_to(2000):
        for name in ("new", "old"):
            export = "export", board, "--format", "mbf", "-o", folder / name, "--force"
            assert "cannot be written" in refusal(*export)
            with pytest.raises(InputError, match="cannot be written"):
                back_up(store.database, str(folder / name), overwrite=True)
        with pytest.raises(InputError, match="cannot be written"):
            write_new_text(str(folder / "new"), "#" * 3000)
    assert contents(folder) == {"old": b"mine"}
