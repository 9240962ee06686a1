"""Every letter on the board can be read, and every mark stands out from a covered cell."""

from math import dist

import pytest
from pyte.graphics import FG_BG_256

from minesweeper_tui.ui.frame import CLUE_STYLES, NUMBER_STYLES, RISK_STYLES, Style, on
from minesweeper_tui.ui.themes import ink_of, palette

THEMES = ("dark", "light", "colour-blind")
OPEN, COVERED = (Style.OPEN, Style.OPEN + 1), (Style.COVERED, Style.COVERED + 1)
MARKS = (
    *(Style.SAFE, Style.PROVED_MINE, Style.GUESS, Style.SUPPOSED_MINE, Style.SUPPOSED_SAFE),
    *(Style.FLAG, Style.WON, Style.FATAL, Style.WRONG_FLAG, Style.MINE, Style.TOO_MANY),
    *(Style.SHARED, *CLUE_STYLES, *RISK_STYLES),
)
LETTERS = (
    *MARKS,
    *(on(number, ground) for number in NUMBER_STYLES for ground in OPEN),
    *(on(ink, Style.FLAGGED) for ink in (Style.FLAG_LETTER, Style.WON_LETTER, Style.POLE)),
    *(on(Style.POLE, ground) for ground in COVERED),
    *(on(Style.FRAME, ground) for ground in (*OPEN, *COVERED, Style.FLAGGED)),
)


def xyz(colour):
    """One of xterm's 256 colours in CIE XYZ, relative to white."""
    values = (byte / 255 for byte in bytes.fromhex(FG_BG_256[colour]))
    light = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in values]
    weights = (0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728)
    return [sum(w * v for w, v in zip(row, light, strict=True)) for row in weights]


def contrast(ink):
    """WCAG's ratio."""
    dark, light = sorted(xyz(colour)[1] + 0.05 for colour in (ink.fg, ink.bg))
    return light / dark


def lab(colour):
    x, y, z = (v ** (1 / 3) if v > 0.008856 else 7.787 * v + 16 / 116 for v in xyz(colour))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("theme", THEMES)
def test_letters_have_the_contrast_that_wcag_asks_of_symbols(theme):
    inks = [ink_of(style, palette(theme, 256)) for style in LETTERS]
    assert [(ink.fg, ink.bg) for ink in inks if contrast(ink) < 3] == []


@pytest.mark.parametrize("theme", THEMES)
def test_marks_and_flags_stand_out_from_covered_cells(theme):
    inks = palette(theme, 256)
    pairs = [(inks[mark].bg, inks[tone].bg) for mark in (*MARKS, Style.FLAGGED) for tone in COVERED]
    assert [(one, other) for one, other in pairs if dist(lab(one), lab(other)) < 20] == []
