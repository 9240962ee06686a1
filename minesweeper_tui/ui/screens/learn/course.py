"""What is learnt, what is due and what is weak; and the ways into the exercises."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from minesweeper_tui.deal.options import Report
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn import exercises
from minesweeper_tui.learn.feedback import status
from minesweeper_tui.learn.lessons import LESSONS
from minesweeper_tui.learn.moments import Findings, Moment, findings_of
from minesweeper_tui.learn.patterns import COURSE
from minesweeper_tui.learn.schedule import BOX_DAYS, RUN, Learning
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.archive import Archive
from minesweeper_tui.ui.chrome import BACK, CHOOSE, MOVE, QUIT
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.choices import GAP, ChoiceScreen, Item
from minesweeper_tui.ui.screens.learn.drill import begin
from minesweeper_tui.wording.game import count

_DOTS = f"Each dot is a round passed: {RUN} right in a row."
_HEADING_ROWS = 2
_GAMES_AT_ONCE = 12
"""So many of the latest games are reviewed at a visit. Older ones wait for the next."""


def review_games(
    model: Model, then: Callable[[list[Findings]], object], limit: int = _GAMES_AT_ONCE
) -> None:
    """Find what the latest finished games have to teach, store it, and go on."""

    def work(games: Sequence[tuple[int, Session]], report: Report) -> list[Findings]:
        def share(place: int, done: float) -> None:
            report((place + done) / len(games))

        return [findings_of(*game, partial(share, place)) for place, game in enumerate(games)]

    def keep(found: list[Findings]) -> None:
        model.writes.append(lambda archive: archive.keep_findings(found))
        then(found)

    model.query(
        lambda archive: archive.unreviewed(limit),
        lambda games: model.run("Reading your games", partial(work, games), keep),
    )


def open_course(model: Model, pattern: str | None = None) -> None:
    """Open the list of lessons, and if one is named, that lesson on top."""

    def show(learning: Learning) -> None:
        screen = CourseScreen(learning)
        model.open(screen)
        if pattern:
            screen.teach(model, pattern)

    review_games(
        model, lambda _: model.query(lambda archive: archive.learning().as_of(model.today), show)
    )


def train(model: Model, pattern: str) -> None:
    """Open drills of one lesson. Leaving them returns to the screen that asked."""

    def start(learning: Learning) -> None:
        begin(model, exercises.training(pattern, learning, model.random()), learning)

    model.query(lambda archive: archive.learning().as_of(model.today), start)


def try_again(model: Model, position: Position, cell: int) -> None:
    """Open a lost position as an exercise that is not scored."""
    begin(model, exercises.again(position, cell, model.random()), Learning([], []))


def _with_games(moments: Sequence[Moment], archive: Archive) -> list[tuple[Moment, Session]]:
    found = []
    for moment in moments:
        with suppress(InputError):  # one damaged game must not block the others
            found.append((moment, archive.load(moment.game)))
    return found


class CourseScreen(ChoiceScreen):
    """The list of lessons, below what to do next."""

    title = "Learn"
    width = 56
    keys = (MOVE, CHOOSE, (Command.TRAIN, "train"), BACK, QUIT)

    def __init__(self, learning: Learning) -> None:
        super().__init__()
        self.learning = learning
        self._top_rows = 0

    def items(self, model: Model) -> list[Item]:
        patterns = [
            Item(
                f"{each.name:9} {'●' * each.box}{'○' * (len(BOX_DAYS) - each.box)}",
                LESSONS[each.name].gist,
                partial(self.teach, model, each.name),
                status(each, model.today),
            )
            for each in self.learning.patterns
        ]
        return [*self._what_next(model), GAP, Item(_DOTS, ""), *patterns]

    def _what_next(self, model: Model) -> list[Item]:
        learning, today, items = self.learning, model.today, []
        if due := learning.patterns_due(today):
            run = partial(exercises.practice, learning, today)
            about = "A few drills now, and each comes back less often."
            items.append(
                Item(
                    "Practise what is due",
                    about,
                    partial(self._start, model, run),
                    count(len(due), "pattern"),
                )
            )
        if pattern := learning.next_lesson():
            lesson = LESSONS[pattern]
            items.append(
                Item(
                    f"Next lesson: {lesson.phrase}",
                    lesson.gist,
                    partial(self.teach, model, pattern),
                )
            )
        if moments := learning.moments_due(today):
            about = "Places where you guessed without need, or were stuck for long."
            items.append(
                Item(
                    "From your own games",
                    about,
                    partial(self._practise_moments, model, moments),
                    count(len(moments), "position"),
                )
            )
        return items or [Item("Nothing is due today", "Go and play.", model.close)]

    def command(self, model: Model, command: Command) -> None:
        place = self.selected - len(self._what_next(model)) - _HEADING_ROWS
        if command in (Command.TAKE_UP, Command.TRAIN):
            pattern = COURSE[place] if place >= 0 else self.learning.next_lesson() or COURSE[1]
            self._start(model, partial(exercises.training, pattern, self.learning))
        else:
            super().command(model, command)

    def settle(self, model: Model) -> None:
        # The rows on top come and go as things are learnt. The same pattern stays selected.
        before, self._top_rows = self._top_rows, len(self._what_next(model))
        if before != self._top_rows:
            self.selected = self.selected + self._top_rows - before if self.selected > before else 0
        super().settle(model)

    def teach(self, model: Model, pattern: str) -> None:
        self._start(model, partial(exercises.lessons, pattern, self.learning, model.today))

    def _practise_moments(self, model: Model, moments: Sequence[Moment]) -> None:
        def start(games: Sequence[tuple[Moment, Session]]) -> None:
            self._start(model, partial(exercises.own_moments, games, self.learning))

        model.query(partial(_with_games, moments), start)

    def _start(self, model: Model, run: Callable[[Random], exercises.Run]) -> None:
        begin(model, run(model.random()), self.learning)
