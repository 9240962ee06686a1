"""The statistics screen: am I getting better, and what holds me back?"""

from minesweeper_tui.learn.findings import Findings
from minesweeper_tui.records.rules import category
from minesweeper_tui.records.standings import Progress, Statistics
from minesweeper_tui.ui.chrome import BACK, MOVE, QUIT, KeyHint
from minesweeper_tui.ui.events import Click
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.history import watch_game
from minesweeper_tui.ui.screens.learn.course import review_games, train
from minesweeper_tui.ui.screens.pace import open_pace
from minesweeper_tui.ui.screens.scrolling import TOP, Scroller
from minesweeper_tui.ui.screens.statistics_sheet import Sheet
from minesweeper_tui.ui.styles import Style

_REVIEW_PAUSE = 0.001
"""The loop draws a frame and reads the keys whenever it has to wait, however briefly."""


def open_statistics(model: Model) -> None:
    model.open(StatisticsScreen(model, model.store.history.statistics(model.today)))


class StatisticsScreen(Scroller):
    """The progress at one level and deal, with best games to watch and patterns to train.

    The causes of losses and the costly patterns come from reviews. Games that have none yet are
    reviewed one at a time while the screen is open, and the figures are read again after each.
    """

    title = "Statistics"

    def __init__(self, model: Model, statistics: Statistics) -> None:
        self.statistics = statistics
        self.table = _table_in_play(model, statistics)
        self.progress: Progress | None = None
        self.selected = 0
        self.refusal = ""
        self._must_read = self._reviewing = bool(statistics.standings)
        self._next_review = 0.0
        self._last_found: list[Findings] = []

    def settle(self, model: Model) -> None:
        if self._must_read:
            self._read_progress(model)
        super().settle(model)
        if self._reviewing and model.now >= self._next_review and not (model.task or model.backlog):
            review_games(model, self._reviewed, limit=1)

    def next_change(self, model: Model) -> float | None:
        return self._next_review - model.now if self._reviewing else None

    def _read_progress(self, model: Model) -> None:
        self._must_read = False
        self.progress = model.store.history.progress(self.statistics.standings[self.table])
        self._next_review = model.now + _REVIEW_PAUSE
        self._select(self._sheet(model), self.selected)

    def _reviewed(self, found: list[Findings]) -> None:
        """Go on, unless no game was left or the same came again, as in a read-only store."""
        self._reviewing = self._must_read = bool(found) and found != self._last_found
        self._last_found = found

    def refused(self, why: str) -> None:
        self.refusal, self._reviewing = why, False

    def command(self, model: Model, command: Command) -> None:
        self.refusal = ""
        if command in (Command.LEFT, Command.RIGHT) and self.statistics.standings:
            step = 1 if command is Command.RIGHT else -1
            self.table = (self.table + step) % len(self.statistics.standings)
            self.selected, self.top, self._must_read = 0, 0, True
        elif command is Command.TRAIN:
            open_pace(model)
        elif command is Command.REVEAL:
            self._choose(model)
        else:
            super().command(model, command)

    def click(self, model: Model, click: Click) -> None:
        if click.button != "left" or not 0 <= click.row - TOP < self.room(model):
            return
        sheet = self._sheet(model)
        column, row = click.column - sheet.margin, self.top + click.row - TOP
        if row == 0:
            self.command(model, Command.LEFT if column < 3 else Command.RIGHT)
        elif row in sheet.choice_rows and column >= sheet.choices_left:
            self.selected = sheet.choice_rows.index(row)
            self._choose(model)

    def _choose(self, model: Model) -> None:
        """Watch the selected game, or train the selected pattern."""
        sheet = self._sheet(model)
        if self.selected < len(sheet.games):
            watch_game(model, sheet.games[self.selected])
        elif sheet.patterns:
            train(model, sheet.patterns[self.selected - len(sheet.games)])

    def move(self, model: Model, steps: int) -> None:
        """Move the selection. Past the first or the last choice, scroll the page instead."""
        sheet, target = self._sheet(model), self.selected + steps
        self._select(sheet, target)
        if 0 <= target < len(sheet.choice_rows):
            self.bring_into_view(model, sheet.choice_rows[target])
        else:
            self.top += steps

    def _select(self, sheet: Sheet, choice: int) -> None:
        self.selected = max(0, min(choice, len(sheet.choice_rows) - 1))

    def _sheet(self, model: Model) -> Sheet:
        return Sheet(model, self.statistics, self.table, self.progress, self.selected)

    def rows(self, model: Model) -> list[Line]:
        return self._sheet(model).lines

    def view(self, model: Model, frame: Frame) -> None:
        sheet = self._sheet(model)
        frame.put(sheet.margin, TOP - 1, self.refusal, Style.BAD)
        frame.write_lines(sheet.margin, TOP, self.in_view(model, frame, sheet.lines))

    def key_line(self, model: Model) -> list[KeyHint]:
        sheet = self._sheet(model)
        keys: list[KeyHint] = []
        if len(self.statistics.standings) > 1:
            keys.append(((Command.LEFT, Command.RIGHT), "level"))
        if sheet.choice_rows:
            verb = "watch" if self.selected < len(sheet.games) else "train"
            keys += [MOVE, (Command.REVEAL, verb)]
        if self.statistics.standings:
            return [*keys, (Command.TRAIN, "what to train"), BACK]
        return [BACK, QUIT]


def _table_in_play(model: Model, statistics: Statistics) -> int:
    """The table of the game's level and deal; else one of its level; else the first."""
    level, deal = model.session.options.level, category(model.session)
    standings = statistics.standings
    at_level = [table for table, each in enumerate(standings) if each.level == level]
    exact = [table for table in at_level if standings[table].deal == deal]
    return (exact or at_level or [0])[0]
