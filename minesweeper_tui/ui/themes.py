"""How each style looks with 256 colours, with 8, and with none."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper_tui.ui.frame import CLUE_STYLES, EDGE, NUMBER_STYLES, RISK_STYLES, STYLES, Style

THEMES = ("dark", "light", "colour-blind", "monochrome")

Colour = int | str | None
"""An xterm colour from 16 up, a name such as `red` or `bright yellow`, or the terminal's own."""


class Ink(NamedTuple):
    """Colours and effects, as a terminal knows them."""

    fg: Colour = None
    bg: Colour = None
    bold: bool = False
    reverse: bool = False
    underline: bool = False


Palette = dict[int, Ink]


def palette(theme: str, colours: int) -> Palette:
    """The inks for a terminal that can show this many colours."""
    inks = _no_colour()
    if colours < 8 or theme == "monochrome":
        return inks
    if colours < 256:
        return inks | _eight_colours(green="cyan" if theme == "colour-blind" else "green")
    inks |= _dark()
    if theme == "light":
        inks |= _light()
    return inks | _colour_blind() if theme == "colour-blind" else inks


def ink_of(style: int, inks: Palette) -> Ink:
    """The ink of any style, also of those that `on` and `edge` make."""
    first, second = inks[style & 255], inks[style >> 8 & 255]
    if style & EDGE:
        # Only by reversing can a block have the terminal's own background as its colour.
        return Ink(second.bg, reverse=True) if first.bg is None else Ink(first.bg, second.bg)
    return first._replace(bg=second.bg) if style >> 8 else first


def _no_colour() -> Palette:
    """Bold, reverse and underline alone. Every other palette is laid over this one."""
    bold = Style.STRONG, Style.KEY, Style.GOOD, Style.BAD, Style.FILL, Style.SHARED, *NUMBER_STYLES
    flags = Style.FLAG, Style.WON, Style.FLAG_LETTER, Style.WON_LETTER
    reverse = Style.BAR, Style.BAR_TITLE, Style.SELECTED, Style.CURSOR, Style.LABEL, Style.FLOURISH
    marked = Style.SAFE, Style.PROVED_MINE, Style.GUESS, Style.WRONG_FLAG, *CLUE_STYLES
    return {
        **dict.fromkeys(STYLES, Ink()),
        **dict.fromkeys((*bold, *flags, Style.FRAME), Ink(bold=True)),
        **dict.fromkeys((*reverse, Style.MINE), Ink(reverse=True)),
        **dict.fromkeys((*marked, Style.TOO_MANY), Ink(bold=True, underline=True)),
        # Otherwise a 2 beside a risk of .5 would read as 2.5.
        **dict.fromkeys(RISK_STYLES, Ink(underline=True)),
        Style.FATAL: Ink(bold=True, reverse=True),
        Style.PRESSED: Ink(underline=True),
    }


def _eight_colours(green: str) -> Palette:
    """The basic colours. None is yellow or white on the terminal's ground, which may be light."""
    numbers = "blue", green, "red", "magenta", "cyan", "cyan", "magenta", None
    clues = [Ink("white", "blue", True), Ink("white", "magenta", True), Ink("black", "cyan")]
    risks = green, green, None, None, "red", "red"
    return {
        **_paired(NUMBER_STYLES, (Ink(colour, bold=True) for colour in numbers)),
        **_paired(CLUE_STYLES, clues * 2),
        **_paired(RISK_STYLES, (Ink(colour, underline=True) for colour in risks)),
        Style.FLAG: Ink("red", bold=True),
        Style.WON: Ink(green, bold=True),
        Style.FLAG_LETTER: Ink("red", bold=True),
        Style.WON_LETTER: Ink(green, bold=True),
        Style.FRAME: Ink("magenta", bold=True),
        Style.TOO_MANY: Ink("white", "red", bold=True),
        Style.KEY: Ink("cyan", bold=True),
        Style.GOOD: Ink(green, bold=True),
        Style.BAD: Ink("red", bold=True),
        Style.FILL: Ink(green),
        Style.BOX: Ink("cyan"),
        Style.CURSOR: Ink("black", "yellow"),
        Style.FATAL: Ink("white", "red", bold=True),
        Style.WRONG_FLAG: Ink("white", "magenta", bold=True),
        Style.FLOURISH: Ink("black", green),
        Style.SHARED: Ink("black", "white"),
        Style.SAFE: Ink("black", green),
        Style.PROVED_MINE: Ink("white", "red"),
        Style.GUESS: Ink("black", "cyan"),
        Style.SUPPOSED_MINE: Ink("magenta", bold=True),
        Style.SUPPOSED_SAFE: Ink("cyan", bold=True),
    }


def _dark() -> Palette:
    """The default theme. The board has its own ground; other text reads on black and on white."""
    clues = (16, 117), (16, 213), (16, 215), (16, 121), (16, 183), (16, 187)
    risks = (16, 151), (16, 187), (16, 223), (16, 215), (16, 208), (231, 166)
    return {
        **_paired(
            NUMBER_STYLES, (Ink(fg, None, True) for fg in (75, 114, 210, 177, 215, 80, 231, 250))
        ),
        **_paired(CLUE_STYLES, (Ink(fg, bg, True) for fg, bg in clues)),
        **_paired(RISK_STYLES, (Ink(fg, bg) for fg, bg in risks)),
        **_tones(Style.OPEN, 240, 234, 235),
        # A flag is grey, so that only the work that is left is blue.
        **_tones(Style.COVERED, 110, 67, 68),
        Style.FLAGGED: Ink(None, 238),
        Style.FLAG: Ink(231, 167, bold=True),
        Style.FLAG_LETTER: Ink(203, bold=True),
        Style.WON_LETTER: Ink(120, bold=True),
        Style.POLE: Ink(231),
        Style.FRAME: Ink(227, bold=True),
        Style.FADED: Ink(241),
        Style.TOO_MANY: Ink(231, 160, bold=True),
        Style.BOMB: Ink(231, 16, bold=True),
        Style.WON: Ink(231, 28, bold=True),
        Style.QUIET: Ink(244),
        Style.KEY: Ink(32, bold=True),
        Style.GOOD: Ink(35, bold=True),
        Style.BAD: Ink(203, bold=True),
        Style.BAR: Ink(252, 237),
        Style.BAR_TITLE: Ink(231, 237, bold=True),
        Style.SELECTED: Ink("black", "bright yellow"),
        Style.LABEL: Ink(bold=True),
        Style.FILL: Ink(35),
        Style.TRACK: Ink(239),
        # By name, since that takes half the bytes at every step of the cursor.
        Style.CURSOR: Ink("black", "bright yellow"),
        Style.FATAL: Ink(231, 196, bold=True),
        Style.WRONG_FLAG: Ink(231, 127, bold=True),
        Style.FLOURISH: Ink(16, 156),
        Style.SHARED: Ink(16, 253, bold=True),
        Style.SAFE: Ink(16, 77, bold=True),
        Style.PROVED_MINE: Ink(231, 124, bold=True),
        Style.GUESS: Ink(16, 159, bold=True),
        Style.SUPPOSED_MINE: Ink(231, 96, bold=True),
        Style.SUPPOSED_SAFE: Ink(16, 151, bold=True),
        Style.PRESSED: Ink(250, 60),
        Style.MINE: Ink(16, 174, bold=True),
        Style.BOX: Ink(75),
    }


def _light() -> Palette:
    """What the light theme changes in the dark one."""
    risks = (22, 157), (22, 193), (58, 229), (52, 223), (52, 216), (52, 210)
    return {
        **_paired(
            NUMBER_STYLES, (Ink(fg, None, True) for fg in (26, 28, 160, 54, 94, 23, 16, 240))
        ),
        **_paired(RISK_STYLES, (Ink(fg, bg) for fg, bg in risks)),
        **_paired(CLUE_STYLES, (Ink(231, bg, True) for bg in (30, 90, 130, 61, 94, 64))),
        **_tones(Style.OPEN, 248, 255, 254),
        **_tones(Style.COVERED, 153, 110, 111),
        Style.FLAGGED: Ink(None, 251),
        Style.QUIET: Ink(242),
        Style.KEY: Ink(26, bold=True),
        Style.GOOD: Ink(28, bold=True),
        Style.BAD: Ink(160, bold=True),
        Style.BAR: Ink(238, 253),
        Style.BAR_TITLE: Ink(16, 253, bold=True),
        Style.TRACK: Ink(251),
        Style.SHARED: Ink(231, 241, bold=True),
        Style.GUESS: Ink(231, 25, bold=True),
        Style.SUPPOSED_SAFE: Ink(231, 65, bold=True),
        Style.PRESSED: Ink(240, 153),
        Style.FLAG_LETTER: Ink(124, bold=True),
        Style.WON_LETTER: Ink(22, bold=True),
        Style.POLE: Ink(239),
        Style.FRAME: Ink(124, bold=True),
        Style.FADED: Ink(248),
        Style.BOX: Ink(67),
    }


def _colour_blind() -> Palette:
    """The changes to the dark theme: blue, orange and brightness in place of green and red."""
    risks = (16, 195), (16, 152), (16, 253), (16, 223), (16, 216), (231, 166)
    return {
        **_paired(
            NUMBER_STYLES, (Ink(fg, None, True) for fg in (75, 228, 208, 231, 175, 43, 147, 250))
        ),
        **_paired(RISK_STYLES, (Ink(fg, bg) for fg, bg in risks)),
        Style.FLAG: Ink(16, 214, bold=True),
        Style.FLAG_LETTER: Ink(215, bold=True),
        Style.WON: Ink(231, 20, bold=True),
        Style.WON_LETTER: Ink(117, bold=True),
        Style.GOOD: Ink(39, bold=True),
        Style.BAD: Ink(208, bold=True),
        Style.FILL: Ink(39),
        Style.SAFE: Ink(231, 19, bold=True),
    }


def _paired(styles: range, inks: Iterable[Ink]) -> Palette:
    return dict(zip(styles, inks, strict=True))


def _tones(style: int, fg: Colour, *grounds: Colour) -> Palette:
    """The inks of a tile that alternates between grounds, as on a chessboard."""
    return {style + tone: Ink(fg, bg) for tone, bg in enumerate(grounds)}
