"""Today and the course, and the ways into their exercises and games."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from minesweeper_tui.deal.options import Level, daily_options
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn import runs
from minesweeper_tui.learn.course import CHAPTERS, Chapter, lesson_teaching
from minesweeper_tui.learn.findings import GAMES_AT_ONCE, Findings, read_games
from minesweeper_tui.learn.schedule import Learning
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Binding, KeyTable, Model
from minesweeper_tui.ui.screens.exercise import begin, find, learning_today
from minesweeper_tui.ui.screens.widgets import GAP, ChoiceScreen, Item

_FIRST_CHAPTER_ROW = 3


def review_games(
    model: Model, then: Callable[[list[Findings]], object], limit: int = GAMES_AT_ONCE
) -> None:
    """Find what the latest finished games have to teach, store it, and go on."""

    def keep(found: list[Findings]) -> None:
        model.store.keep_findings(found)
        then(found)

    find(model, "Reading your games", partial(read_games, model.store.unreviewed(limit)), keep)


def open_course(model: Model, name: str | None = None) -> None:
    """Open the path, and if a chapter or a pattern is named, that on top."""

    def show(_: list[Findings]) -> None:
        model.open(screen := CourseScreen(learning_today(model)))
        if name:
            screen.teach(model, name)

    review_games(model, show)


def train(model: Model, name: str, usual: float = 0) -> None:
    """Open practice of a chapter or a lesson. Leaving them returns to the screen that asked."""
    learning = learning_today(model)
    begin(model, runs.training(name, learning, model.random()), learning, usual=usual)


def train_on(model: Model, steps: Sequence[Step]) -> None:
    """Open practice of the idea that a proof uses."""
    train(model, lesson_teaching(steps))


def try_again(model: Model, position: Position, cell: int) -> None:
    """Open a lost position as an exercise that is not scored."""
    begin(model, runs.again(position, cell, model.random()), Learning([]))


def today_item(model: Model, learning: Learning) -> Item:
    planned = runs.plan(learning, model.today)
    return Item("Today", str(planned), partial(_play_today, model, learning), planned.length)


def open_today(model: Model) -> None:
    review_games(model, lambda _: _play_today(model, learning_today(model)))


def _play_today(model: Model, learning: Learning) -> None:
    """Play what is due, then the next step of the course, and sum up."""
    planned = runs.plan(learning, model.today)

    def end() -> None:
        if planned.chapter and planned.game:
            _play(model, planned.chapter, in_today=True)
        else:
            model.open(DoneScreen(model))

    run = runs.sitting(planned, model.store.load, learning, model.today, model.random())
    begin(model, run, learning, end)


def _play(model: Model, chapter: Chapter, *, in_today: bool = False) -> None:
    """Go on with the game that ends a chapter, or begin it."""
    options = chapter.goal.options(model.new_session(chapter.goal.level).options)
    session = model.store.chapter_game(options, f"chapter {chapter.number}")
    model.store.keep_answer(runs.game_begun(chapter, model.today))
    model.begin(session)
    model.in_today = in_today
    model.opening_note = f"Win this game to finish {session.finishes}. Hints are allowed."


def after_game(model: Model) -> None:
    """Go on from a chapter's game: to the end of Today, to the next chapter, or to another try."""
    if model.in_today and model.session.game.over:
        model.open(DoneScreen(model))
    else:
        names = {f"chapter {each.number}": each.name for each in CHAPTERS.values()}
        _go_on(model, names.get(model.session.finishes, ""))


def _go_on(model: Model, taught: str = "") -> None:
    """Open the course, and take its next step."""
    model.open(screen := CourseScreen(learning_today(model), taught))
    screen.take_next_step(model)


def play_daily(model: Model, level: Level) -> None:
    model.begin(model.store.daily(daily_options(level, model.today, model.settings.win)))


class DoneScreen(ChoiceScreen):
    """The end of Today: what was done, the streak, and the daily board."""

    title = "Today is done"
    width = 60

    def __init__(self, model: Model) -> None:
        self._learning = learning_today(model)
        self._said = runs.summary(self._learning, model.today)
        self.selected = len(self._said) + 1

    def items(self, model: Model) -> list[Item]:
        level = daily_options(model.session.options.level, model.today, model.settings.win).level
        daily = partial(play_daily, model, level)
        items = [*(Item(line, "") for line in self._said), GAP]
        items.append(Item("Daily board", "The same board for everyone today.", daily, level.title))
        if chapter := self._learning.next_chapter():
            label = runs.next_step(chapter, self._learning)
            items.append(Item(label, "Go on with the course now.", partial(self._more, model)))
        return items

    def _more(self, model: Model) -> None:
        model.close()
        _go_on(model)


class CourseScreen(ChoiceScreen):
    """Today, the next step of the course, and below them the seven chapters."""

    title = "Learn"
    width = 60

    def __init__(self, learning: Learning, taught: str = "") -> None:
        self.learning, self._taught = learning, taught

    def items(self, model: Model) -> list[Item]:
        path = [
            Item(
                f"{'✓' if self.learning.done(each) else ' '} {each.number}  {each.title}",
                each.idea,
                partial(self._take, model, each),
                runs.chapter_status(each, self.learning),
            )
            for each in CHAPTERS.values()
        ]
        chapter = self.learning.next_chapter(self._taught)
        about = chapter.idea if chapter else "Today now has puzzles for you."
        if chapter and self.learning.only_game_left(chapter):
            about = f"That finishes chapter {chapter.number}. Hints are allowed."
        label = runs.next_step(chapter, self.learning)
        step = Item(label, about, partial(self.take_next_step, model))
        return [today_item(model, self.learning), step, GAP, *path]

    def take_next_step(self, model: Model) -> None:
        if chapter := self.learning.next_chapter(self._taught):
            self._take(model, chapter)
        else:
            self.selected = 0

    def _take(self, model: Model, chapter: Chapter) -> None:
        if self.learning.only_game_left(chapter):
            _play(model, chapter)
        else:
            self.teach(model, chapter.name)

    def _practise(self, model: Model) -> None:
        chapters, place = list(CHAPTERS.values()), self.selected - _FIRST_CHAPTER_ROW
        chosen = chapters[place] if place >= 0 else self.learning.next_chapter(self._taught)
        name = (chosen or chapters[-1]).name
        begin(model, runs.training(name, self.learning, model.random()), self.learning)

    KEYS: ClassVar[KeyTable] = ChoiceScreen.keys_with(
        {Command.TRAIN: Binding(_practise, "practise this chapter", "practise")}
    )

    def teach(self, model: Model, name: str) -> None:
        """Open a chapter or a lesson. After it the next step is selected."""
        self._taught, self.selected = name, 1
        begin(model, runs.named(name, self.learning, model.today, model.random()), self.learning)
