"""Watching a game again, with its review."""

from collections.abc import Sequence
from functools import partial

from minesweeper_tui.coach.review import Review, review
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.play.race import race
from minesweeper_tui.play.replay import Replay
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.advice import Advice
from minesweeper_tui.ui.board.pane import BoardPane
from minesweeper_tui.ui.board.panel import draw_status, draw_text, progress
from minesweeper_tui.ui.chrome import BACK, HELP, KeyHint, key_text
from minesweeper_tui.ui.events import Click
from minesweeper_tui.ui.frame import Frame, Line
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.screens.learn.course import train_on
from minesweeper_tui.ui.screens.scrolling import row_steps
from minesweeper_tui.ui.screens.study.board import open_study
from minesweeper_tui.ui.screens.study.draft import before_any_loss
from minesweeper_tui.ui.settings import Settings
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import seconds_text
from minesweeper_tui.wording.pages import Page
from minesweeper_tui.wording.results import effort
from minesweeper_tui.wording.verdicts import pause_pages, reveal_pages, summary

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
_STEPS = {Command.LEFT: -1, Command.RIGHT: 1, Command.JUMP_LEFT: -10, Command.JUMP_RIGHT: 10}
_STEP: KeyHint = ((Command.LEFT, Command.RIGHT), "step")
_PLAY_FROM_HERE: KeyHint = (Command.TAKE_UP, "play from here")
_HELP_KEYS: list[KeyHint] = [
    (Command.REVEAL, "play or stop"),
    _STEP,
    ((Command.UP, Command.DOWN), "faster, slower"),
    (Command.NEXT, "highlight: a guess or pause"),
    (Command.HINT, "hint, and read on"),
    _PLAY_FROM_HERE,
    (Command.RACE, "race this game"),
    BACK,
]


def watch_again(model: Model, session: Session) -> None:
    """Open the replay of a game, and start its review."""
    screen = ReplayScreen(session, model.settings)
    model.open(screen)
    model.run("Reviewing", partial(review, session), screen.keep_review)


def start_race(model: Model, other: Session) -> None:
    """Begin a race against this game, on its board, or say why there can be none."""
    try:
        model.begin(race(other, model.settings.win))
    except InputError as error:
        model.screen.refused(f"Sorry, {error}.")


class ReplayScreen(Screen):
    """The screen that plays a game back. The cursor and the text are about the move to come."""

    def __init__(self, session: Session, settings: Settings) -> None:
        self.show_mines = settings.show_mines
        self.replay = Replay(session)
        self.pane = BoardPane(self.replay.game.position, self._cursor())
        self.advice = Advice(self.pane, self.replay.game.position)
        self.review: Review | None = None
        self.speed = _SPEEDS.index(1)
        self.ms = 0.0
        self.since: float | None = None
        """When the picture last moved on; None while it stands still."""

    def keep_review(self, review: Review) -> None:
        self.review = review

    def key(self, model: Model, name: str) -> bool:
        if model.keymap.commands.get(name) is Command.HELP:
            self.since = None  # it must not play on behind the help
        return False

    def command(self, model: Model, command: Command) -> None:
        index = self.replay.index
        moments = self.review.moments if self.review else []
        match command:
            case Command.MENU:
                model.close()
            case Command.HINT | Command.WHY | Command.ODDS | Command.TRAIN | Command.STUDY:
                self._ask_coach(model, command)
            case Command.TAKE_UP | Command.RETRY | Command.RACE:
                self._race_or_take_up(model, racing=command is Command.RACE)
            case Command.REVEAL | Command.PAUSE:
                self._play_or_stop(model)
            case Command.UP | Command.DOWN:
                self.speed += 1 if command is Command.UP else -1
                self.speed = max(0, min(self.speed, len(_SPEEDS) - 1))
            case Command.NEXT:
                self._stop_at(
                    min((at for at in moments if at > index), default=len(self.replay.log))
                )
            case Command.PREVIOUS:
                self._stop_at(max((at for at in moments if at < index), default=0))
            case _ if steps := _STEPS.get(command) or row_steps(command, 10):
                self._stop_at(index + steps)

    def _race_or_take_up(self, model: Model, *, racing: bool) -> None:
        if racing:
            start_race(model, self.replay.session)
        else:
            model.begin(self.replay.take_up())

    def _ask_coach(self, model: Model, command: Command) -> None:
        self.since = None
        if command is Command.STUDY:
            open_study(model, before_any_loss(self.replay.game), self.pane.cursor)
        elif command is not Command.TRAIN and not self.replay.game.over:
            self.advice.command(model, command)
        elif command is Command.TRAIN and self.advice.steps:
            train_on(model, self.advice.steps)

    def _play_or_stop(self, model: Model) -> None:
        if self.replay.coming is None:
            self._stop_at(0)
        self.since = model.now if self.since is None else None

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

    def click(self, model: Model, click: Click) -> None:
        self.pane.point(click)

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
        self.pane.fit(model)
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

    def view(self, model: Model, frame: Frame) -> None:
        replay, advice, at = self.replay, self.advice, self.pane.geometry
        self.pane.draw(frame, advice.marks(), None if replay.game.over else advice.odds)
        self.pane.draw_cursor(frame)
        state = f"{'Paused' if self.since is None else 'Playing'} {_SPEEDS[self.speed]}x"
        gauges = ("Move", f"{replay.index}/{len(replay.log)}"), ("Time", seconds_text(self.ms))
        session = replay.session
        facts = [
            str(fact)
            for fact in (session.label, state, session.grade and session.grade.difficulty)
            if fact
        ]
        title = [f"Replay {session.options.level.size}", *facts]
        draw_status(frame, at, title, gauges, progress(replay.game))
        lines = advice.lines()
        if replay.coming is None or (replay.index == 0 and not lines):
            lines = self._summary()
        draw_text(frame, at.text, lines, key_text(model.keymap, advice.train_keys()))

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        play = Command.REVEAL, "play" if self.since is None else "stop"
        onwards = self.advice.hint_key() if self.advice.has_more else _PLAY_FROM_HERE
        return [_STEP, play, (Command.NEXT, "highlight"), onwards, BACK, HELP]

    def help_keys(self, model: Model) -> Sequence[KeyHint]:
        return _HELP_KEYS

    def _summary(self) -> list[Line]:
        """How the game ended and how it was played, for the start and the end of the replay."""
        result = self.replay.session.current_result()
        judged = summary(self.review) if self.review else ""
        head = f"{result.outcome.capitalize()} after {seconds_text(result.ms)}."
        clicks = effort(result, mine=self.replay.session.mine)
        return [[(head, Style.STRONG)], [(judged, Style.TEXT)], [(clicks, Style.QUIET)]]
