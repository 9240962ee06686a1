"""Share codes, which are game IDs of Simon Tatham's Mines, and the line that tells of a win."""

import re
from bisect import bisect_left
from hashlib import sha1
from itertools import accumulate

from minesweeper_tui.deal.options import LEVELS, Deal, date_of
from minesweeper_tui.engine.errors import InputError, quoted, whole_number
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.formats.grid_text import Document, split_header
from minesweeper_tui.formats.text import UNDECODED
from minesweeper_tui.play.session import Assist, Session
from minesweeper_tui.wording.game import count, seconds_text

TOO_LONG = "too long to show; minesweeper export last --format tatham prints it"
_LONGEST_PRINTED = 3000
_NO_HELP = {Assist.FILE, Assist.RACE}


def code_of(session: Session) -> str:
    """The game's share code, which is empty until the mines are laid."""
    layout = session.shared_layout()
    return share_code(layout) if layout else ""


def share_line(session: Session) -> str:
    """The line that gives the share code, or says how to get one too long to print."""
    code = code_of(session)
    return f"Share code: {code if len(code) <= _LONGEST_PRINTED else TOO_LONG}"


def win_line(session: Session, streak: int) -> str:
    """A win in one line, with the command for its board. `streak` counts daily wins."""
    options, level = session.options, session.options.level
    custom = f"a {level.grid} board with {count(level.mines, 'mine')}"
    name = level.title if level.name in LEVELS else custom
    assisted = bool(session.assists - _NO_HELP) or session.end_undone
    won = f"in {seconds_text(session.final_result().ms)}"
    won += " with quick play" * session.quick + ", assisted" * assisted
    if options.day is None:
        return f"I won {name} {won}. Try it: {_command(session)}"
    days = f", {streak} days in a row" if streak > 1 else ""
    day = date_of(options.day)
    command = f"minesweeper --daily {day} --level {level.name}"
    return f"I won the {name} daily of {day} {won}{days}. Try it: {command}"


def _command(session: Session) -> str:
    """The shortest command that is sure to give this board."""
    options, (grid, mines) = session.options, session.options.level
    code, first = code_of(session), session.game.first_reveal
    by_code = f"minesweeper --board {code}"
    # A fair deal moves mines in play, and a deal that gave up early may go on with a named seed.
    graded = session.grade and session.grade.difficulty
    as_asked = session.deal is options.deal_asked and options.difficulty in (None, graded)
    if first is None or session.deal in (None, Deal.FAIR) or not as_asked:
        return by_code if len(code) <= _LONGEST_PRINTED else f"its code is {TOO_LONG}"
    size = f"--width {grid.width} --height {grid.height} --mines {mines}"
    size = f"--level {options.level.name}" if options.level.name in LEVELS else size
    deal = f"--difficulty {graded}" if options.difficulty else f"--deal {session.deal}"
    x, y = grid.xy(first)
    by_seed = f"minesweeper {size} {deal} --seed {options.seed} --start {x},{y}"
    return min(by_code, by_seed, key=len)


# Game IDs of Simon Tatham's Mines. The masked form is our share code.

_SEARCHED = 100_000
_LONGEST = 2_000_000
_SAVED = re.compile(
    r"^[ \t]{0,99}(GAME|CPARAMS|PARAMS|DESC) *:\d+:(.*)", re.MULTILINE | re.IGNORECASE
)
_QUOTES = re.compile("[\"'`\u2018\u2019\u201c\u201d]")
_BEGINNINGS = (
    re.compile(r"(?<![\dx])\d+x\d+(?:n\d+)?a?(?::(?=\s*(?:\d+\s*,|[mur]?[0-9a-f]+\b))|#\d)"),
    # A square board's height may be left out, and a line may break anywhere. 12:30 is a time.
    re.compile(
        r"^\s*(?!\d\d?:\d\d[\s:])\d[\dxna\s]{0,20}:(?:\n|[\dmura-f])|^\s*\d+n\d+a?#\d", re.MULTILINE
    ),
)
_PARAMETERS = re.compile(r"(\d+)(?:x(\d+))?(?:n(\d+))?a?([:#])")
_DESCRIPTION = re.compile(r"(?:(\d+),(\d+),)?([mur]?)")


def is_save_file(document: Document) -> bool:
    return "SAVEFILE:41:SIMON TATHAM" in document.text[:1000].upper()


def read_save_file(document: Document) -> Contents:
    """Read the layout and first click of a saved game. Its later moves are left out."""
    saved = {key.upper(): value.strip() for key, value in _SAVED.findall(document.text[:_LONGEST])}
    if saved.get("GAME", "mines").lower() != "mines":
        raise InputError(f"it is a saved game of {quoted(saved['GAME'])}, not of Mines")
    size = saved.get("CPARAMS", saved.get("PARAMS"))
    if not size or "DESC" not in saved:
        raise InputError("this Mines save file is cut short: it has no PARAMS or no DESC line")
    return read(Document(f"{size}:{saved['DESC']}"))


def is_id(document: Document) -> bool:
    """Whether the text holds a game ID. Under a header, what looks like one is only a remark."""
    return split_header(document.lines)[0] is None and _from_id_on(document.text) is not None


def _from_id_on(text: str) -> str | None:
    """The text from where an ID begins, if one does."""
    text = _QUOTES.sub("", text[:_LONGEST]).lower()
    text = text.replace("%3a", ":").replace("%2c", ",").replace("%23", "#")
    found = (pattern.search(text, 0, _SEARCHED) for pattern in _BEGINNINGS)
    return next((text[match.start() :] for match in found if match), None)


def read(document: Document) -> Contents:
    """Read a game ID: the size, a colon, perhaps the first click, and the mines in hex."""
    words = (_from_id_on(document.text) or document.text).split(None, _SEARCHED)
    code = "".join(words)
    parameters = _PARAMETERS.match(code)
    if parameters is None:
        raise InputError("a Mines game ID begins with its size and a colon, such as 9x9:")
    if parameters[4] == "#":
        raise InputError(
            "this is a Mines random seed, which holds no board: copy the game ID instead"
        )
    width, height = parameters[1], parameters[2] or parameters[1]
    grid = Grid(whole_number(width, "width"), whole_number(height, "height"))
    description = _DESCRIPTION.match(code, parameters.end())
    assert description
    x, y, form = description.groups()
    if form == "r":
        raise InputError("this Mines game has no layout yet: click a cell, then copy the ID again")
    bits = _bits(words, description.end(), grid)
    start = grid.cell(whole_number(x, "X") + 1, whole_number(y, "Y") + 1) if x else None
    layout = Layout.from_bits(grid, _unmasked(bits, grid.area) if form == "m" else bits, start)
    if parameters[3] and whole_number(parameters[3], "mines") != layout.mines:
        raise InputError(f"the ID says {parameters[3]} mines, but holds {layout.mines}")
    return Contents(layout)


def _bits(words: list[str], skipped: int, grid: Grid) -> bytes:
    """The bitmap of mines, from hex digits that may run over several words or have words after."""
    wanted = (grid.area + 3) // 4
    taken = bisect_left(list(accumulate(map(len, words))), skipped + wanted) + 1
    digits = "".join(words[:taken])[skipped:].rstrip(".,;!?)>" + UNDECODED)
    if rest := digits.lstrip("0123456789abcdef"):
        raise InputError(f"digit {len(digits) - len(rest) + 1} of the code: {rest[0]!a} is not hex")
    if len(digits) != wanted:
        raise InputError(
            f"the code has {len(digits)} hex digits, but a {grid} board takes {wanted}"
        )
    return bytes.fromhex(f"{digits}0" if wanted % 2 else digits)


def share_code(layout: Layout) -> str:
    """The layout's game ID, masked so that a person cannot read the mines off it."""
    grid, start = layout.grid, ""
    if layout.start is not None:
        x, y = grid.xy(layout.start)
        start = f"{x - 1},{y - 1},"
    return f"{grid}:{start}m{_masked(layout.bits(), grid.area).hex()[: (grid.area + 3) // 4]}"


def write(contents: Contents) -> str:
    return f"{share_code(contents.need_layout())}\n"


def _masked(bits: bytes, length: int) -> bytes:
    """Hide a bitmap of `length` bits as Mines does: XOR each half with a hash of the other."""
    first, second = bits[: len(bits) // 2], bits[len(bits) // 2 :]
    first = _xor_with_hash(first, second)
    return first + _unpadded(_xor_with_hash(second, first), length)


def _unmasked(bits: bytes, length: int) -> bytes:
    """Undo `_masked`."""
    first, second = bits[: len(bits) // 2], bits[len(bits) // 2 :]
    second = _unpadded(_xor_with_hash(second, first), length)
    return _xor_with_hash(first, second) + second


def _xor_with_hash(data: bytes, key: bytes) -> bytes:
    """The data, XORed with SHA-1(key + "0"), SHA-1(key + "1") and so on."""
    keyed, stream = sha1(key, usedforsecurity=False), bytearray()
    for counter in range(len(data) // keyed.digest_size + 1):
        block = keyed.copy()
        block.update(b"%d" % counter)
        stream += block.digest()
    return bytes(one ^ other for one, other in zip(data, stream, strict=False))


def _unpadded(data: bytes, length: int) -> bytes:
    """The data, with the spare bits of its last byte cleared. `length` is in bits."""
    return data[:-1] + bytes([data[-1] & 0xFF << -length % 8])
