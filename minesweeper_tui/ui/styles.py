"""What each piece of text is for. Themes decide how that looks.

A style is a plain integer, so that two can be packed into one: see `on` and `edge`.
"""


class Style:
    """The styles with a name. Where tiles have two tones, the second is the next number."""

    TEXT, QUIET, STRONG, KEY, GOOD, BAD, BAR, BAR_TITLE, SELECTED, LABEL, FILL, TRACK = range(12)
    # The grounds of tiles.
    OPEN, COVERED = 12, 14
    FLAG, WON = 16, 17
    CURSOR, FATAL, WRONG_FLAG, FLOURISH, SHARED, SAFE, PROVED_MINE, GUESS = range(18, 26)
    MINE, BOMB, TOO_MANY, PRESSED = range(26, 30)
    # Grounds for what is only supposed, which must not look like what is proved.
    SUPPOSED_MINE, SUPPOSED_SAFE = range(31, 33)
    # Inks that go on a ground.
    BOX, FLAG_LETTER, WON_LETTER, POLE, FRAME, FADED = range(33, 39)


NUMBER_STYLES = range(40, 48)
CLUE_STYLES = range(48, 54)
"""The colours that the clues of an argument take in turn, on the board and in the text."""
RISK_STYLES = range(54, 60)
"""The shades of the odds, from the safest up."""
STYLES = range(RISK_STYLES.stop)

EDGE = 1 << 16


def on(ink: int, ground: int) -> int:
    """The style of one style's letters on another's background."""
    return ink if ink == ground else ink | ground << 8


def edge(block: int, rest: int) -> int:
    """The style of a half block where two tiles meet: one's background on the other's."""
    return EDGE | block | rest << 8
