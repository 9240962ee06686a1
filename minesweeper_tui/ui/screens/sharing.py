"""Passing a board to a friend, and playing one of theirs."""

from contextlib import suppress

from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.sharing import code_of, share_line, win_line
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.chrome import draw_bar
from minesweeper_tui.ui.frame import Frame, Style, wrap
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.screens.widgets import TOP, FieldScreen


class CopyScreen(Screen):
    """The screen that copies a position, and shows it for terminals that cannot copy."""

    wants_mouse = False
    title, what, otherwise = "Copy", "The position", "save a file"
    wraps = False
    """Whether the text means the same when its lines are broken."""

    def __init__(self, model: Model, text: str) -> None:
        self.text = model.clipboard = text

    def view(self, model: Model, frame: Frame) -> None:
        draw_bar(frame, [self.title])
        lines = self.text[: frame.width * frame.height].splitlines()
        rows = [row for line in lines for row in wrap([(line, Style.TEXT)], frame.width)]
        fits = len(rows) <= frame.height - 6 and (self.wraps or len(rows) == len(lines))
        other = "select it below" if fits else self.otherwise
        said = f"{self.what} was sent to your clipboard. If it is not there, {other}."
        frame.write_lines(0, TOP, [*wrap([(said, Style.QUIET)], frame.width), [], *rows * fits])


class ShareScreen(CopyScreen):
    """The screen that copies the command for a board."""

    title, what, wraps = "Share", "A command for this board", True
    otherwise = "run: minesweeper export GAME --format tatham"


def share(model: Model, session: Session) -> None:
    """Copy the command that plays a game's board, with the time if you won it."""
    if not (code := code_of(session)):
        raise InputError("there is no board to share before the first reveal")
    text = f"minesweeper --board {code}"
    if session.mine and session.game.outcome is Outcome.WON:
        with suppress(InputError):  # the code is of use even without the store
            streak = model.store.history.statistics(model.today).daily_streak
            text = win_line(session, streak).replace(" minesweeper --", "\nminesweeper --")
            text += "" if code in text else f"\n{share_line(session)}"
    model.open(ShareScreen(model, text))


class CodeScreen(FieldScreen):
    """The screen that plays a share code that is typed or pasted."""

    title, verb = "A friend's board", "play"
    prompt = "Paste its share code:"

    def paste(self, model: Model, text: str) -> None:
        self.typed, self.reply = text, []

    def submit(self, model: Model) -> None:
        try:
            contents = catalogue.read(self.typed.rpartition("--board ")[2].encode(errors="replace"))
            layout = contents.need_layout()
            model.begin(Session(model.new_session(model.session.options.level).options.on(layout)))
        except InputError as error:
            command = "That is a command. Quit the game, and type it in your terminal."
            self.refused(command if " --" in self.typed else f"That is no board: {error}.")
        else:
            model.opening_note = " ".join(f"Note: {printable(note)}." for note in contents.notes)
