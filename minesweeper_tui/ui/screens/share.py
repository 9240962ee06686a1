"""This board's share code, and the way in for a friend's."""

from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.sharing import TOO_LONG, code_of
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.frame import Frame, Line, wrap
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.field import FIELD_WIDTH, FieldScreen
from minesweeper_tui.ui.styles import Style


class ShareScreen(FieldScreen):
    """The screen that shows this board's code, and plays a code that is typed or pasted."""

    title, verb = "Share code", "play"

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.code = code_of(model.session)

    def wants_mouse(self) -> bool:
        return False

    def paste(self, model: Model, text: str) -> None:
        self.typed, self.reply = text, []

    def submit(self, model: Model) -> None:
        try:
            contents = catalogue.read(self.typed.encode(errors="replace"))
            layout = contents.need_layout()
            model.begin(Session(model.new_session(model.session.options.level).options.on(layout)))
        except InputError as error:
            self.refused(f"That is no board: {error}.")
        else:
            model.opening_note = " ".join(f"Note: {printable(note)}." for note in contents.notes)

    def view(self, model: Model, frame: Frame) -> None:
        width = min(frame.width - 2, max(FIELD_WIDTH, len(self.code)))
        lines: list[Line] = [
            *wrap([("To play a friend's board, paste its code:", Style.STRONG)], width),
            self.field(width),
            *wrap(self.reply, width),
            *wrap([("This board's code, to select and copy:", Style.STRONG)], width),
        ]
        fits = len(self.code) <= width * (frame.height - len(lines) - 3)
        code = (self.code or "It has one after the first reveal.") if fits else TOO_LONG
        self.draw(model, frame, lines + wrap([(code, Style.TEXT)], width), width)
