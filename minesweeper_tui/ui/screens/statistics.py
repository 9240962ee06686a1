"""The statistics: am I getting better, what holds me back, and where does the time go?"""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest

from minesweeper_tui.learn.course import CHAPTERS
from minesweeper_tui.learn.findings import GAMES, ROUTINE, Findings, Pace, headline, paces
from minesweeper_tui.play.session import Result
from minesweeper_tui.records.rules import category
from minesweeper_tui.records.standings import Progress, Standing, Statistics, trend
from minesweeper_tui.ui.chrome import BACK, MOVE, QUIT, KeyHint
from minesweeper_tui.ui.events import Click
from minesweeper_tui.ui.frame import Frame, Line, Style, joined, wrap
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.course import review_games, train
from minesweeper_tui.ui.screens.history import watch_game
from minesweeper_tui.ui.screens.widgets import TOP, ChoiceScreen, Item, Scroller
from minesweeper_tui.wording import tables as words
from minesweeper_tui.wording.game import seconds_text
from minesweeper_tui.wording.tables import summary, totals

_LISTS_WIDTH, _AXIS_WIDTH = 35, 7
_NARROWEST_PLOTS, _WIDEST_PLOTS = 41, 70
_PATTERNS_LISTED = 3
_NO_WINS = "Win a game without help, and its time will show here."
_FEW_WINS = "After a few more wins, plots here will show whether you are getting faster."
_REVIEW_PAUSE = 0.001
"""The loop draws a frame and reads the keys whenever it has to wait, however briefly."""
_ROW = "{:25} {:>8} {:>14} {:>14}  {:7}"


class Sheet:
    """The lines of one table's statistics, and where among them the choices are.

    The choices are the best `games` and then the costliest `patterns`. They stand to the right
    of the plots, or below them in a narrow window.
    """

    def __init__(
        self,
        model: Model,
        statistics: Statistics,
        table: int,
        progress: Progress | None,
        selected: int,
    ) -> None:
        beside = min(_WIDEST_PLOTS, model.width - 4 - _LISTS_WIDTH)
        self.choices_left = beside if beside >= _NARROWEST_PLOTS else 0
        self.margin = (model.width - beside - _LISTS_WIDTH) // 2 if self.choices_left else 1
        self.games: list[int] = []
        self.patterns: list[str] = []
        self.choice_rows: list[int] = []
        self.lines: list[Line] = []
        width = model.width - 2 * self.margin
        if progress:
            standings = statistics.standings
            self.lines += _heading(standings[table], progress, width, turns=len(standings) > 1)
            plot_height = max(2, min(7, (model.height - 18) // 2))
            plots = _plots(progress.recent, (self.choices_left or width) - 2, plot_height)
            self._add_columns(plots + _losses(progress), progress, selected)
        overall = summary if statistics.best_daily_streak else totals
        self.lines += wrap([(overall(statistics), Style.QUIET)], width)

    def _add_columns(self, plots: list[Line], progress: Progress, selected: int) -> None:
        if self.choices_left:
            lists = self._lists(progress, selected)
            for left, right in zip_longest(plots, lists, fillvalue=Line()):
                self.lines.append(_padded(left, self.choices_left) + right)
        else:
            self.lines += [*plots, []]
            self.lines += self._lists(progress, selected)
        self.lines.append([])

    def _lists(self, progress: Progress, selected: int) -> list[Line]:
        """The lines of both lists. It notes their choices, as standing below the lines so far."""
        lines: list[Line] = []

        def add_choice(text: str) -> None:
            if len(self.choice_rows) == selected:
                lines.append([(f"> {text}".ljust(_LISTS_WIDTH), Style.SELECTED)])
            else:
                lines.append([(f"  {text}", Style.TEXT)])
            self.choice_rows.append(len(self.lines) + len(lines) - 1)

        if progress.best:
            lines.append([("  Best times    3BV/s", Style.STRONG)])
        for place, (game, when, result) in enumerate(progress.best, 1):
            self.games.append(game)
            add_choice(words.best_line(place, result, when))
        if progress.best and progress.costs:
            lines.append([])
        if progress.costs:
            lines.append([("  Lessons that would help you most", Style.STRONG)])
        for cost in progress.costs[:_PATTERNS_LISTED]:
            self.patterns.append(cost.pattern)
            add_choice(f"{cost.pattern:9} {words.cost_text(cost)}")
        return lines


def _heading(standing: Standing, progress: Progress, width: int, *, turns: bool) -> list[Line]:
    """The table's name, between arrows if it `turns` to others; its median; and its wins."""
    name = words.table_name(standing)
    title: Line = [(f"< {name} >", Style.KEY) if turns else (name, Style.STRONG)]
    if standing.median_ms is not None and len(progress.best) > 1:
        title.append((f"   Median time {seconds_text(standing.median_ms)}", Style.QUIET))
    return [title, *wrap([(words.record(standing, progress.flagless), Style.TEXT)], width), []]


def _plots(wins: Sequence[Result], width: int, height: int) -> list[Line]:
    """Time and speed of as many of the latest wins as fit, and the trend of their efficiency."""
    wins = wins[_AXIS_WIDTH - width :]
    if not wins:
        return wrap([(_NO_WINS, Style.QUIET)], width)
    seconds = [win.ms / 1000 for win in wins]
    if trend(seconds) is None:
        return [*wrap([(_FEW_WINS, Style.QUIET)], width), [], [(words.SPEED, Style.QUIET)]]
    speeds = [win.bbbv_per_second or 0 for win in wins]
    efficiencies = [win.efficiency or 0 for win in wins]
    return [
        _trend("Time", *words.change(seconds, "{:.1f} s", lower_is_better=True)),
        *_plot(seconds, "{:.1f} s" if max(seconds) < 99 else "{:.0f} s", width, height),
        _trend("Speed (3BV/s)", *words.change(speeds, "{:.2f}")),
        *_plot(speeds, "{:.2f}", width, height),
        [(" " * _AXIS_WIDTH + words.span(len(wins)), Style.QUIET)],
        _trend("Efficiency", *words.change(efficiencies, "{:.0%}")),
        [(words.SPEED, Style.QUIET)],
        [(words.EFFICIENCY, Style.QUIET)],
    ]


def _trend(name: str, text: str, better: bool | None) -> Line:
    style = {True: Style.GOOD, False: Style.BAD, None: Style.TEXT}[better]
    return [(f"{name}: ", Style.STRONG), (text, style)]


def _plot(values: Sequence[float], label_format: str, width: int, height: int) -> list[Line]:
    """A bar chart, with its highest and lowest value on the axis."""
    highest, lowest = label_format.format(max(values)), label_format.format(min(values))
    labels = [highest, *[""] * (height - 2), lowest]
    rows = words.plot(values, width - _AXIS_WIDTH, height)
    return [
        [(f"{label} ".rjust(_AXIS_WIDTH), Style.QUIET), (row, Style.KEY)]
        for label, row in zip(labels, rows, strict=True)
    ]


def _losses(progress: Progress) -> list[Line]:
    """The causes of the latest losses, the commonest first."""
    lines: list[Line] = [[], [("Why you lost lately", Style.STRONG)]] if progress.losses else []
    causes = progress.losses.most_common()
    return lines + [[(f"{games:2}x {words.CAUSES[cause]}", Style.TEXT)] for cause, games in causes]


def _padded(line: Line, width: int) -> Line:
    """The line, cut or filled to exactly this width."""
    text, styles = joined(line)
    return [(text[:width], styles[:width]), (" " * (width - len(text)), Style.TEXT)]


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
            verb = "watch" if self.selected < len(sheet.games) else "practise"
            keys += [MOVE, (Command.REVEAL, verb)]
        if self.statistics.standings:
            return [*keys, (Command.TRAIN, "what to practise"), BACK]
        return [BACK, QUIT]


def _table_in_play(model: Model, statistics: Statistics) -> int:
    """The table of the game's level and deal; else one of its level; else the first."""
    level, deal = model.session.options.level, category(model.session)
    standings = statistics.standings
    at_level = [table for table, each in enumerate(standings) if each.level == level]
    exact = [table for table in at_level if standings[table].deal == deal]
    return (exact or at_level or [0])[0]


def open_pace(model: Model) -> None:
    def show(_: object) -> None:
        times = model.store.learning().times
        model.open(PaceScreen(paces(times), len(times)))

    review_games(model, show, GAMES)


class PaceScreen(ChoiceScreen):
    """The ideas of the latest games, the costliest first."""

    title = "Where your time goes"
    width = 76

    def __init__(self, found: Sequence[Pace], games: int) -> None:
        super().__init__()
        self._paces, self._games = found, games
        self.selected = 1 if found else 0

    def items(self, model: Model) -> Sequence[Item]:
        if not self._paces:
            return [Item(headline([]), "", model.close)]
        heading = _ROW.format("Idea", "One move", "Times a game", "Extra a game", "Lately")
        rows = [
            Item(_row(pace), self._about(pace), partial(train, model, pace.idea))
            for pace in self._paces
        ]
        return [Item(heading, ""), *rows]

    def view(self, model: Model, frame: Frame) -> None:
        super().view(model, frame)
        box = self.box(model)
        if self._paces and box.top > 2:
            frame.put(box.left + 2, box.top - 2, headline(self._paces), Style.STRONG)

    def _about(self, pace: Pace) -> str:
        if pace.idea == ROUTINE:
            return f"Your easy moves in your last {self._games} games, without the cursor's travel."
        extra = '"Extra" is the time beyond what one number alone takes you.'
        return f"{CHAPTERS[pace.idea].idea} {extra}"

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        return (MOVE, (Command.REVEAL, "practise"), BACK, QUIT) if self._paces else (BACK, QUIT)


def _row(pace: Pace) -> str:
    cost = "" if pace.idea == ROUTINE else f"{pace.cost_seconds:.1f} s"
    figures = f"{pace.seconds:.2f} s", f"{pace.per_game:.1f}", cost
    return _ROW.format(pace.title, *figures, pace.trend or "")
