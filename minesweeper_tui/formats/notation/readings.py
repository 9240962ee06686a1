"""What the marks that people write for cells can mean."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from itertools import chain, product
from typing import NamedTuple

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid, selector
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import NO_TOTAL, OUTSIDE, Position
from minesweeper_tui.formats.contents import Contents, check_numbers, layout_behind
from minesweeper_tui.solver.partial import cut_open, is_possible

# The marks that people write for cells, and what each can stand for.


class Role(Enum):
    """What a mark stands for. The value is how a message says it."""

    COVERED = "a covered cell"
    EMPTY = "an empty cell"
    FLAG = "a flag"
    MINE = "a mine"
    SAFE = "a safe cell"
    START = "the start"


BLANK = " "
NUMBERS = frozenset("12345678")
_LISTS = {
    (Role.COVERED,): "? H U C NULL NONE NAN -2 ❓ ❔ █ ▓ ▒",
    (Role.COVERED, Role.MINE): "# X \xd7 ■ ❌",
    (Role.COVERED, Role.EMPTY): "- / ~ = \u2013 \u2014 □ ▢ ░ ◻ ◼ ◽ ◾ ▫ ▪ ⬜ ⬛ 🟦 🟩 🟫 🟨 🔲 🔳",
    (Role.EMPTY,): "0 FALSE",
    (Role.EMPTY, Role.COVERED): "_ . · \u2219 ⋅ •",
    (Role.EMPTY, Role.COVERED, Role.MINE): "O",
    (Role.EMPTY, Role.MINE): "B",
    (Role.EMPTY, Role.SAFE): "E",
    (Role.FLAG,): "F P ! 🚩 ⛳ 🏴 🏁 ⚑ ⚐",
    (Role.MINE,): "TRUE",
    (Role.MINE, Role.COVERED): "9 -1",
    (Role.MINE, Role.FLAG): "* M @ 💣 💥 🧨 ● ✱ ✹ ☼ ¤",
    (Role.START,): "S",
}
ROLES: dict[str, tuple[Role, ...]] = {
    mark: roles for roles, marks in _LISTS.items() for mark in marks.split()
} | {BLANK: (Role.EMPTY, Role.COVERED)}
"""The roles of each mark in upper case, the likeliest first."""

_NUMBER_NAMES = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight")
SHORTCODES = {name: str(number) for number, name in enumerate(_NUMBER_NAMES)} | {
    "bomb": "💣",
    "boom": "💥",
    "collision": "💥",
    "triangular_flag_on_post": "🚩",
    "question": "❓",
    "grey_question": "❔",
    "x": "❌",
    "white_large_square": "⬜",
    "black_large_square": "⬛",
    "blue_square": "🟦",
    "green_square": "🟩",
}
"""Emoji as chat programs spell them, between colons."""


def is_mark(cell: str) -> bool:
    """Whether the text is a known way to write one cell."""
    return cell in NUMBERS or cell.upper() in ROLES


def mark_name(mark: str) -> str:
    """What a message calls the mark."""
    return "a blank" if mark == BLANK else repr(mark)


# What a table of marks means: each way to give the marks roles, kept if the board allows it.

_OUR_POSITION = frozenset("#F?_M0") | NUMBERS
_OUR_LAYOUT = frozenset("*_.S0")
_GLYPHS = dict(zip(Role, "#_F*_S", strict=True))
_PLAIN = {"#": Role.COVERED, "_": Role.EMPTY}
_MAX_MARKS = 6

Roles = dict[str, Role]


class Reading(NamedTuple):
    """The board that results when the marks have these roles."""

    roles: Roles
    contents: Contents


class Ambiguous(InputError):
    """The board allows several readings."""


class MarkedGrid:
    """A rectangle of known marks. `total` is its number of mines, if that is known.

    A number on a `cut` side may count mines beyond it.
    """

    def __init__(
        self, rows: Sequence[Sequence[str]], total: int | None, cut: Sequence[str] = ()
    ) -> None:
        self.cut = cut
        self.grid = Grid(len(rows[0]), len(rows))
        self.total = None if total is None else self.grid.check_mines(total)
        self.marks = sorted(set[str]().union(*rows))
        codes = {mark: code for code, mark in enumerate(self.marks, 1)}
        self._codes = self.grid.bordered(bytes(map(codes.__getitem__, chain(*rows))))
        self._upper = {mark.upper() for mark in self.marks}
        self._binary = self._upper == {"0", "1"}
        self._numbered = bool(self._upper & NUMBERS) and not self._binary

    def is_our_layout(self) -> bool:
        """Whether the marks are those of our own layouts, with a mine among them."""
        return "*" in self._upper and self._upper <= _OUR_LAYOUT

    def read(self) -> Contents:
        """Return the board.

        Our own glyphs mean what they always do; others must have one reading.
        """
        if self.is_our_layout():
            return Contents(self._layout(self._glyphs({})))
        if self.total is None and self._upper <= _OUR_LAYOUT:
            raise InputError("this layout has no mine (*)")
        ours = self._upper <= _OUR_POSITION and bool(self._upper & set("#?F"))
        if ours and ("?" in self._upper or (self._numbered and self.is_our_position())):
            return self.as_our_position()
        found, faults = [], []
        for roles in self._role_choices():
            try:
                found.append(Reading(roles, self._read_as(roles)))
            except InputError as fault:
                faults.append((roles, fault))
        if found:
            return self._only_one(found)
        if ours:
            return self.as_our_position()
        if not faults:
            names = " ".join(mark_name(mark) for mark in self.marks if mark not in NUMBERS)
            raise InputError(
                f"its marks ({names}) make neither a layout nor a position"
                if names
                else "it holds only numbers, with no mine and no covered cell"
            )
        roles, why = faults[0]
        raise InputError(f"with {said}, {why}" if (said := _doubtful_roles(roles)) else str(why))

    def is_our_position(self) -> bool:
        """Whether this is a position of ours. With no #, it must mark every mine."""
        if not self._upper <= _OUR_POSITION:
            return False
        if "#" in self._upper:
            return True
        marked = sum(map(self._glyphs({}).count, b"FM"))
        return (
            self._numbered and "0" not in self._upper and marked >= (self.total or self.grid.area)
        )

    def as_our_position(self) -> Contents:
        """Read our own glyphs as a position, and as a layout too if all mines show."""
        position = Position(self.grid, self.total or NO_TOTAL, self._glyphs({}))
        if self.total and not self._upper & set("#?"):
            with suppress(InputError):
                return Contents(layout_behind(position, b"FM"), position)
        if {"0", "_"} <= self._upper:
            return Contents(None, position, notes=("read both '0' and '_' as an empty cell",))
        return Contents(None, position)

    def _role_choices(self) -> Iterator[Roles]:
        """Each way to give every mark a role of its own."""
        if self._binary:
            yield {"0": Role.EMPTY, "1": Role.MINE}
            return
        marks = [mark for mark in self.marks if mark not in NUMBERS]
        if not 0 < len(marks) <= _MAX_MARKS:
            return
        has_mine = any(Role.MINE in ROLES[mark.upper()] for mark in marks)
        for roles in product(*(ROLES[mark.upper()] for mark in marks)):
            chosen = dict(zip(marks, roles, strict=True))
            if len(set(roles)) < len(roles):
                continue
            if Role.MINE in roles:
                # Beside numbers, # is too well known as a covered cell to be a mine.
                hashed = self._numbered and chosen.get("#") is Role.MINE
                if not (hashed or self.cut) and not {Role.COVERED, Role.FLAG} & set(roles):
                    yield chosen
            elif self._can_be_position(roles, has_mine=has_mine):
                yield chosen

    def _can_be_position(self, roles: tuple[Role, ...], *, has_mine: bool) -> bool:
        if {Role.SAFE, Role.START} & set(roles) or roles == (Role.EMPTY,):
            return False
        # With no number open, a mark that can be a mine is one, unless it is alone.
        return self._numbered or not has_mine or roles == (Role.COVERED,)

    def _read_as(self, roles: Roles) -> Contents:
        """The board when the marks have these roles. Raises if its numbers do not fit."""
        glyphs = self._glyphs(roles)
        marks = {role: mark for mark, role in roles.items()}
        if Role.MINE in marks:
            layout = self._layout(glyphs)
            if self._numbered:
                every = self._needs_every_number(marks)
                check_numbers(layout, glyphs.replace(b"_", b"0") if every else glyphs)
            return Contents(layout)
        if marks.get(Role.EMPTY, "0") != "0" and self._touch(glyphs, b"_", b"#F"):
            raise InputError("an empty cell touches a covered one")
        # Only a mark that is always a flag may be a wrong flag.
        sure = b"F" if Role.MINE in ROLES[marks.get(Role.FLAG, "F").upper()] else b""
        if sure and self._touch(glyphs, b"_", sure):
            raise InputError("an empty cell touches a mine")
        position = Position(self.grid, self.total or NO_TOTAL, glyphs)
        least = self._count_around(glyphs, sure)
        most = self._count_around(cut_open(position, self.cut).glyphs, b"#F")
        for glyph, low, high in sorted(set(zip(glyphs, least, most, strict=True))):
            if chr(glyph) in NUMBERS and not low <= int(chr(glyph)) <= high:
                cell = list(zip(glyphs, least, most, strict=True)).index((glyph, low, high))
                at_edge = int(chr(glyph)) > high and position.around(cell, bytes([OUTSIDE]))
                unless = ", unless --cut says that the board goes on there" if at_edge else ""
                raise InputError(f"the {chr(glyph)} at {self.grid.name(cell)} does not fit{unless}")
        return Contents(None, position)

    @staticmethod
    def _needs_every_number(marks: dict[Role, str]) -> bool:
        """Whether a layout with numbers must have them all. The rest could be games in progress."""
        if Role.SAFE in marks:
            return False
        return marks.get(Role.EMPTY) == "0" or Role.FLAG not in ROLES[marks[Role.MINE].upper()]

    def _only_one(self, found: list[Reading]) -> Contents:
        """The one reading left when the unlikely are dropped. Raises `Ambiguous` if two are."""
        if len(found) > 1:
            found = [each for each in found if not any(self._rules_out(by, each) for by in found)]
        if len(found) > 1:
            found = [each for each in found if self._is_possible(each.contents)] or found[:1]
        first = found[0]
        for other in found:
            if other.contents != first.contents:
                differ = [mark for mark in first.roles if first.roles[mark] != other.roles[mark]]
                one, two = (
                    ", ".join(f"{mark_name(mark)} is {each.roles[mark].value}" for mark in differ)
                    for each in (first, other)
                )
                raise Ambiguous(
                    f"it can be read in two ways: {one}; or {two}. "
                    "Write # for covered, F for a flag and 0 for empty, or a layout in * and _"
                )
        said = _doubtful_roles(first.roles)
        return first.contents._replace(notes=(f"read {said}",) if said else ())

    def _is_possible(self, contents: Contents) -> bool:
        return contents.position is None or is_possible(cut_open(contents.position, self.cut))

    def _rules_out(self, reading: Reading, other: Reading) -> bool:
        """Whether a reading as a layout beats the `other`, as a game in progress.

        A layout with every number in place is no game in progress, unless it hides cells.
        """
        if reading.contents.layout is None or other.contents.layout is not None:
            return False
        glyphs = self._glyphs(reading.roles)
        beside_numbers = self._count_around(glyphs, b"12345678")
        lone_mine = (ord("*"), 0) in zip(glyphs, beside_numbers, strict=False)
        if self._touch(glyphs, b"_", b"*"):
            # Our own layout may be partly numbered. Stars that no number points to are no flags.
            ours = self._upper <= _OUR_LAYOUT | NUMBERS
            return ours and (lone_mine or self.total is not None)
        (mine,) = (mark for mark, role in reading.roles.items() if role is Role.MINE)
        return other.roles[mine] is Role.FLAG or self.total is not None or not lone_mine

    def _glyphs(self, roles: Roles) -> bytes:
        """A bordered array of our glyphs. A mark with no role stands for itself."""
        glyphs = [_GLYPHS[roles[mark]] if mark in roles else mark.upper() for mark in self.marks]
        table = bytes([OUTSIDE]) + "".join(glyphs).replace("0", "_").encode()
        return self._codes.translate(table.ljust(256))

    def _count_around(self, glyphs: bytes, kinds: bytes) -> bytes:
        """For each cell, how many of its neighbours have a glyph of these kinds."""
        return self.grid.count_around(glyphs.translate(selector(kinds)))

    def _touch(self, glyphs: bytes, these: bytes, those: bytes) -> bool:
        """Whether any cell with one of `these` glyphs is next to one with one of `those`."""
        near = self._count_around(glyphs, those).translate(selector(bytes(range(1, 9))))
        return bool(int.from_bytes(near) & int.from_bytes(glyphs.translate(selector(these))))

    def _layout(self, glyphs: bytes) -> Layout:
        rows = self.grid.rows(glyphs.translate(bytes.maketrans(b"12345678", b"_" * 8)))
        layout = Layout.from_text(b"\n".join(rows).decode())
        if self.total not in (None, layout.mines):
            raise InputError(f"the total is {self.total} mines, but there are {layout.mines}")
        return layout


def _doubtful_roles(roles: Roles) -> str:
    """Words that say how the doubtful marks were taken."""
    return ", ".join(
        f"{mark_name(mark)} as {role.value}"
        for mark, role in roles.items()
        if len(ROLES.get(mark.upper(), ())) != 1 and _PLAIN.get(mark) is not role
    )
