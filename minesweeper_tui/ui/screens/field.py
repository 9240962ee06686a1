"""A screen on which one line of text is typed."""

from collections.abc import Sequence

from minesweeper_tui.engine.errors import printable
from minesweeper_tui.ui.chrome import KeyHint, draw_bar
from minesweeper_tui.ui.frame import Frame, Line, wrap
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.styles import Style


class FieldScreen(Screen):
    """A one-line text field. It takes every key, so that a letter is never a command."""

    title = prompt = ""
    width = 76
    verb = ""
    """What Enter does, for the line of keys."""

    def __init__(self, typed: str = "") -> None:
        self.typed = typed
        self.reply: Line = []
        """What came of the last Enter. It shows until the next key."""

    def submit(self, model: Model) -> None:
        """Act on what was typed."""
        raise NotImplementedError

    def refused(self, why: str) -> None:
        self.reply = [(printable(why), Style.BAD)]

    def key(self, model: Model, name: str) -> bool:
        self.reply = []
        if name == "esc":
            model.close()
        elif name == "enter":
            self.submit(model)
        elif name == "backspace":
            self.typed = self.typed[:-1]
        elif name == "ctrl-u":
            self.typed = ""
        elif len(name) == 1 or name == "space":
            self.append(" " if name == "space" else name)
        return True

    def append(self, text: str) -> None:
        self.typed += text

    def field(self, width: int) -> Line:
        """The prompt, as much of the end of the text as fits, and the cursor."""
        end = printable(self.typed[-width:].replace("\n", " ").replace("\r", " "))
        return [("> ", Style.KEY), (end[3 - width :], Style.TEXT), (" ", Style.CURSOR)]

    def lines(self, model: Model, width: int) -> list[Line]:
        return [
            *wrap([(self.prompt, Style.STRONG)], width),
            self.field(width),
            *wrap(self.reply, width),
        ]

    def view(self, model: Model, frame: Frame) -> None:
        """Draw the title, and the lines in a centred column."""
        width = min(frame.width - 2, self.width)
        draw_bar(frame, [self.title])
        frame.write_lines((frame.width - width) // 2, 2, self.lines(model, width))

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        return ("ctrl-u", "clear"), ("enter", self.verb), ("esc", "back")
