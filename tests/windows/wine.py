"""Set up a Windows Python under Wine, then run the Windows tests. Arguments go to pytest.

    python -m tests.windows.wine

It needs `wine` and `micromamba`, and puts 1 GB in `.wine/`, or in the folder in MINESWEEPER_WINE.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.commands import ROOT

FOLDER = Path(os.environ.get("MINESWEEPER_WINE") or ROOT / ".wine").resolve()
PYTHON_VERSION, WHEEL = "3.12", "windows-curses==2.4.2"
PYTHON = FOLDER / "python" / "python.exe"
ENVIRONMENT = {
    "HOME": str(FOLDER / "home"),
    "WINEPREFIX": str(FOLDER / "prefix"),
    "WINEDEBUG": "-all",
    # No offers of Mono and Gecko, and no entries in the desktop's menu. The C runtime is
    # Microsoft's, which comes with this Python, since Wine's own sets no errno for a taken lock.
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=;ucrtbase=n,b",
    "DISPLAY": "",
    "LC_ALL": "C.UTF-8",
    "PYTHONDONTWRITEBYTECODE": "1",
}
_STAMP, _WANTED = FOLDER / "installed", f"{PYTHON_VERSION} {WHEEL}"


def _installed():
    return _STAMP.exists() and _STAMP.read_text() == _WANTED


def obstacle():
    """Why the Windows tests cannot run, or None."""
    if not shutil.which("wine"):
        return "Wine is not installed"
    if not _installed():
        return "no Windows Python: run `python -m tests.windows.wine` with micromamba on the PATH"
    return None


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def _set_up():
    (FOLDER / "home").mkdir(parents=True, exist_ok=True)
    conda = ["micromamba", "create", "--yes", "--quiet", "--platform", "win-64"]
    conda += ["--root-prefix", FOLDER / "conda", "--prefix", PYTHON.parent]
    conda += ["--override-channels", "--channel", "conda-forge", f"python={PYTHON_VERSION}"]
    _run(conda, {"HOME": ENVIRONMENT["HOME"]})
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-cache-dir", "--upgrade"]
    pip += ["--platform", "win_amd64", "--python-version", PYTHON_VERSION, "--only-binary=:all:"]
    _run([*pip, "--target", PYTHON.parent / "Lib" / "site-packages", WHEEL], {})
    _run(["wine", "wineboot", "--init"], ENVIRONMENT)
    _run(["wineserver", "--wait"], ENVIRONMENT)
    _STAMP.write_text(_WANTED)


def _run(command, variables):
    print("$", *command, flush=True)
    if subprocess.run(command, stdin=subprocess.DEVNULL, env=os.environ | variables).returncode:
        sys.exit("The Windows Python could not be set up.")


def main():
    if shutil.which("wine") and shutil.which("micromamba") and not _installed():
        _set_up()
    command = [sys.executable, "-m", "pytest", "-q", "tests/windows", *sys.argv[1:]]
    return subprocess.run(command, cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main())
