"""It plays when installed outside the checkout."""

import shutil
import subprocess
import sys

import pytest

from tests.support.commands import ROOT


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def pip(command, *arguments):
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check")
    run(sys.executable, "-m", "pip", command, *offline, *arguments)


def wheel(folder):
    pip("wheel", "--wheel-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    shutil.copytree(ROOT / "minesweeper_tui", folder / "minesweeper_tui")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    for command in (["init"], ["add", "."], ["commit", "--message", "test"]):
        run(*git, *command)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_plays(source, tmp_path):
    scripts = tmp_path / "venv" / ("Scripts" if sys.platform == "win32" else "bin")
    run(sys.executable, "-m", "venv", "--without-pip", scripts.parent)
    built = source(tmp_path / "source")
    if source is git_url:
        pip("wheel", "--wheel-dir", tmp_path / "wheels", built)
        built = next((tmp_path / "wheels").glob("*.whl"))
    python = shutil.which("python", path=scripts)
    run(
        sys.executable, "-m", "pip", "--python", python, "install", "--no-index", "--no-deps", built
    )
    (tmp_path / "board.txt").write_text("___*")
    command = (scripts / "minesweeper", "--plain", "--board", "board.txt")
    assert "You win" in run(*command, input="1\n", cwd=tmp_path)
