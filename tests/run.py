"""Set up a venv, then run the checks beside the tests. Arguments go to pytest."""

import compileall
import hashlib
import os
import subprocess
import sys
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DEFAULT_VENV = ROOT / ".venv"
VENV = Path(os.environ.get("MINESWEEPER_VENV", DEFAULT_VENV)).resolve()
BIN = VENV / ("Scripts" if sys.platform == "win32" else "bin")
CHECKS = (
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    # With one cache, each platform's run would throw away the other's.
    ["mypy", "--platform", "win32", "--cache-dir", ".mypy_cache/win32"],
    ["lint-imports"],
)
# The Wine tests have their own command: python -m tests.windows.wine
TESTS = ["pytest", "-q", "--ignore", "tests/windows"]
# One more than there are cores, since many tests wait for the program in its terminal.
WORKERS = ["-n", str((os.cpu_count() or 1) + 1)]


def set_up():
    """Install the dev extra, unless this very pyproject.toml is installed already."""
    stamp = VENV / "installed.sha256"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing the test tools into {VENV}", flush=True)
    venv.create(VENV, with_pip=True, symlinks=sys.platform != "win32")
    if run(["python", "-m", "pip", "install", "--quiet", "--editable", ".[dev]"]).returncode:
        sys.exit("The test tools could not be installed.")
    stamp.write_text(wanted)


def run(command, **options):
    return subprocess.run([BIN / command[0], *command[1:]], cwd=ROOT, **options)


def check(command):
    return run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036  (a checkout can be run with any Python)
        sys.exit(f"The tests need Python 3.11 or later, and this is {sys.version.split()[0]}.")
    set_up()
    # Under PYTHONDONTWRITEBYTECODE, each of the tests' many starts would compile the game anew.
    compileall.compile_dir(ROOT / "minesweeper_tui", quiet=1)
    with ThreadPoolExecutor(1) as aside:
        checks = aside.map(check, CHECKS)
        failed = ["pytest"] if run([*TESTS, *WORKERS, *sys.argv[1:]]).returncode else []
    for command, done in zip(CHECKS, checks, strict=True):
        print("$", *command, flush=True)
        sys.stdout.buffer.write(done.stdout)
        failed += [" ".join(command)] if done.returncode else []
    sys.exit(f"Failed: {'; '.join(failed)}" if failed else 0)
