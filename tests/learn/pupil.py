"""A player who takes the course, by the keys or by the mouse."""

from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import COVERED
from minesweeper_tui.ui.events import Click, Tick
from minesweeper_tui.ui.screens.learn.drill import DrillScreen
from tests.support.player import Player


class Pupil(Player):
    mouse = False

    @property
    def screen(self):
        return self.model.screen

    @property
    def drilling(self):
        return isinstance(self.screen, DrillScreen)

    def learn(self):
        return self.press("m").choose("Learn")

    def drill(self, pattern):
        """From the list of patterns."""
        while self.screen.items(self.model)[self.screen.selected].label.split()[0] != pattern:
            self.press("down")
        return self.press("t")

    def on_day(self, day):
        return self.send(Tick(self.model.now, day))

    def play(self, cell, *, flag=False):
        if self.mouse:
            spot = self.screen.pane.viewport.spot(cell)
            return self.send(Click("right" if flag else "left", *spot))
        return self.at(*self.screen.position.grid.xy(cell)).press("f" if flag else "space")

    def onwards(self):
        return self.send(Click("left", 70, 10)) if self.mouse else self.press("space")

    def covered(self):
        position = self.screen.game.position
        return [cell for cell in position.grid.cells() if position.glyphs[cell] == COVERED]

    def read(self):
        while "read on" in self.panel.replace("\xa0", " "):
            self.onwards()
        return self

    def solve(self):
        screen = self.read().screen
        exercise = screen.exercise
        while screen.right is None:
            cells = [
                c for c in self.covered() if c in (exercise.cells or screen.judge.analysis.safe)
            ]
            cell = exercise.step.places[0] if exercise.guided is Action.CHORD else cells[0]
            self.play(cell, flag=cell in screen.judge.analysis.mines)
            assert not screen.note
        assert screen.right
        return self

    def miss(self):
        return self.play(
            next(c for c in self.covered() if c not in self.screen.judge.analysis.safe)
        )

    def pass_round(self):
        return self.solve().onwards().solve().onwards().solve()
