"""The layout of the statistics: a heading, plots of the latest wins, and lists to choose from."""

from collections.abc import Sequence
from itertools import zip_longest

from minesweeper_tui.play.session import Result
from minesweeper_tui.records.standings import Progress, Standing, Statistics, trend
from minesweeper_tui.ui.frame import Line, joined, wrap
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording import tables as words
from minesweeper_tui.wording.game import seconds_text
from minesweeper_tui.wording.tables import summary, totals

_LISTS_WIDTH, _AXIS_WIDTH = 35, 7
_NARROWEST_PLOTS, _WIDEST_PLOTS = 41, 70
_PATTERNS_LISTED = 3
_NO_WINS = "Win a game without help, and its time will show here."
_FEW_WINS = "After a few more wins, plots here will show whether you are getting faster."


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
