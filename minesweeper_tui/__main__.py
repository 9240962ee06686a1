import sys

if sys.version_info < (3, 11):  # noqa: UP036  (a checkout can be run with any Python)
    sys.exit(f"minesweeper needs Python 3.11 or later, and this is {sys.version.split()[0]}.")

from minesweeper_tui.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
