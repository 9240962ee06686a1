"""Boards and games that the command line names: by file, by code, or by number."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial

from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import notify
from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.engine.grid import MAX_SIDE
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import NO_TOTAL
from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.play.replay import race
from minesweeper_tui.play.session import Assist, Session
from minesweeper_tui.solver.partial import Question, sides_named
from minesweeper_tui.storage.folders import read_file
from minesweeper_tui.storage.store import Store

_MAX_STREAMED_LINE = 100 * MAX_SIDE
_MAX_PATH = 1000
_CODE = re.compile(
    r"[\s\"']*(\d[\dxna]*[:#]|[_.S\s]*+\*[*_.S\s]*$|https?://|([0-9a-f]{2}\s*){6})|.*\dx\d+:"
    r"|www\.\S+/|.*\banalysis=",
    re.IGNORECASE,
)


@contextmanager
def about(source: str) -> Iterator[None]:
    """Name the source in any complaint about it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{_name(source)}: {error}") from None


def _name(source: str) -> str:
    """What a message calls the source."""
    if source == "-":
        return "standard input"
    return quoted(source) if _is_code(source) or not source.strip() else source


def read_source(
    source: str, mines: int | None = None, cut: Sequence[str] = (), *, needs_layout: bool = False
) -> Contents:
    """Read a file, a code or `-`, and say on standard error how anything doubtful was read."""
    with about(source):
        data = source.encode(errors="replace") if _is_code(source) else read_file(source)
        contents = catalogue.read(data, source, mines, cut)
        if needs_layout:
            contents.need_layout()
    notify(*(f"{_name(source)}: {note}" for note in contents.notes))
    return contents


def read_position(
    source: str, mines: int | None, cut: str | None, left: int | None
) -> tuple[Question, Sequence[str]]:
    """The position, and the notes on how it was read.

    `mines`, `cut` and `left` are the options, which beat the source's own.
    """
    sides = sides_named(cut)
    if names_a_game(source) and not os.path.exists(source):
        contents = Contents(position=stored_game(source, Assist.STUDY).game.to_study())
    else:
        contents = read_source(source, None if sides else mines, sides)
    sides = contents.cut if cut is None else sides
    with about(source):
        position = contents.position or contents.visible()
        if left:
            position = position._replace(mines=NO_TOTAL)
        elif mines is not None and not sides:
            position = position._replace(mines=position.grid.check_mines(mines))
    return Question(position, sides, left, contents.doubts), contents.notes


def read_layout(source: str, store: Store | None) -> Layout:
    """The mines of a file, a code or a stored game."""
    if not names_a_game(source) or os.path.exists(source):
        return read_source(source, needs_layout=True).need_layout()
    if layout := stored_game(source, Assist.SEEN, store).shared_layout():
        return layout
    raise InputError(f"the mines of game {source} were never laid")


def _is_code(source: str) -> bool:
    """Whether the argument is the board itself, rather than the name of its file."""
    if os.path.exists(source):
        return False
    return "\n" in source or len(source) > _MAX_PATH or bool(_CODE.match(source))


def typed_lines() -> Iterator[str]:
    """The lines of standard input as they come. One too long for any board is refused."""
    for number, line in enumerate(iter(partial(sys.stdin.readline, _MAX_STREAMED_LINE), ""), 1):
        if len(line) == _MAX_STREAMED_LINE:
            raise InputError(f"line {number} is too long: a board has at most {MAX_SIDE} columns")
        yield line


def names_a_game(source: str) -> bool:
    """Whether the source is `last` or a game's number. A file so named is given as ./7."""
    return source.lower() == "last" or (source.isdecimal() and len(source) < 12)


def game_number(store: Store, source: str) -> int:
    """The number of the stored game that the source names."""
    if not names_a_game(source):
        raise InputError(f"GAME is a number from the history, or last, not {quoted(source)}")
    return store.last_number() if source.lower() == "last" else int(source)


def stored_game(source: str, assist: Assist, store: Store | None = None) -> Session:
    """A game of the history. If it is unfinished, the look into it counts as this assist."""
    with nullcontext(store) if store else opened_store(needed=True) as store:
        return store.study(game_number(store, source), assist)


def read_race(source: str, store: Store, win: WinRule) -> Session:
    """A race against a stored game or a replay file."""
    if not names_a_game(source):
        contents = read_source(source, needs_layout=True)
        with about(source):
            if not contents.moves:
                raise InputError("it holds a board but no moves to race; --board plays it")
            return race(contents.session(), win)
    return race(stored_game(source, Assist.SEEN, store), win)
