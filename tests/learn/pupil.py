"""A player who takes the course, by the keys or by the mouse."""

from minesweeper_tui.engine.game import Action
from minesweeper_tui.ui.events import Click, Tick
from minesweeper_tui.ui.screens.course import open_course, train
from minesweeper_tui.ui.screens.exercise import DrillScreen
from tests.learn.answers import covered, right_move, unsafe_cell
from tests.support.player import Player

_MORE = "Good. Now do the rest."


class Pupil(Player):
    mouse = False

    @property
    def screen(self):
        return self.model.screen

    @property
    def exercise(self):
        return self.screen.exercise

    @property
    def shown(self):
        return self.screen.pane.position

    @property
    def answered(self):
        return self.screen.tutor.answered

    @property
    def drilling(self):
        return isinstance(self.screen, DrillScreen)

    def learn(self):
        return self.press("m").choose("Learn")

    def drill(self, name):
        train(self.model, name)
        return self.on_day(self.model.today)

    def lesson(self, name):
        open_course(self.model, name)
        return self.on_day(self.model.today)

    def on_day(self, day):
        return self.send(Tick(self.model.now, day))

    def click_cell(self, cell, button):
        return self.send(Click(button, *self.screen.pane.viewport.spot(cell)))

    def play(self, cell, action=Action.REVEAL):
        flag = action is Action.FLAG
        if self.mouse:
            return self.click_cell(cell, "right" if flag else "left")
        grid = self.exercise.game.grid
        (x, y), (to_x, to_y) = grid.xy(self.screen.pane.cursor), grid.xy(cell)
        across = ["right"] * (to_x - x) + ["left"] * (x - to_x)
        down = ["down"] * (to_y - y) + ["up"] * (y - to_y)
        return self.press(*across, *down, "f" if flag else "space")

    def onwards(self):
        return self.send(Click("left", 70, 10)) if self.mouse else self.press("space")

    def read(self):
        while "read on" in self.panel.replace("\xa0", " ") and not self.screen.tutor.reply.right:
            self.send(Click("left", 70, 10)) if self.mouse else self.press("i")
        return self

    def solve(self):
        screen = self.read().screen
        while not self.answered:
            self.play(*right_move(self.exercise))
            assert self.answered or screen.note in ("", "That is a mine. Go on.", _MORE)
        assert screen.tutor.reply.right
        return self

    def miss(self):
        if "best guess" in self.panel:
            return self.play(min(set(covered(self.shown)) - self.exercise.cells))
        return self.play(unsafe_cell(self.shown))

    def pass_round(self):
        return self.solve().onwards().solve().onwards().solve()
