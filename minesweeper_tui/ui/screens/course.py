"""The path through the course, and the ways into its exercises."""

from collections.abc import Callable, Sequence
from functools import partial

from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn import runs, today
from minesweeper_tui.learn.course import CHAPTERS, Chapter, lesson_teaching
from minesweeper_tui.learn.feedback import chapter_status, next_step
from minesweeper_tui.learn.findings import GAMES_AT_ONCE, Findings, read_games
from minesweeper_tui.learn.schedule import Learning
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.ui.chrome import BACK, CHOOSE, MOVE, QUIT
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.exercise import begin
from minesweeper_tui.ui.screens.widgets import GAP, ChoiceScreen, Item
from minesweeper_tui.wording.game import count

_FIRST_CHAPTER_ROW = 3


def review_games(
    model: Model, then: Callable[[list[Findings]], object], limit: int = GAMES_AT_ONCE
) -> None:
    """Find what the latest finished games have to teach, store it, and go on."""

    def keep(found: list[Findings]) -> None:
        model.store.keep_findings(found)
        then(found)

    model.run("Reading your games", partial(read_games, model.store.unreviewed(limit)), keep)


def learning_today(model: Model) -> Learning:
    return model.store.learning().as_of(model.today)


def open_course(model: Model, name: str | None = None) -> None:
    """Open the path, and if a chapter or a pattern is named, that on top."""

    def show(_: list[Findings]) -> None:
        screen = CourseScreen(learning_today(model))
        model.open(screen)
        if name:
            screen.teach(model, name)

    review_games(model, show)


def train(model: Model, name: str) -> None:
    """Open drills of a chapter or a lesson. Leaving them returns to the screen that asked."""
    learning = learning_today(model)
    begin(model, runs.training(name, learning, model.random()), learning)


def train_on(model: Model, steps: Sequence[Step]) -> None:
    """Open drills of the idea that a proof uses."""
    train(model, lesson_teaching(steps))


def try_again(model: Model, position: Position, cell: int) -> None:
    """Open a lost position as an exercise that is not scored."""
    begin(model, today.again(position, cell, model.random()), Learning([]))


class CourseScreen(ChoiceScreen):
    """The next step, the day's practice, and below them the seven chapters."""

    title = "Learn"
    width = 60
    keys = (MOVE, CHOOSE, (Command.TRAIN, "train"), BACK, QUIT)

    def __init__(self, learning: Learning) -> None:
        super().__init__()
        self.learning = learning
        self._taught = ""

    def items(self, model: Model) -> list[Item]:
        path = [
            Item(
                f"{'✓' if self.learning.done(each) else ' '} {each.number}  {each.title}",
                each.idea,
                partial(self.teach, model, each.name),
                chapter_status(each, self.learning),
            )
            for each in CHAPTERS.values()
        ]
        return [self._next_step(model), self._practice(model), GAP, *path]

    def _next_step(self, model: Model) -> Item:
        chapter = self.learning.next_chapter(self._taught)
        label = next_step(chapter, self.learning)
        if chapter is None:
            return Item(label, "Now play, and come back to practise.", model.close)
        if self.learning.of(chapter.name).box:
            about = f"That finishes chapter {chapter.number}. Hints are allowed."
            return Item(label, about, partial(_play, model, chapter))
        return Item(label, chapter.idea, partial(self.teach, model, chapter.name, resume=True))

    def _practice(self, model: Model) -> Item:
        due = today.positions_due(self.learning, model.today)
        about = "About five minutes: your own mistakes first, then the ideas that are due."
        value = f"{count(due, 'position')} due" if due else "nothing due"
        return Item("Practice", about, partial(self._practise, model), value)

    def _practise(self, model: Model) -> None:
        if today.positions_due(self.learning, model.today):
            run = today.practice(model.store.load, self.learning, model.today, model.random())
            begin(model, run, self.learning)
        else:
            self.refusal = "Nothing is due. What you learn, and any game you lose, comes back here."

    def command(self, model: Model, command: Command) -> None:
        if command in (Command.TRAIN, Command.TAKE_UP):
            chapters, place = list(CHAPTERS.values()), self.selected - _FIRST_CHAPTER_ROW
            chosen = (
                chapters[place]
                if 0 <= place < len(chapters)
                else self.learning.next_chapter(self._taught)
            )
            name = (chosen or chapters[-1]).name
            begin(model, runs.training(name, self.learning, model.random()), self.learning)
        else:
            super().command(model, command)

    def teach(self, model: Model, name: str, *, resume: bool = False) -> None:
        """Open a chapter or a lesson. After it the next step is selected."""
        self._taught, self.selected = name, 0
        run = runs.named(name, self.learning, model.today, model.random(), resume=resume)
        begin(model, run, self.learning)


def _play(model: Model, chapter: Chapter) -> None:
    """Begin the game that ends a chapter."""
    session = Session(chapter.goal.options(model.new_session(chapter.goal.level).options))
    session.finishes = f"chapter {chapter.number}"
    model.begin(session)
    model.opening_note = f"Win this game to finish {session.finishes}. Hints are allowed."
