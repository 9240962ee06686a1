import pytest
from hypothesis import settings

from tests.support.player import scratch

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--snapshot-update", action="store_true", help="rewrite the screen snapshots")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test, and no program that a test starts, sees the real home folder."""
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "user"))
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "NO_COLOR", "COLORFGBG", "MINESWEEPER_DEBUG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("MINESWEEPER_HOME", str(tmp_path / "home"))
    with scratch:
        yield tmp_path / "home"


@pytest.fixture
def board_file(tmp_path):
    def write(text):
        path = tmp_path / "board.txt"
        path.write_text("\n".join(text.split()) + "\n")
        return str(path)

    return write
