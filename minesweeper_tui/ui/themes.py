"""How each style looks with 256 colours, with 8, and with none."""

from typing import NamedTuple

from minesweeper_tui.ui.styles import NUMBER_STYLES, RISK_STYLES, STYLES, Style

Colour = int | str | None
"""An xterm colour from 16 up, a name such as `red` or `bright yellow`, or the terminal's own."""


class Ink(NamedTuple):
    fg: Colour = None
    bg: Colour = None
    bold: bool = False
    reverse: bool = False
    underline: bool = False


Palette = dict[int, Ink]

_BOLD, _REVERSE = Ink(bold=True), Ink(reverse=True)

_NO_COLOUR: Palette = {
    **dict.fromkeys(STYLES, Ink()),
    **dict.fromkeys((Style.STRONG, Style.KEY, Style.GOOD, Style.BAD, *NUMBER_STYLES), _BOLD),
    **dict.fromkeys((Style.BAR, Style.BAR_TITLE, Style.SELECTED, Style.CURSOR), _REVERSE),
    Style.FLAG: Ink(bold=True, underline=True),
    Style.MINE: _BOLD,
    Style.FATAL: Ink(bold=True, reverse=True),
    Style.WRONG_FLAG: Ink(bold=True, underline=True),
    **dict.fromkeys((Style.CLUE, Style.PROVED_SAFE, Style.PROVED_MINE, Style.GUESS), _BOLD),
}

_HUES = ("blue", "green", "red", "magenta", "cyan", "cyan", "magenta", None)
# Nothing is yellow or white on the terminal's own background, which may be light.
_EIGHT_COLOURS: Palette = {
    **_NO_COLOUR,
    **{style: Ink(hue, bold=True) for style, hue in zip(NUMBER_STYLES, _HUES, strict=True)},
    Style.KEY: Ink("cyan", bold=True),
    Style.GOOD: Ink("green", bold=True),
    Style.BAD: Ink("red", bold=True),
    Style.CURSOR: Ink("black", "yellow"),
    Style.FLAG: Ink("white", "red", bold=True),
    Style.MINE: Ink("red", bold=True),
    Style.FATAL: Ink("white", "red", bold=True),
    Style.WRONG_FLAG: Ink("white", "magenta", bold=True),
    Style.CLUE: Ink("white", "blue", bold=True),
    Style.PROVED_SAFE: Ink("black", "green"),
    Style.PROVED_MINE: Ink("white", "red"),
    Style.GUESS: Ink("black", "cyan"),
    **dict.fromkeys(RISK_STYLES[:2], Ink("green")),
    **dict.fromkeys(RISK_STYLES[3:], Ink("red")),
}


class _Tiles(NamedTuple):
    """A board brings its own background, so that it reads the same in any terminal."""

    covered: Ink
    blank: Ink
    numbers: tuple[int, ...]
    flag: int
    mine: int
    bar: Ink
    safe: Ink
    risks: tuple[Ink, ...]


_DARK = _Tiles(
    covered=Ink(245, 238),
    blank=Ink(239, 234),
    numbers=(75, 114, 210, 177, 215, 80, 231, 250),
    flag=209,
    mine=231,
    bar=Ink(253, 24),
    safe=Ink(16, 77),
    risks=(Ink(194, 22), Ink(250, 238), Ink(230, 94), Ink(230, 130), Ink(224, 88)),
)


_LIGHT = _Tiles(
    covered=Ink(243, 251),
    blank=Ink(250, 231),
    numbers=(21, 28, 160, 54, 94, 30, 16, 240),
    flag=160,
    mine=16,
    bar=Ink(231, 25),
    safe=Ink(16, 77),
    risks=(Ink(22, 157), Ink(238, 251), Ink(58, 229), Ink(52, 222), Ink(52, 217)),
)
# Blue against orange, and steps of brightness, in place of green against red.
_COLOUR_BLIND = _DARK._replace(
    numbers=(75, 228, 208, 231, 175, 43, 147, 250),
    flag=220,
    safe=Ink(16, 39),
    risks=(Ink(195, 24), Ink(250, 238), Ink(16, 229), Ink(16, 221), Ink(16, 208)),
)
_TILES = {"dark": _DARK, "light": _LIGHT, "colour-blind": _COLOUR_BLIND}
THEMES = (*_TILES, "monochrome")


def _many_colours(tiles: _Tiles) -> Palette:
    numbers = (Ink(colour, tiles.blank.bg) for colour in tiles.numbers)
    return {
        **_NO_COLOUR,
        **dict(zip(NUMBER_STYLES, numbers, strict=True)),
        # Text outside the board is in middle tones, which read on black and on white.
        Style.QUIET: Ink(244),
        Style.KEY: Ink(32, bold=True),
        Style.GOOD: Ink(34, bold=True),
        Style.BAD: Ink(196, bold=True),
        Style.BAR: tiles.bar,
        Style.BAR_TITLE: tiles.bar._replace(bold=True),
        Style.SELECTED: Ink("black", "bright yellow"),
        Style.CURSOR: Ink("black", "bright yellow"),
        Style.COVERED: tiles.covered,
        Style.BLANK: tiles.blank,
        Style.FLAG: Ink(tiles.flag, tiles.covered.bg, bold=True),
        Style.MINE: Ink(tiles.mine, tiles.covered.bg, bold=True),
        Style.FATAL: Ink(231, 160, bold=True),
        Style.WRONG_FLAG: Ink(231, 127, bold=True),
        Style.CLUE: Ink(231, 26, bold=True),
        Style.PROVED_SAFE: tiles.safe,
        Style.PROVED_MINE: Ink(231, 124),
        Style.GUESS: Ink(16, 117),
        **dict(zip(RISK_STYLES, tiles.risks, strict=True)),
    }


def palette(theme: str, colours: int) -> Palette:
    """The inks for a terminal that can show this many colours."""
    if colours < 8 or theme not in _TILES:
        return _NO_COLOUR
    if colours >= 256:
        return _many_colours(_TILES[theme])
    if _TILES[theme] is _COLOUR_BLIND:
        return {style: _without_green(ink) for style, ink in _EIGHT_COLOURS.items()}
    return _EIGHT_COLOURS


def _without_green(ink: Ink) -> Ink:
    fg, bg = ("cyan" if colour == "green" else colour for colour in (ink.fg, ink.bg))
    return ink._replace(fg=fg, bg=bg)
