"""A stand-in for the `curses` module of windows-curses 2.4.2.

It has only names that the wheel has, with the wheel's numbers. The Wine tests check that.
"""

from types import SimpleNamespace

CONSTANTS = {
    "A_BOLD": 1 << 23,
    "A_REVERSE": 1 << 21,
    "A_UNDERLINE": 1 << 20,
    "COLOR_BLACK": 0,
    "COLOR_BLUE": 1,
    "COLOR_GREEN": 2,
    "COLOR_CYAN": 3,
    "COLOR_RED": 4,
    "COLOR_MAGENTA": 5,
    "COLOR_YELLOW": 6,
    "COLOR_WHITE": 7,
    **{
        f"BUTTON{button}_{how}": 1 << (5 * (button - 1) + bit)
        for button in range(1, 6)
        for bit, how in enumerate(("RELEASED", "PRESSED", "CLICKED", "DOUBLE_CLICKED"))
    },
    "BUTTON_CTRL": 1 << 27,
    "BUTTON_ALT": 1 << 28,
    "ALL_MOUSE_EVENTS": (1 << 29) - 1,
    "REPORT_MOUSE_POSITION": 1 << 29,
    "KEY_DOWN": 258,
    "KEY_UP": 259,
    "KEY_LEFT": 260,
    "KEY_RIGHT": 261,
    "KEY_HOME": 262,
    "KEY_BACKSPACE": 263,
    "KEY_F2": 266,
    "KEY_DC": 330,
    "KEY_IC": 331,
    "KEY_SF": 336,
    "KEY_SR": 337,
    "KEY_NPAGE": 338,
    "KEY_PPAGE": 339,
    "KEY_ENTER": 343,
    "KEY_BTAB": 351,
    "KEY_END": 358,
    "KEY_SLEFT": 391,
    "KEY_SRIGHT": 400,
    "KEY_MOUSE": 539,
    "KEY_RESIZE": 546,
}
_PAIR_SHIFT = 24


class Error(Exception):
    pass


def _nothing(*_):
    pass


class Window:
    encoding = "cp437"
    keypad = leaveok = refresh = timeout = _nothing

    def __init__(self):
        self.size = (24, 80)
        self.cursor = (0, 0)
        self.input = []
        """Characters as text, and other keys as numbers."""
        self.cells = {}
        """The character and attributes at each (row, column)."""

    def getmaxyx(self):
        return self.size

    def get_wch(self):
        if not self.input:
            raise Error("no input")
        return self.input.pop(0)

    def clear(self):
        self.cells.clear()

    def move(self, row, column):
        self.cursor = row, column

    def addstr(self, text, attributes):
        row, column = self.cursor
        self.cursor = row, column + len(text)
        self.cells |= {(row, column + at): (c, attributes) for at, c in enumerate(text)}


class Curses:
    error = Error
    cbreak = curs_set = endwin = mouseinterval = noecho = _nothing
    start_color = use_default_colors = _nothing

    def __init__(self):
        vars(self).update(CONSTANTS, COLORS=768, COLOR_PAIRS=256)
        self.state = SimpleNamespace(window=Window(), pairs={0: (7, 0)}, mouse=[], mask=0)

    def initscr(self):
        return self.state.window

    def has_colors(self):
        return True

    def init_pair(self, pair, fg, bg):
        self.state.pairs[pair] = (7 if fg < 0 else fg, max(bg, 0))

    def color_pair(self, pair):
        return pair << _PAIR_SHIFT

    def mousemask(self, mask):
        self.state.mask = mask

    def getmouse(self):
        column, row, buttons = self.state.mouse.pop(0)
        return 0, column, row, 0, buttons & self.state.mask


class Kernel32:
    """The calls that the console makes to Windows itself."""

    def __init__(self):
        self.waits = []
        self.ticks_awake = 0

    def GetStdHandle(self, stream):
        return -stream

    def GetConsoleMode(self, handle, mode):
        return True

    def WaitForSingleObject(self, handle, milliseconds):
        self.waits.append(milliseconds)

    def QueryUnbiasedInterruptTime(self, ticks):
        ticks.contents.value = self.ticks_awake


def shown(curses, row, column):
    """A cell's character, foreground and background. Bold sets bit 3 of any foreground."""
    character, attributes = curses.state.window.cells[row, column]
    fg, bg = curses.state.pairs[attributes >> _PAIR_SHIFT]
    return character, fg | 8 if attributes & curses.A_BOLD else fg, bg
