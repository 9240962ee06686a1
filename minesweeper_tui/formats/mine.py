"""JSMinesweeper's .mine: a position, and a layout too if every mine is marked."""

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.position import FLAGGED
from minesweeper_tui.formats.contents import Contents, layout_behind
from minesweeper_tui.formats.notation.marks import ROLES, Role
from minesweeper_tui.formats.rows import Document, position_of, sized_cells, split_header, squeezed
from minesweeper_tui.formats.text import UNDECODED

_LETTERS = frozenset("HF?M")
_NUMBERS = frozenset("012345678")
_AS_SEEN = str.maketrans("0H?M", "_###")
_AS_WRITTEN = bytes.maketrans(b"_#?M", b"0HH?")


def is_mine(document: Document) -> bool:
    """Whether the text is a .mine file, and not someone's own notation under the same header."""
    header, lines = split_header(document.lines)
    if header is None or len(lines) < header.grid.height:
        return False
    marks: set[str] = set()
    for _, text in lines[: header.grid.height]:
        row = squeezed(text)
        marks.update(row)
        if len(row) != header.grid.width:
            return False
    if not all(_is_stray(mark, marks) for mark in marks - _LETTERS - _NUMBERS):
        return False
    # Later lines are ignored, but one more row would mean that the header is wrong.
    after = [squeezed(text) for _, text in lines[header.grid.height :][:1]]
    more = any(len(row) == header.grid.width and set(row) <= marks for row in after)
    return bool(marks & _LETTERS) and marks != {"0", "M"} and not more


def _is_stray(mark: str, marks: set[str]) -> bool:
    """Whether a mark among H's can only be what JSMinesweeper takes it for, a covered cell."""
    if "H" not in marks or mark == UNDECODED:
        return False
    return mark not in ROLES or ("0" in marks and Role.COVERED in ROLES[mark])


def read(document: Document) -> Contents:
    """Read the position, and the layout too if the marked mines fit the total and the numbers."""
    header, lines = split_header(document.lines)
    assert header is not None
    grid, mines = header
    letters = sized_cells(lines[: grid.height], grid)
    if strays := sorted(set(letters) - _LETTERS - _NUMBERS):
        covered = letters.translate(dict.fromkeys(map(ord, strays), "H"))
        named = quoted("".join(strays))
        return Contents(
            position=position_of(grid, mines, covered.translate(_AS_SEEN)),
            no_layout=f"it holds a position with no layout: {named} is not one of 0-8 H F ? M",
            notes=(f"read the unknown {named} as covered, as JSMinesweeper does",),
        )
    seen = position_of(grid, mines, letters.translate(_AS_SEEN))
    try:
        return Contents(layout_behind(position_of(grid, mines, letters), b"F?M"), seen)
    except InputError as why:
        return Contents(None, seen, no_layout=f"it holds a position with no layout: {why}")


def write(contents: Contents) -> str:
    """Write the position, with every mine marked if the layout is known."""
    position = contents.visible()
    letters = bytearray(position.glyphs.translate(_AS_WRITTEN))
    if contents.layout is not None:
        # In a game, F is a mine, so a wrong flag cannot be written.
        letters = letters.replace(b"F", b"H")
        for cell in contents.layout.mine_cells():
            letters[cell] = FLAGGED if position.glyphs[cell] == FLAGGED else ord("?")
    rows = b"\n".join(position.grid.rows(bytes(letters))).decode()
    return f"{position.grid}x{position.mines}\n{rows}\n"
