"""A screen as a file: its text, a map of its styles with one letter a cell, and a legend."""

import re
from itertools import product
from pathlib import Path
from string import ascii_letters

from pyte.graphics import FG_BG_256

from minesweeper_tui.wording.game import TO_ASCII

FOLDER = Path(__file__).resolve().parents[1] / "screen" / "snapshots"
_MAP, _LEGEND = "\n\n--- styles\n", "\n\n--- legend\n"
_EDGE = r"[▄│]|[┌├└]─+[┐┤┘]|[.|'+]-{3,}[.|'+]|\|"
_DIGITS = {
    "╺┓ / ┃ /╺┻╸": "1",
    "╺━┓/┏━┛/┗━╸": "2",
    "╺━┓/ ━┫/╺━┛": "3",
    "╻ ╻/┗━┫/  ╹": "4",
    "┏━╸/┗━┓/╺━┛": "5",
    "┏━╸/┣━┓/┗━┛": "6",
    "╺━┓/  ┃/  ╹": "7",
    "┏━┓/┣━┫/┗━┛": "8",
}
_PLAIN = "default on default"
_LETTERS = ascii_letters + "".join(filter(str.isalpha, map(chr, range(0xC0, 0x250))))

# What depends on the day or on the machine's speed, and what stands in its place.
_MASKS = (
    # A win within a millisecond has no speed.
    (r"(?<=used \d\d)[,.].*|(?<=used \d)[,.].*", " -"),
    (r"(?<=3BV/s )[-\d].*", "-"),
    (r"(?<=Time )\d:\d\d", "-:--"),
    (r"[ \d]\d\.\d\d s", " -.-- s"),
    (r"\d{4}-\d\d-\d\d \d\d:\d\d", "YYYY-MM-DD hh:mm"),
    (r"\d{4}-\d\d-\d\d", "YYYY-MM-DD"),
)


def timeless(text):
    """The text with its times and dates masked."""
    for pattern, mask in _MASKS:
        text = re.sub(pattern, mask, text, flags=re.MULTILINE)
    return text


def plain_digits(text):
    """The text with the digits, corner signs and cursor of large tiles as small tiles have them."""
    if "┃" not in text:
        return text
    width = max(map(len, text.split("\n"))) + 12
    rows = [list(line.ljust(width)) for line in [*text.split("\n"), "", "", "", ""]]
    for y, x in product(range(len(rows) - 4), range(width - 12)):
        if digit := _DIGITS.get("/".join("".join(row[x : x + 3]) for row in rows[y : y + 3])):
            for row, plain in zip(rows[y:], ("   ", f" {digit} ", "   "), strict=False):
                row[x : x + 3] = plain
            for dx, dy in ((2, 0), (3, 0), (4, 1)):
                if x >= dx and y >= dy and re.fullmatch("[A-EG-LN-Zx]", rows[y - dy][x - dx]):
                    rows[y + 1][x], rows[y - dy][x - dx] = rows[y - dy][x - dx], " "
    for y, x in product(range(len(rows) - 4), range(width - 12)):
        if rows[y][x] == "┓" and "┃" in rows[y + 1][:x]:  # A frame may be half drawn.
            left, half = "".join(rows[y + 1][:x]).rindex("┃"), 1 + (rows[y + 2][x] == "┃")
            row, centre = rows[y + half], (left + x) // 2
            if row[centre] != "M":
                row[centre - 1 - (row[centre - 1] != " ")], row[centre + 1] = "[]"
    text = "\n".join("".join(row).rstrip() for row in rows[:-4])
    return re.sub("[┏┃┗]━*[┓┛]|[┏┓┗┛┃▗▐]", lambda line: " " * len(line[0]), text)


def unframed(text):
    """The text without pictures or edges, and with ASCII meters, as on any terminal."""
    text = plain_digits(text)
    text = re.sub(_EDGE, lambda edge: " " * len(edge[0]), text)
    lines = text.translate(TO_ASCII).split("\n")
    return "\n".join(line.rstrip() for line in lines)


def cells_of(text):
    """The text without edges or padding, so that a row reads the same at any size of tile."""
    return "\n".join(" ".join(line.split()) for line in unframed(text).split("\n") if line)


def stored(name):
    return (FOLDER / f"{name}.txt").read_text(encoding="utf-8")


def text_of(snapshot):
    return snapshot.partition(_MAP)[0]


def take(screen, before=""):
    """The snapshot of a pyte screen. A style keeps the letter that it has in the one before."""
    legend = (line.split(" = ") for line in before.partition(_LEGEND)[2].splitlines())
    letters = {_PLAIN: ".", **{style: letter for letter, style in legend}}
    unused = (letter for letter in _LETTERS if letter not in letters.values())
    texts, maps, used = [], [], set()
    for y, line in enumerate(screen.display):
        styles = _masked(line, [_style(screen.buffer[y][x]) for x in range(screen.columns)])
        for style in styles:
            if style not in letters:
                letters[style] = next(unused)
        used.update(styles)
        texts.append(timeless(line).rstrip())
        maps.append("".join(letters[style] for style in styles))
    text = "\n".join(texts).rstrip()
    key = "".join(sorted(f"{letters[style]} = {style}\n" for style in used))
    return text + _MAP + "\n".join(maps) + _LEGEND + key


def _masked(line, styles):
    """The styles of `timeless(line)`, as wide as before. A mask has its figure's last style."""
    width = len(styles)
    for pattern, mask in _MASKS:
        for found in reversed(list(re.finditer(pattern, line))):
            start, end = found.span()
            line = line[:start] + mask + line[end:]
            styles[start:end] = [styles[end - 1]] * len(mask)
    return (styles + styles[-1:] * width)[:width]


def _style(cell):
    """Only what shows: curses is free to draw a blank in any ink."""
    if cell.data == " " and not (cell.reverse or cell.underscore):
        return f"default on {_colour(cell.bg)}"
    effects = {"bold": cell.bold, "reverse": cell.reverse, "underline": cell.underscore}
    colours = f"{_colour(cell.fg)} on {_colour(cell.bg)}"
    return ", ".join([colours, *(name for name, on in effects.items() if on)])


def _colour(name):
    """Pyte names the first 16 colours and gives the rest in hex. The themes number those."""
    return FG_BG_256.index(name, 16) if name in FG_BG_256[16:] else name
