"""Minesweeper for the terminal. The public Python API is `minesweeper_tui.engine.__all__`."""

__version__ = "1.0.0"
