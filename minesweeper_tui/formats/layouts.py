"""Our own layout: rows of `*` for a mine and `_` for a safe cell, with `S` for the start."""

from minesweeper_tui.formats.contents import Contents


def write(contents: Contents) -> str:
    return f"{contents.need_layout()}\n"
