"""This board's share code, and the way in for a friend's."""

from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.sharing import TOO_LONG, code_of
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.chrome import draw_bar, draw_keys
from minesweeper_tui.ui.frame import Frame, Line, wrap
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.styles import Style


class ShareScreen(Screen):
    def __init__(self, model: Model) -> None:
        self.code = code_of(model.session)
        self.typed = ""
        self.error = ""

    def wants_mouse(self) -> bool:
        return False

    def key(self, model: Model, name: str) -> bool:
        self.error = ""
        if name == "esc":
            model.close()
        elif name == "enter":
            self._play(model)
        elif name in ("backspace", "ctrl-u"):
            self.typed = self.typed[:-1] if name == "backspace" else ""
        elif len(name) == 1 or name == "space":
            self.typed += name if len(name) == 1 else " "
        return True

    def paste(self, model: Model, text: str) -> None:
        self.typed, self.error = text, ""

    def _play(self, model: Model) -> None:
        try:
            contents = catalogue.read(self.typed.encode(errors="replace"))
            layout = contents.need_layout()
            model.begin(Session(model.new_session(model.session.options.level).options.on(layout)))
        except InputError as error:
            self.error = f"That is no board: {error}."
        else:
            model.opening_note = " ".join(f"Note: {printable(note)}." for note in contents.notes)

    def view(self, model: Model, frame: Frame) -> None:
        draw_bar(frame, ["Share code"])
        width = min(frame.width - 2, max(76, min(len(self.code), frame.width - 2)))
        typed = printable(self.typed[-width:].replace("\n", " ").replace("\r", " "))
        lines: list[Line] = [
            *wrap([("To play a friend's board, paste its code:", Style.STRONG)], width),
            [("> ", Style.KEY), (typed[-(width - 3) :], Style.TEXT), (" ", Style.CURSOR)],
            *wrap([(self.error, Style.BAD)], width),
            *wrap([("This board's code, to select and copy:", Style.STRONG)], width),
        ]
        fits = len(self.code) <= width * (frame.height - len(lines) - 3)
        code = (self.code or "It has one after the first reveal.") if fits else TOO_LONG
        for row, line in enumerate(lines + wrap([(code, Style.TEXT)], width), 2):
            frame.write((frame.width - width) // 2, row, line)
        draw_keys(frame, model.keymap, [("ctrl-u", "clear"), ("enter", "play"), ("esc", "back")])
