"""This board's share code, and the way in for a friend's."""

from contextlib import suppress

from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.sharing import TOO_LONG, code_of, win_line
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.frame import Line, wrap
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.field import FieldScreen
from minesweeper_tui.ui.styles import Style


class ShareScreen(FieldScreen):
    """The screen that shows this board's code, and plays a code that is typed or pasted."""

    title, verb = "Share code", "play"
    prompt = "To play a friend's board, paste its code:"
    wants_mouse = False

    def __init__(self, model: Model) -> None:
        super().__init__()
        session = model.session
        self.code, self.win = code_of(session), ""
        if session.result and session.result.outcome is Outcome.WON:
            with suppress(InputError):  # the code is of use even without the store
                self.win = win_line(
                    session, model.store.history.statistics(model.today).daily_streak
                )
        self.width = max(self.width, len(self.code), len(self.win))

    def paste(self, model: Model, text: str) -> None:
        self.typed, self.reply = text, []

    def submit(self, model: Model) -> None:
        if "minesweeper --" in self.typed and "--board " not in self.typed:
            self.refused("That is a command. Quit the game, and type it in your terminal.")
            return
        try:
            code = self.typed.rpartition("--board ")[2]  # a friend's whole line will do
            contents = catalogue.read(code.encode(errors="replace"))
            layout = contents.need_layout()
            model.begin(Session(model.new_session(model.session.options.level).options.on(layout)))
        except InputError as error:
            self.refused(f"That is no board: {error}.")
        else:
            model.opening_note = " ".join(f"Note: {printable(note)}." for note in contents.notes)

    def lines(self, model: Model, width: int) -> list[Line]:
        lines = super().lines(model, width)
        if self.win and len(self.win) <= 3 * width:
            lines += wrap([("Your win, to select and copy:", Style.STRONG)], width)
            told, lead, command = self.win.partition(" Try it: ")
            lines += wrap([(told + lead.rstrip(), Style.TEXT)], width)
            lines += [*wrap([(command, Style.TEXT)], width), []]
        lines += wrap([("This board's code, to select and copy:", Style.STRONG)], width)
        fits = len(self.code) <= width * (model.height - len(lines) - 3)
        code = (self.code or "It has one after the first reveal.") if fits else TOO_LONG
        return lines + wrap([(code, Style.TEXT)], width)
