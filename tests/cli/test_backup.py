"""`backup` and `import`, and how any file that the player names is written."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.storage.new_files import write_new_text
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


def test_a_killed_import_changes_nothing(stored, tmp_path):
    minesweeper("stats")
    before = dump(stored)
    script = (
        "import os, sys; from minesweeper_tui.storage.store import Store;"
        "Store(sys.argv[1]).merge(sys.argv[2], lambda done: done > 0.8 and os._exit(9))"
    )
    env = os.environ | {"TMPDIR": str(tmp_path)}
    command = [sys.executable, "-c", script, stored.parent, FULL]
    assert subprocess.run(command, cwd=ROOT, env=env, check=False).returncode == 9
    assert dump(stored) == before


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
                store.back_up(str(folder / name), overwrite=True)
        with pytest.raises(InputError, match="cannot be written"):
            write_new_text(str(folder / "new"), "#" * 3000)
    assert contents(folder) == {"old": b"mine"}
