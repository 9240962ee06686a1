"""What the readers of replay files share: a size limit, modes, names, and binary fields."""

from collections.abc import Callable, Sequence

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.formats.contents import Unfair

MAX_MEGABYTES = 16
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_NAME = 60
_UNFAIR_MODES = {1: Unfair.UPK, 2: Unfair.CHEAT} | dict.fromkeys(range(7, 11), Unfair.LUCKY)


def unfairness(mode: int) -> Unfair | None:
    """What is unfair in a game mode of EVF or RMV. One with other rules is refused."""
    if 11 <= mode <= 16:
        raise InputError("it was played with recursive chords or flags, which are other rules")
    return _UNFAIR_MODES.get(mode)


def check_size(length: int) -> None:
    if length > MAX_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_MEGABYTES} MB for a replay")


def player_name(name: str) -> str | None:
    """The start of a name, without the characters that a terminal would act on."""
    return "".join(filter(str.isprintable, " ".join(name.split())[:MAX_NAME])).strip() or None


def listed_layout(grid: Grid, mines: Sequence[tuple[int, int]]) -> Layout:
    """The layout with a mine at each (x, y), both from 1."""
    try:
        layout = Layout.from_cells(grid, (grid.cell(x, y) for x, y in mines))
    except InputError as error:
        raise InputError(f"in its list of mines, {error}") from None
    if layout.mines != len(mines):
        raise InputError("in its list of mines, one is there twice")
    return layout


class Fields:
    """The fields of a binary replay, read in order. To read past the end is to refuse the file."""

    def __init__(self, data: bytes, format_name: str) -> None:
        self.data = data
        self.format_name = format_name
        self.at = 0

    def take(self, length: int) -> bytes:
        start, self.at = self.at, self.at + length
        if self.at > len(self.data):
            raise self.cut_short()
        return self.data[start : self.at]

    def number(self, length: int, *, signed: bool = False) -> int:
        return int.from_bytes(self.take(length), signed=signed)

    def until(self, end: bytes = b"\0") -> bytes:
        """The bytes before the next `end`, which is passed too."""
        found = self.data.find(end, self.at)
        if found < 0:
            raise self.cut_short()
        start, self.at = self.at, found + len(end)
        return self.data[start:found]

    def text(self) -> str:
        """The UTF-8 text before the next zero byte."""
        return self.until().decode(errors="replace")

    def pairs(self, count: int) -> list[tuple[int, int]]:
        """The next so many pairs of bytes."""
        both = self.take(2 * count)
        return list(zip(both[::2], both[1::2], strict=True))

    def cut_short(self) -> InputError:
        return InputError(f"byte {len(self.data)}: the {self.format_name} replay is cut short")

    def damaged(self, cause: str) -> InputError:
        return InputError(f"byte {self.at}: the {self.format_name} replay has {cause}")


def begins_with(header: Callable[[Fields], object], data: bytes) -> bool:
    """Whether the data has a whole header. AVF and EVF have no magic number to go by."""
    try:
        header(Fields(data, ""))
    except InputError:
        return False
    return True
