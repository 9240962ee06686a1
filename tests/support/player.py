"""The pure interface, played without a terminal."""

from minesweeper_tui.engine import Layout
from minesweeper_tui.play.deals import unwatched
from minesweeper_tui.play.options import LEVELS, Options
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Click, Done, Key, Resize, Tick


class Player:
    def __init__(self, board=None, *, size=(80, 24), level="beginner", **options):
        options = Options(LEVELS.get(level, level), **options)
        self.model = program.start(options.on(Layout.from_text(board)) if board else options)
        self.send(Tick(0), Resize(*size))

    def send(self, *events):
        for event in events:
            program.update(self.model, event)
            while task := self.model.task:
                program.update(self.model, Done(task.work(unwatched)))
        return self

    def press(self, *keys):
        return self.send(*map(Key, keys))

    def at(self, x, y):
        """Walk to a cell."""
        return self.press("home", "pgup", *["right"] * (x - 1), *["down"] * (y - 1))

    def click(self, x, y, button="left"):
        spot = self.model.screen.pane.viewport.spot(self.game.grid.cell(x, y))
        return self.send(Click(button, *spot))

    def choose(self, label):
        """Click the row of a list that holds this text."""
        row, line = next((y, line) for y, line in enumerate(self.frame.text) if label in line and y)
        return self.send(Click("left", line.index(label), row))

    def wait(self, seconds):
        return self.send(Tick(self.model.now + seconds))

    @property
    def game(self):
        return self.model.session.game

    @property
    def cursor(self):
        return self.game.grid.xy(self.model.session.cursor)

    @property
    def frame(self):
        return program.view(self.model)

    @property
    def text(self):
        return str(self.frame)

    @property
    def prose(self):
        """The screen with its line breaks and padding taken out."""
        return " ".join(self.text.split())
