"""What the readers of replays share: a size limit, names, time stamps and the mouse's rules."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Action, Game, Move, WinRule
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.play.clicks import Buttons

MAX_MEGABYTES = 16
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_NAME = 60


def check_size(length: int) -> None:
    if length > MAX_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_MEGABYTES} MB for a replay")


def player_name(name: str) -> str | None:
    """The start of a name, without the characters that a terminal would act on."""
    return "".join(filter(str.isprintable, " ".join(name.split())[:MAX_NAME])).strip() or None


# The time stamps of replay files, as seconds since 1970.

_TIME = r".(?P<hour>\d\d?):(?P<minute>\d\d?):(?P<second>\d\d?)(?:[.,:]\d+)?"
_ZONE = r" ?(?P<zone>Z|[+-]\d\d(?::?\d\d)?)?"
_DATES = (
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
    r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
)
_ISO = "{year}-{month:0>2}-{day:0>2}T{hour:0>2}:{minute:0>2}:{second:0>2}{zone}"


def date_of(stamp: str) -> float | None:
    """The moment that a stamp names, if any. Without a `Z` or an offset it is in local time."""
    # Programs count from 1970 in seconds, milliseconds or microseconds.
    if re.fullmatch(r"[0-9]{10}([0-9]{3}){0,2}", stamp):
        return float(stamp[:10])
    for form in _DATES:
        if found := re.search(form + _TIME + _ZONE, stamp):
            with suppress(ValueError, OverflowError, OSError):
                moment = datetime.fromisoformat(_ISO.format_map(found.groupdict("")))
                return moment.astimezone(UTC).timestamp()
    return None


def stamp_of(date: float) -> str:
    """The stamp for a moment, in UTC."""
    return f"{datetime.fromtimestamp(date, UTC):%Y-%m-%dT%H:%M:%SZ}"


class MouseEvent(NamedTuple):
    """A button going down or up over a cell. Mere motion is no event."""

    ms: int
    kind: str
    """One of the kinds that `Buttons` lists."""
    x: int
    y: int
    """The cell, from 1. It may be off the board."""

    @classmethod
    def at_pixel(cls, ms: int, kind: str, x: int, y: int, square: int) -> "MouseEvent":
        """The event at a pixel of a board whose cells are `square` pixels wide."""
        return cls(ms, kind, x // square + 1, y // square + 1)


def played(
    layout: Layout, events: Iterable[MouseEvent], *, marks: bool, super_click: bool = False
) -> Contents:
    """Play the events up to the first win or loss. Time counts from the first reveal."""
    grid, buttons = layout.grid, Buttons(marks=marks)
    game = Game(grid, layout.mines, WinRule.CLEAR)
    began = ms = 0
    left_seen = False
    for event in events:
        cell = grid.cell(event.x, event.y) if grid.contains(event.x, event.y) else None
        covered = cell is not None and bool(game.targets(Action.FLAG, cell))
        if event.kind == "lr" and not left_seen:
            # A recording can begin between the first press and its release.
            buttons.follow("lc", cell, covered=covered)
        click = buttons.follow(event.kind, cell, covered=covered)
        left_seen = left_seen or buttons.left or event.kind == "lr"
        if click is None or (click.cell is None and not game.started):
            continue
        action, cell = click
        if cell is None:
            action, cell = Action.MISS, game.log[-1].cell
        elif action is Action.REVEAL and super_click and not covered:
            action = Action.CHORD
        if game.started:
            ms = max(ms, event.ms - began)
        else:
            began = event.ms
        game.apply(Move(action, cell, ms, None if game.log else layout))
        if game.over:
            break
    return Contents(layout.starting_if_safe(game.first_reveal), game.position, game.log)
