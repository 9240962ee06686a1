"""Progress: your times at one level, where they go, what to practise, and why you lose."""

from collections import Counter
from functools import partial
from statistics import fmean
from typing import ClassVar

from minesweeper_tui.engine.game import OPENING_ACTIONS
from minesweeper_tui.learn import findings
from minesweeper_tui.learn.findings import GUESSES, PARTS, TRAVEL, WASTE, Findings, Times
from minesweeper_tui.play.session import Session
from minesweeper_tui.records.standings import Selection, trend
from minesweeper_tui.ui.events import Click
from minesweeper_tui.ui.frame import Frame, Line, Style, wrap
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Binding, KeyTable, Model
from minesweeper_tui.ui.screens.course import train
from minesweeper_tui.ui.screens.history import watch_game
from minesweeper_tui.ui.screens.replay import ReplayScreen
from minesweeper_tui.ui.screens.widgets import TOP, Scroller
from minesweeper_tui.wording import tables as words
from minesweeper_tui.wording.game import count, seconds_text
from minesweeper_tui.wording.pages import Page

_WIDTH, _LABELS = 76, 36
_READING_PAUSE = 0.001
"""The loop draws a frame and reads the keys whenever it has to wait, however briefly."""
_TRENDS = {"faster": Style.GOOD, "slower": Style.BAD}


class ProgressScreen(Scroller):
    """One level, or one of its tables. Games that were never read fill in while it is open."""

    title = "Progress"

    def __init__(self, model: Model) -> None:
        statistics = self._statistics = model.store.history.statistics(model.today)
        self._levels = list(dict.fromkeys(each.level for each in statistics.standings))
        self._levels = self._levels or [model.session.options.level]
        played = [model.session.options.level] if model.session.game.log else []
        played += [entry.level for entry in model.store.history.entries(Selection(limit=1))]
        self._level = next(level for level in played + self._levels if level in self._levels)
        self._show(model, "")

    def _show(self, model: Model, deal: str) -> None:
        self._progress = progress = model.store.history.progress(self._level, deal)
        numbers = [*progress.losses, *progress.wins]
        self._read = model.store.findings(numbers)
        self._unread = [number for number in numbers if number not in self._read]
        self._next_reading, self.top = model.now + _READING_PAUSE, 0

    def _deals(self) -> list[str]:
        """The level's tables, after the empty name that joins them."""
        deals = [each.deal for each in self._statistics.standings if each.level == self._level]
        return ["", *deals] if len(deals) > 1 else [""]

    def _times(self) -> list[Times]:
        return [self._read[number].times for number in self._progress.wins if number in self._read]

    def settle(self, model: Model) -> None:
        def keep(found: list[Findings]) -> None:
            model.store.keep_findings(found)
            self._read |= {each.game: each for each in found}
            self._next_reading = model.now + _READING_PAUSE

        super().settle(model)
        if self._unread and model.now >= self._next_reading and not (model.task or model.backlog):
            games = model.store.unreviewed(1, [self._unread.pop()])
            model.run("Reading your games", partial(findings.read_games, games), keep)

    def next_change(self, model: Model) -> float | None:
        return self._next_reading - model.now if self._unread else None

    def refused(self, why: str) -> None:
        self.note, self._unread = why, []

    def command(self, model: Model, command: Command | str) -> None:
        self.note = ""
        super().command(model, command)

    def _turn_level(self, model: Model, step: int) -> None:
        self._level = self._levels[(self._levels.index(self._level) + step) % len(self._levels)]
        self._show(model, "")

    def _turn_table(self, model: Model, step: int) -> None:
        deals = self._deals()
        self._show(model, deals[(deals.index(self._progress.standing.deal) + step) % len(deals)])

    def click(self, model: Model, click: Click) -> None:
        if click.button == "left" and self.top + click.row == TOP:
            self._turn_level(model, 1)

    def _practise(self, model: Model) -> None:
        saving = findings.best_saving(self._times())
        assert saving is not None
        part = saving.idea
        if part in (WASTE, TRAVEL):
            read = (self._read[n] for n in reversed(self._progress.wins) if n in self._read)
            last = next(each.game for each in read if each.times.get(part, (0, 0))[0])
            watch_game(model, last, partial(_show_place, part=part))
        else:
            train(model, "guess" if part == GUESSES else part, saving.seconds)

    def rows(self, model: Model) -> list[Line]:
        width, standing = min(_WIDTH, model.width - 2), self._progress.standing
        if not standing.played:
            return [[(words.summary(self._statistics), Style.QUIET)]]
        name = words.table_name(standing)
        name += ", all games" if self._deals()[1:] and not standing.deal else ""
        title = (f"< {name} >", Style.KEY) if len(self._levels) > 1 else (name, Style.STRONG)
        lines: list[Line] = [[title, (f"  {words.record(standing)}", Style.TEXT)]]
        for block in self._wins(width), self._parts(model, width), self._losses():
            lines += [[], *block] if block else []
        if self._statistics.best_daily_streak:
            lines += [[], [(words.daily(self._statistics), Style.QUIET)]]
        return [row for line in lines for row in wrap(line, width)]

    def _wins(self, width: int) -> list[Line]:
        standing = self._progress.standing
        if not (times := standing.recent_ms):
            return [[("A win that is not assisted will show its time here.", Style.QUIET)]]
        line: Line = [(f"Best {seconds_text(standing.best_ms)}", Style.STRONG)]
        if len(times) == 1:
            return [line]
        line.append((f"  Latest {seconds_text(times[-1])}", Style.TEXT))
        if (lately := trend(times)) in _TRENDS:
            half = len(times) // 2
            said = f"from {fmean(times[:half]) / 1000:.1f} s to {fmean(times[half:]) / 1000:.1f} s"
            line.append((f"  Getting {lately}: {said}", _TRENDS[lately]))
        shown = times[(16 - width) // 2 :]
        labels = f"last {len(shown)} times,", "oldest first"
        plot = zip(words.plot(shown, len(labels)), labels, strict=True)
        rows: list[Line] = [[(bars, Style.KEY), (f"  {said}", Style.QUIET)] for bars, said in plot]
        return [line, *rows]

    def _parts(self, model: Model, width: int) -> list[Line]:
        times = self._times()
        parts, saving = findings.mean_parts(times), findings.best_saving(times)
        if not (parts and saving):
            return []
        heading = f"An average win takes {sum(parts.values()):.1f} s"
        over = f"  (from {count(len(times), 'recent unassisted win')})"
        lines: list[Line] = [[(heading, Style.STRONG), (over, Style.QUIET)]]
        for part, seconds in sorted(parts.items(), key=lambda each: -each[1]):
            bar = "━" * round((width - _LABELS) * seconds / max(parts.values()))
            styles = (Style.KEY, Style.KEY) if part == saving.idea else (Style.TEXT, Style.QUIET)
            lines.append([(f"  {PARTS[part]:25}{seconds:6.1f} s ", styles[0]), (bar, styles[1])])
        key = f" Press {model.keymap.first(Command.TRAIN)}."
        return [*lines, [], [(findings.advice(saving), Style.STRONG), (key, Style.KEY)]]

    def _losses(self) -> list[Line]:
        read = (self._read[number] for number in self._progress.losses if number in self._read)
        causes = Counter(words.CAUSES[each.cause] for each in read if each.cause)
        causes += Counter({"lost in the first seconds": self._progress.early_losses})
        lines: list[Line] = [
            [(f"  In {count(n, 'game')}, you {why}", Style.TEXT)] for why, n in causes.most_common()
        ]
        return [[("Why you lost lately", Style.STRONG)], *lines] if lines else []

    def view(self, model: Model, frame: Frame) -> None:
        left = max(1, (model.width - _WIDTH) // 2)
        frame.put(left, TOP - 1, self.note, Style.BAD)
        frame.write_lines(left, TOP, self.in_view(model, frame, self.rows(model)))

    def _has_levels(self) -> bool:
        return len(self._levels) > 1

    KEYS: ClassVar[KeyTable] = Scroller.keys_with(
        {
            Command.NEXT: Binding(
                partial(_turn_table, step=1),
                "one deal or difficulty",
                "filter",
                lambda self: len(self._deals()) > 1,
            ),
            Command.PREVIOUS: Binding(partial(_turn_table, step=-1)),
            Command.LEFT: Binding(partial(_turn_level, step=-1), "level", "level", _has_levels),
            Command.RIGHT: Binding(partial(_turn_level, step=1), "level", "level", _has_levels),
            Command.TRAIN: Binding(
                _practise,
                "practise what saves most",
                "practise",
                lambda self: bool(findings.best_saving(self._times())),
            ),
            Command.REVIEW: Binding(
                lambda self, model: watch_game(model, self._progress.best),
                "review your best win",
                "review best",
                lambda self: bool(self._progress.best),
            ),
        }
    )


def _show_place(model: Model, session: Session, part: str) -> None:
    """Open a replay at its longest trip or its dearest wasted click, with the cheaper way."""

    def show(moves: list[findings.Timed]) -> None:
        costs = [m.cells if part == TRAVEL else m.ms * (m.part == WASTE) for m in moves]
        at, log = costs.index(max(costs)), session.game.log
        if part == TRAVEL:
            tab, jump = map(model.keymap.first, (Command.NEXT, Command.JUMP_RIGHT))
            said = [
                f"You came {count(moves[at].cells, 'cell')} to here, from the one marked {{A}}.",
                f"Finish one area before you leave it. In play, {tab} goes to the next unfinished",
                f"number, {jump} jumps, and Quick play in the Settings moves for you.",
            ]
            page = Page("Your longest trip", [said], {log[at - 1].cell: "A"})
        else:
            flag = moves[at].idea != WASTE and log[at].action not in OPENING_ACTIONS
            why = (
                "This flag never helped you open a cell." if flag else "This click opened nothing."
            )
            then = next((n for n in range(at, len(moves)) if moves[n].needed), at - 1)
            said = [why, "Leave it out, and go straight to your next useful move, marked {A}."]
            title = f"A wasted click: {moves[at].ms / 1000:.1f} s"
            page = Page(title, [said], {log[then].cell: "A"})
        model.open(screen := ReplayScreen(session, model.settings))
        screen.point_out(at, page)

    model.run("Reading your game", lambda _: findings.timed_moves(session), show)
