"""The interface, played without a terminal."""

from contextlib import ExitStack, closing
from tempfile import TemporaryDirectory

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import LEVELS, Options
from minesweeper_tui.engine import Layout
from minesweeper_tui.play.session import Session
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui import program
from minesweeper_tui.ui.events import Click, Done, Key, Release, Resize, Tick
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.playing.pause import StartScreen
from minesweeper_tui.ui.settings import Settings
from tests.support.snapshots import cells_of

scratch = ExitStack()
"""The stores of players who were given none. They are closed after each test."""


def scratch_store():
    return scratch.enter_context(closing(Store(scratch.enter_context(TemporaryDirectory()))))


class Player:
    def __init__(
        self, board=None, *, size=(80, 24), level="beginner", store=None, settings=None, **options
    ):
        options = Options(LEVELS.get(level, level), **options)
        session = Session(options.on(Layout.from_text(board)) if board else options)
        settings = Settings(deal=options.deal, win=options.win)._replace(**settings or {})
        self.store = store or scratch_store()
        self.model = Model(session, settings, options.seed, self.store)
        program.start(self.model)
        self.send(Tick(0), Resize(*size))
        if isinstance(self.model.screen, StartScreen):
            self.press("space")

    def send(self, *events):
        for event in events:
            program.update(self.model, event)
            while task := self.model.task:
                program.update(self.model, Done(task.work(unwatched)))
            self.store.flush()
        return self

    def press(self, *keys):
        return self.send(*map(Key, keys))

    def at(self, x, y):
        """Walk to a cell."""
        return self.press("home", "pgup", *["right"] * (x - 1), *["down"] * (y - 1))

    def click(self, x, y, button="left"):
        spot = self.model.screen.pane.viewport.spot(self.game.grid.cell(x, y))
        return self.send(Click(button, *spot), Release(button, *spot))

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

    @property
    def geometry(self):
        return self.model.screen.pane.geometry

    @property
    def board(self):
        """The board's own characters, row by row, without its labels or the panel."""
        at = self.geometry
        rows = self.frame.text[at.top : at.top + at.depth]
        return [row[at.left : at.left + at.span] for row in rows]

    @property
    def cells(self):
        """What the tiles show, with one space between them."""
        return cells_of("\n".join(self.board))

    @property
    def panel(self):
        """The text beside or below the board, with its line breaks taken out."""
        box = self.geometry.text
        rows = self.frame.text[box.top : box.top + box.height]
        return " ".join(" ".join(row[box.left :] for row in rows).split())

    def on_terminal(self, colours, unicode=True):
        self.model.colours, self.model.unicode = colours, unicode
        return self.send(Resize(self.model.width, self.model.height))

    def clear(self):
        """Reveal every safe cell, by looking at the mines."""
        layout = self.game.layout
        for cell in layout.grid.cells():
            if not layout.mask[cell] and self.game.position.glyphs[cell] == ord("#"):
                self.click(*layout.grid.xy(cell))
        return self

    def blunder(self):
        return self.click(*self.game.grid.xy(self.game.layout.mine_cells()[0]))
