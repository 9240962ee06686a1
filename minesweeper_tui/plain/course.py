"""The course in line mode: the path, and exercises in questions and answers."""

from collections.abc import Callable
from random import Random

from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.learn import practice, runs
from minesweeper_tui.learn.course import CHAPTERS, Goal
from minesweeper_tui.learn.feedback import chapter_status, next_step
from minesweeper_tui.plain.commands import Dialogue
from minesweeper_tui.plain.exercises import LineExercises
from minesweeper_tui.storage.store import Store
from minesweeper_tui.wording.game import count

_HELP = """\
  next, or just Enter   take the next step
  1 to 7                take that chapter
  practice              practise what is due
  help, quit"""


class LineCourse:
    """Lists the path, and takes the step that the player types, until they leave."""

    def __init__(
        self,
        dialogue: Dialogue,
        store: Store,
        today: int,
        play: Callable[[Goal], None],
        *,
        brief: bool,
    ) -> None:
        """`play` plays the real game that ends a chapter."""
        self._dialogue, self._store, self._today = dialogue, store, today
        self._play, self._rng = play, Random()
        self._exercises = LineExercises(dialogue, store, today, brief=brief)
        self._learning = store.learning().as_of(today)
        self._taught = ""

    def run(self, name: str | None) -> None:
        """Begin with the chapter or the pattern of this name, if there is one."""
        self._dialogue.say("A cell is named by its column, then its row. Type help for more.")
        if name:
            self._teach(name)
        while True:
            self._learning = self._store.learning().as_of(self._today)
            self._dialogue.help = _HELP
            self._dialogue.say("", *self._path())
            self._dialogue.ask("Type next, a chapter's number, or practice: ", self._choice)()

    def _path(self) -> list[str]:
        learning, chapter = self._learning, self._learning.next_chapter(self._taught)
        lines = [
            ": ".join(
                filter(None, (f"{each.number}. {each.title}", chapter_status(each, learning)))
            )
            for each in CHAPTERS.values()
        ]
        if due := practice.positions_due(learning, self._today):
            lines.append(f"Practice: {count(due, 'position')} due.")
        return [*lines, next_step(chapter, learning)]

    def _choice(self, text: str) -> Callable[[], None]:
        names = {
            key: each.name for each in CHAPTERS.values() for key in (str(each.number), each.name)
        }
        word, chapter = text.lower(), self._learning.next_chapter(self._taught)
        if word in names:
            return lambda: self._teach(names[word])
        if word in ("practice", "practise"):
            if not practice.positions_due(self._learning, self._today):
                raise InputError("nothing is due")
            return self._practise
        if word not in ("", "next"):
            raise InputError(f"{quoted(text)} is no step; type help for the choices")
        if chapter is None:
            raise InputError("the course is done; type a chapter's number to take it again")
        if self._learning.of(chapter.name).box:
            return lambda: self._play(chapter.goal)
        return lambda: self._teach(chapter.name, resume=True)

    def _teach(self, name: str, *, resume: bool = False) -> None:
        self._taught = name
        run = runs.named(name, self._learning, self._today, self._rng, resume=resume)
        self._exercises.take(run, self._learning)

    def _practise(self) -> None:
        run = practice.practice(self._store.load, self._learning, self._today, self._rng)
        self._exercises.take(run, self._learning)
