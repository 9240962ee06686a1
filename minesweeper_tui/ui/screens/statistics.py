"""Am I getting better, and what holds me back?"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest

from minesweeper_tui.learn.moments import Findings
from minesweeper_tui.records.archive import Standing, Statistics
from minesweeper_tui.records.progress import Progress
from minesweeper_tui.records.rules import category
from minesweeper_tui.ui.chrome import KeyHint, draw_bar, draw_keys
from minesweeper_tui.ui.events import Click, Wheel
from minesweeper_tui.ui.frame import Frame, Line, joined, wrap
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.screens.history import watch_game
from minesweeper_tui.ui.screens.learn.course import review_games, train
from minesweeper_tui.ui.screens.page import row_steps
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording import progress as words
from minesweeper_tui.wording.game import seconds_text
from minesweeper_tui.wording.tables import summary

_RIGHT, _NARROWEST_LEFT, _WIDEST_LEFT, _AXIS = 35, 41, 70, 7
_COSTS = 3
_TOP = 2

Action = Callable[[], object]
Row = tuple[Line, Action | None]


def open_statistics(model: Model) -> None:
    model.query(
        lambda archive: archive.statistics(model.today),
        lambda found: model.open(StatisticsScreen(model, found)),
    )


class StatisticsScreen(Screen):
    """One table of times at a time. The best games and the dearest patterns can be chosen."""

    def __init__(self, model: Model, statistics: Statistics) -> None:
        self.statistics, session = statistics, model.session
        own = [each.level == session.options.level for each in statistics.standings]
        same = [
            hit and each.deal == category(session)
            for hit, each in zip(own, statistics.standings, strict=True)
        ]
        self.table = same.index(True) if any(same) else own.index(True) if any(own) else 0
        self.progress: Progress | None = None
        self.selected = self.top = 0
        self.note = ""
        self._stale = self._unreviewed = bool(statistics.standings)
        self._shown = False
        self._last_found: list[Findings] = []

    @property
    def standing(self) -> Standing:
        return self.statistics.standings[self.table]

    def settle(self, model: Model) -> None:
        """Games are reviewed one at a time between frames, so that neither it nor a key waits."""
        if self.top:
            self.top = max(0, min(self.top, len(self._rows(model)) - (model.height - 1 - _TOP)))
        if model.task:
            return
        if self._stale:
            self._stale, standing = False, self.standing
            model.query(lambda archive: archive.progress(standing), self._keep)
        elif self._unreviewed and self._shown and not model.backlog:
            self._shown = False
            review_games(model, self._reviewed, limit=1)

    def next_change(self, model: Model) -> float | None:
        return 0 if self._unreviewed else None

    def _keep(self, progress: Progress) -> None:
        self.progress = progress
        choices = len(progress.best) + len(progress.costs[:_COSTS])
        self.selected = max(0, min(self.selected, choices - 1))

    def _reviewed(self, found: list[Findings]) -> None:
        """The same game comes again if the store cannot be written."""
        self._unreviewed = self._stale = bool(found) and found != self._last_found
        self._last_found = found

    def refused(self, why: str) -> None:
        self.note, self._unreviewed = why, False

    def command(self, model: Model, command: Command) -> None:
        actions, self.note = [action for _, action in self._rows(model) if action], ""
        if command is Command.MENU:
            model.close()
        elif command in (Command.LEFT, Command.RIGHT) and self.statistics.standings:
            step = 1 if command is Command.RIGHT else -1
            self.table = (self.table + step) % len(self.statistics.standings)
            self.selected, self.top, self._stale = 0, 0, True
        elif command is Command.REVEAL and actions:
            actions[self.selected]()
        else:
            self._move(model, row_steps(command, model.height - 3))

    def wheel(self, model: Model, wheel: Wheel) -> None:
        self._move(model, wheel.dy)

    def click(self, model: Model, click: Click) -> None:
        rows, index = self._rows(model), self.top + click.row - _TOP
        left, margin = self._widths(model)
        if click.button != "left" or not _TOP <= click.row < model.height - 1:
            return
        if index == 0:
            self.command(model, Command.LEFT if click.column < margin + 3 else Command.RIGHT)
        elif 0 < index < len(rows) and click.column >= margin + left and (action := rows[index][1]):
            self.selected = sum(bool(each) for _, each in rows[:index])
            action()

    def _move(self, model: Model, steps: int) -> None:
        """Past the first or the last choice, the page scrolls on."""
        rows, room = self._rows(model), model.height - 1 - _TOP
        places = [index for index, (_, action) in enumerate(rows) if action]
        target = self.selected + steps
        self.selected = max(0, min(target, len(places) - 1))
        if places and target == self.selected:
            self.top = max(min(self.top, places[target]), places[target] - room + 1)
        else:
            self.top = max(0, min(self.top + steps, len(rows) - room))

    def _widths(self, model: Model) -> tuple[int, int]:
        """That of the left column, which is 0 if the columns are stacked; and the margin."""
        left = min(_WIDEST_LEFT, model.width - 4 - _RIGHT)
        return (left, (model.width - left - _RIGHT) // 2) if left >= _NARROWEST_LEFT else (0, 1)

    def _rows(self, model: Model) -> list[Row]:
        left, margin = self._widths(model)
        width, progress = model.width - 2 * margin, self.progress
        total = wrap([(summary(self.statistics), Style.QUIET)], width)
        if progress is None:
            return [(line, None) for line in total]
        name = words.table_name(self.standing)
        title = (
            (f"< {name} >", Style.KEY) if self.statistics.standings[1:] else (name, Style.STRONG)
        )
        middle = self.standing.median_ms
        median = "" if middle is None else f"   Median time {seconds_text(middle)}"
        head: list[Line] = [
            [title, (median, Style.QUIET)],
            *wrap([(words.record(self.standing, progress.flagless), Style.TEXT)], width),
            [],
        ]
        plots = _plots(progress, (left or width) - 2, max(2, min(7, (model.height - 18) // 2)))
        lists = self._lists(model, progress)
        if left:
            pairs = zip_longest(plots, lists, fillvalue=None)
            body = [
                (
                    _padded(one or [], left) + (other[0] if other else []),
                    other[1] if other else None,
                )
                for one, other in pairs
            ]
        else:
            body = [*((line, None) for line in [*plots, []]), *lists]
        return [*((line, None) for line in head), *body, *((line, None) for line in [[], *total])]

    def _lists(self, model: Model, progress: Progress) -> list[Row]:
        best = [
            (
                words.best_line(place, result, when),
                partial(watch_game, model, number),
            )
            for place, (number, when, result) in enumerate(progress.best, 1)
        ]
        dear = [
            (f"{cost.pattern:9} {words.cost_text(cost)}", partial(train, model, cost.pattern))
            for cost in progress.costs[:_COSTS]
        ]
        rows: list[Row] = []
        for heading, choices in (
            ("Best times    3BV/s", best),
            ("Patterns that cost you most", dear),
        ):
            if choices:
                rows.append(([(f"  {heading}", Style.STRONG)], None))
            for text, action in choices:
                chosen = sum(bool(each) for _, each in rows) == self.selected
                line = (
                    (f"> {text}".ljust(_RIGHT), Style.SELECTED)
                    if chosen
                    else (f"  {text}", Style.TEXT)
                )
                rows.append(([line], action))
            rows += [([], None)] if choices is best and best and dear else []
        return rows

    def view(self, model: Model, frame: Frame) -> None:
        self._shown = self.progress is not None
        rows, room = self._rows(model), frame.height - 1 - _TOP
        draw_bar(frame, ["Statistics"], "more below" if self.top + room < len(rows) else "")
        margin = self._widths(model)[1]
        frame.put(margin, _TOP - 1, self.note, Style.BAD)
        for row, (line, _) in enumerate(rows[self.top : self.top + room], _TOP):
            frame.write(margin, row, line)
        keys: list[KeyHint] = [(Command.MENU, "back"), (Command.QUIT, "quit")]
        if self.progress and (self.progress.best or self.progress.costs):
            what = "watch" if self.selected < len(self.progress.best) else "train"
            keys[:0] = [((Command.UP, Command.DOWN), "move"), (Command.REVEAL, what)]
        if self.statistics.standings[1:]:
            keys.insert(0, ((Command.LEFT, Command.RIGHT), "level"))
        draw_keys(frame, model.keymap, keys)


def _plots(progress: Progress, width: int, height: int) -> list[Line]:
    recent = progress.recent[-(width - _AXIS) :]
    lines: list[Line] = wrap(
        [("Win a game without help, and its time will show here.", Style.QUIET)], width
    )
    if recent:
        seconds, speeds = (
            [each.ms / 1000 for each in recent],
            [each.bbbv_per_second or 0 for each in recent],
        )
        lines = [
            _heading("Time", words.change(seconds, "{:.1f} s", lower_is_better=True)),
            *_plot(seconds, "{:.1f} s" if max(seconds) < 99 else "{:.0f} s", width, height),
            _heading("Speed (3BV/s)", words.change(speeds, "{:.2f}")),
            *_plot(speeds, "{:.2f}", width, height),
            [(f"{'':{_AXIS}}{words.span(len(recent))}", Style.QUIET)],
            _heading(
                "Efficiency", words.change([each.efficiency or 0 for each in recent], "{:.0%}")
            ),
        ]
    if progress.losses:
        lines += [[], [("Why you lost lately", Style.STRONG)]]
    causes = progress.losses.most_common()
    return lines + [[(f"{games:2}x {words.CAUSES[cause]}", Style.TEXT)] for cause, games in causes]


def _heading(name: str, change: tuple[str, bool | None]) -> Line:
    text, better = change
    return [
        (f"{name}: ", Style.STRONG),
        (text, {True: Style.GOOD, False: Style.BAD, None: Style.TEXT}[better]),
    ]


def _plot(values: Sequence[float], form: str, width: int, height: int) -> list[Line]:
    labels = [form.format(max(values)), *[""] * (height - 2), form.format(min(values))]
    rows = words.plot(values, width - _AXIS, height)
    return [
        [(f"{label:>{_AXIS - 1}} ", Style.QUIET), (row, Style.KEY)]
        for label, row in zip(labels, rows, strict=True)
    ]


def _padded(line: Line, width: int) -> Line:
    text, styles = joined(line)
    return [(text[:width], styles[:width]), (" " * (width - len(text)), Style.TEXT)]
