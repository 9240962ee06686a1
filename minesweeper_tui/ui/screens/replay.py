"""Watching a game again, with its review."""

from functools import partial
from typing import ClassVar

from minesweeper_tui.coach.review import Review, review
from minesweeper_tui.play.replay import Replay, race
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.board.advice import HINT_KEY, ODDS_KEY, WHY_KEY, Advice
from minesweeper_tui.ui.board.panel import progress
from minesweeper_tui.ui.board.screen import BoardPane, BoardScreen, Panel
from minesweeper_tui.ui.board.view import Mark, Odds
from minesweeper_tui.ui.frame import Line, Style
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import BACK_KEY, HELP_KEY, Binding, KeyTable, Model
from minesweeper_tui.ui.screens.sharing import share
from minesweeper_tui.ui.screens.study import TRAIN_KEY, study_game
from minesweeper_tui.ui.settings import Settings
from minesweeper_tui.wording.game import effort, seconds_text
from minesweeper_tui.wording.pages import Page
from minesweeper_tui.wording.verdicts import pause_pages, reveal_pages, summary

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_ALL_MOVES = 10**9
_STOPPING = Command.HELP, Command.HINT, Command.WHY, Command.ODDS, Command.TRAIN, Command.STUDY
"""The playback must not go on behind these."""


def watch_again(model: Model, session: Session) -> None:
    """Open the replay of a game, and start its review."""
    screen = ReplayScreen(session, model.settings)
    model.open(screen)
    model.run("Reviewing", partial(review, session), screen.keep_review)


def start_race(model: Model, other: Session) -> None:
    """Begin a race against this game, on its board."""
    model.begin(race(other, model.settings.win))


class ReplayScreen(BoardScreen):
    """The screen that plays a game back. The cursor and the text are about the move to come."""

    def __init__(self, session: Session, settings: Settings) -> None:
        self.show_mines = settings.show_mines
        self.replay = Replay(session)
        super().__init__(BoardPane(self.replay.game.position, self._cursor()))
        self.advice = Advice(self.pane, self.replay.game.position)
        self.review: Review | None = None
        self.speed = _SPEEDS.index(1)
        self.ms = 0.0
        self.since: float | None = None
        """When the picture last moved on; None while it stands still."""

    def keep_review(self, review: Review) -> None:
        self.review = review

    def point_out(self, index: int, page: Page) -> None:
        """Stop before a move, and say something of it."""
        self._stop_at(index)
        self.advice.show([page])

    def _play_or_stop(self, model: Model) -> None:
        if self.replay.coming is None:
            self._stop_at(0)
        self.since = model.now if self.since is None else None

    def _step(self, model: Model, by: int) -> None:
        self._stop_at(self.replay.index + by * self.count)

    def go_to_row(self, model: Model, row: int) -> None:
        self._stop_at(row - 1)

    def _change_speed(self, model: Model, by: int) -> None:
        self.speed = max(0, min(self.speed + by, len(_SPEEDS) - 1))

    def _highlight(self, model: Model, *, onwards: bool) -> None:
        index, moments = self.replay.index, self.review.moments if self.review else []
        if onwards:
            self._stop_at(min((at for at in moments if at > index), default=len(self.replay.log)))
        else:
            self._stop_at(max((at for at in moments if at < index), default=0))

    def _take_up(self, model: Model) -> None:
        model.begin(self.replay.take_up())

    def _race(self, model: Model) -> None:
        start_race(model, self.replay.session)

    def _study(self, model: Model) -> None:
        study_game(model, self.replay.game, self.pane.cursor)

    def _unfinished(self) -> bool:
        return not self.replay.game.over

    def _reading(self) -> bool:
        return self.advice.has_more

    KEYS: ClassVar[KeyTable] = {
        Command.LEFT: Binding(partial(_step, by=-1), "a move back, forward", "step"),
        Command.RIGHT: Binding(partial(_step, by=1), "a move back, forward", "step"),
        Command.JUMP_LEFT: Binding(partial(_step, by=-10), "ten moves back, forward", more=True),
        Command.JUMP_RIGHT: Binding(partial(_step, by=10), "ten moves back, forward", more=True),
        Command.EDGE_UP: Binding(partial(_step, by=-10), "ten moves back, forward", more=True),
        Command.EDGE_DOWN: Binding(partial(_step, by=10), "ten moves back, forward", more=True),
        Command.EDGE_LEFT: Binding(partial(_step, by=-_ALL_MOVES), "to the start, end", more=True),
        Command.EDGE_RIGHT: Binding(partial(_step, by=_ALL_MOVES), "to the start, end", more=True),
        Command.REVEAL: Binding(partial(_step, by=1), "make the move at the cursor", more=True),
        Command.PAUSE: Binding(
            _play_or_stop, "play or pause", lambda self: "play" if self.since is None else "pause"
        ),
        Command.UP: Binding(partial(_change_speed, by=1), "faster, slower"),
        Command.DOWN: Binding(partial(_change_speed, by=-1), "faster, slower"),
        Command.NEXT: Binding(
            partial(_highlight, onwards=True), "highlight: a guess or pause", "highlight"
        ),
        Command.PREVIOUS: Binding(
            partial(_highlight, onwards=False), "the highlight before", more=True
        ),
        Command.HINT: HINT_KEY._replace(when=_unfinished, shown=_reading),
        Command.WHY: WHY_KEY._replace(when=_unfinished, more=True),
        Command.ODDS: ODDS_KEY._replace(when=_unfinished),
        Command.TRAIN: TRAIN_KEY,
        Command.STUDY: Binding(_study, "study this position", more=True),
        Command.TAKE_UP: Binding(
            _take_up, "play from here", "play from here", shown=lambda self: not self._reading()
        ),
        Command.RACE: Binding(_race, "race this game"),
        Command.SHARE: Binding(
            lambda self, model: share(model, self.replay.session), "share this board", more=True
        ),
        Command.MENU: BACK_KEY,
        Command.HELP: HELP_KEY,
    }

    def key(self, model: Model, name: str) -> bool:
        if model.keymap.commands.get(name) in _STOPPING:
            self.since = None
        return super().key(model, name)

    def _stop_at(self, index: int) -> None:
        """Stop the playback after this many moves, and set the time to match."""
        self.since = None
        self._seek(index)
        self.ms = self.replay.game.log[-1].ms if self.replay.index else 0

    def _seek(self, index: int) -> None:
        """Show the game after this many moves."""
        self.replay.seek(index)
        self.pane.show(self.replay.game, show_mines=self.show_mines)
        self.pane.cursor = self._cursor()
        self.advice.follow(self.replay.game.position, onwards=False)
        self.advice.asked = None
        self.advice.show([] if self.advice.odds_on else self._review_pages())

    def refused(self, why: str) -> None:
        self.advice.odds_on = False
        self.advice.show([Page("", [[why]], {})])

    def next_change(self, model: Model) -> float | None:
        return None if self.since is None else 0.05

    def settle(self, model: Model) -> None:
        if self.since is not None:
            self.ms += (model.now - self.since) * 1000 * _SPEEDS[self.speed]
            self.since, index = model.now, self.replay.index_at(self.ms)
            if index == len(self.replay.log):
                self._stop_at(index)
            elif index > self.replay.index:
                self._seek(index)
        super().settle(model)
        self.advice.settle(model)

    def _cursor(self) -> int:
        """The cell of the move to come, or at the end that of the last move."""
        replay = self.replay
        return (replay.coming or replay.log[-1]).cell if replay.log else replay.session.cursor

    def _review_pages(self) -> list[Page]:
        """What the review says of the move to come."""
        if self.review is None or self.replay.index == 0:
            return []
        pause = self.review.pauses.get(self.replay.index)
        reveal = self.review.reveals.get(self.replay.index)
        mine = self.replay.session.mine
        if pause and not (reveal and reveal.guess):
            return pause_pages(pause, mine=mine)
        return reveal_pages(reveal, mine=mine) if reveal else []

    def marks(self) -> dict[int, Mark]:
        return self.advice.marks()

    def odds(self) -> Odds | None:
        return self.advice.odds if self._unfinished() else None

    def panel(self, model: Model) -> Panel:
        replay, advice = self.replay, self.advice
        state = f"{'Paused' if self.since is None else 'Playing'} {_SPEEDS[self.speed]}x"
        gauges = ("Move", f"{replay.index}/{len(replay.log)}"), ("Time", seconds_text(self.ms))
        session = replay.session
        facts = [
            str(fact)
            for fact in (session.label, state, session.grade and session.grade.difficulty)
            if fact
        ]
        title = [f"Replay {session.options.level.size}", *facts]
        lines = advice.lines()
        if replay.coming is None or (replay.index == 0 and not lines):
            lines = self._summary()
        return Panel(title, gauges, lines, advice.train_keys(), progress(replay.game))

    def _summary(self) -> list[Line]:
        """How the game ended and how it was played, for the start and the end of the replay."""
        result = self.replay.session.current_result()
        judged = summary(self.review) if self.review else ""
        head = f"{result.outcome.capitalize()} after {seconds_text(result.ms)}."
        clicks = effort(result, mine=self.replay.session.mine)
        return [[(head, Style.STRONG)], [(judged, Style.TEXT)], [(clicks, Style.QUIET)]]
