"""The course in line mode: the path, and exercises whose cells are named by their coordinates."""

from collections.abc import Callable, Sequence
from random import Random

from minesweeper_tui.engine.errors import InputError, quoted, whole_number
from minesweeper_tui.engine.game import Action
from minesweeper_tui.engine.position import Position
from minesweeper_tui.formats.grid_text import table
from minesweeper_tui.learn import runs, today
from minesweeper_tui.learn.course import CHAPTERS, Goal
from minesweeper_tui.learn.exercise import Reply, Run
from minesweeper_tui.learn.feedback import TYPED, chapter_status, next_step
from minesweeper_tui.learn.puzzles import LEVELS
from minesweeper_tui.learn.schedule import Learning, Mark, choice_subject
from minesweeper_tui.learn.series import Series
from minesweeper_tui.learn.tutor import Tutor
from minesweeper_tui.plain import speech
from minesweeper_tui.plain.commands import (
    DESCRIBING,
    Dialogue,
    Verb,
    help_of,
    obey,
    read_cell,
    read_move,
)
from minesweeper_tui.storage.store import Store
from minesweeper_tui.wording.game import count
from minesweeper_tui.wording.pages import Page

_HARDEST = "Type hint for its hardest step, or nothing to go on: "
_HELP = """\
  next, or just Enter   take the next step
  1 to 7                take that chapter
  practice              practise what is due
  help, quit"""


class LineExercises:
    """Tells the board and the pages of each exercise, and passes on what is typed."""

    def __init__(self, dialogue: Dialogue, store: Store, today: int, *, brief: bool) -> None:
        self.dialogue, self._say = dialogue, dialogue.say
        self._store, self._today, self._brief = store, today, brief

    def take(self, run: Run, learning: Learning, series: Series | None = None) -> None:
        """Pose a run's exercises one after another. Store each answer, and a `series`' puzzle."""
        self.dialogue.help = help_of(_VERBS)
        tutor = self._tutor = Tutor(run, learning, TYPED, self._store.keep_answer)
        tutor.look_ahead()
        while tutor.advance(self._today):
            self._pose()
            while not (tutor.answered or self._gave_up or self._left):
                self.dialogue.ask("Move: ", lambda line: obey(_VERBS, self, line))
                if series:
                    for preference in series.keep(tutor.exercise, drop=self._gave_up).items():
                        self._store.remember(*preference)
                self._store.flush()
            self._end(tutor.reply)
            tutor.look_ahead()
        self._say(*filter(None, [tutor.failure]))

    @property
    def position(self) -> Position:
        return self._exercise.game.position

    def _pose(self) -> None:
        self._exercise = self._tutor.exercise
        self._gave_up = self._left = False
        self._unread: Sequence[Page] = ()
        """The pages of a hint that are still to come."""
        if not self._tutor.answered:
            self._say("", self._exercise.title)
            self.board()
        self._tell(self._exercise.task())

    def _end(self, reply: Reply) -> None:
        if reply.command:
            self._say(f"To pass it on: {reply.command}")
        if reply.hardest and self.dialogue.ask(_HARDEST, str.lower) == "hint":
            position, pages = reply.hardest
            self._tell_position(position)
            self._tell(pages)

    def move(self, numbers: list[str], *, flag: bool = False) -> None:
        cell, flag = read_move(self, numbers, flag=flag)
        before = self.position
        self._follow(before, self._exercise.move(cell, Action.FLAG if flag else Action.REVEAL))

    def easy(self, _: list[str]) -> None:
        self._follow(self.position, self._exercise.play_singles())

    def hint(self, _: list[str]) -> None:
        exercise, centre = self._exercise, self.position.grid.centre
        page, *self._unread = self._unread or exercise.hint(centre) or exercise.task()
        self._say(*page.sentences, *(["(Type hint for more.)"] if self._unread else []))

    def why(self, numbers: list[str]) -> None:
        if not (pages := self._exercise.explain(read_cell(self.position.grid, "why", numbers))):
            raise InputError("why works only on a whole board; type hint")
        self._tell(pages)

    def level(self, numbers: list[str]) -> None:
        level = whole_number(" ".join(numbers), "the level")
        if level not in LEVELS:
            raise InputError(f"the levels go from {LEVELS[0]} to {LEVELS[-1]}")
        self._tutor.note(choice_subject(level), Mark.RIGHT, self._today)
        self._gave_up = True

    def skip(self, _: list[str]) -> None:
        self._gave_up = True

    def back(self, _: list[str]) -> None:
        self._tutor.stop()
        self._left = True

    def _follow(self, before: Position, reply: Reply) -> None:
        reply, game = self._tutor.score(reply, self._today), self._exercise.game
        if game.position != before:
            self._unread = ()
            if self._brief:
                self._say(speech.changed(game, speech.difference(before, game.position)))
            elif reply.right is None or game.over:
                self.board()
        self._say(*filter(None, [reply.remark]))
        self._tell(reply.pages)

    def board(self, _: Sequence[str] = ()) -> None:
        game = self._exercise.game
        if self._brief:
            self._say(speech.size(game))
        self._tell_position(game.position)
        self._say(f"Mines left: {game.mines_left}")

    def _tell_position(self, position: Position) -> None:
        if self._brief:
            for y in range(1, position.height + 1):
                self._say(*speech.row(position, y))
        else:
            self._say(f"\n{table(position.rows())}\n")

    def _tell(self, pages: Sequence[Page]) -> None:
        title = ""
        for page in pages:
            self._say(*([page.title] if page.title not in ("", title) else []), *page.sentences)
            title = page.title


_VERBS: list[Verb[LineExercises]] = [
    Verb("x y", "reveal the cell in column x, row y", LineExercises.move),
    Verb("f x y", "flag it", lambda lines, numbers: lines.move(numbers, flag=True)),
    *DESCRIBING,
    Verb("board", "give the whole board again", LineExercises.board),
    Verb("hint", "get a hint; type it again for more", LineExercises.hint, ("i",)),
    Verb("why x y", "on a whole board, explain a cell", LineExercises.why),
    Verb("easy", "in a puzzle, play all that single numbers give", LineExercises.easy),
    Verb("level n", "in a puzzle, go to that level", LineExercises.level),
    Verb("skip", "go to the next board", LineExercises.skip),
    Verb("back", "leave these exercises", LineExercises.back),
]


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
        if due := today.positions_due(learning, self._today):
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
            if not today.positions_due(self._learning, self._today):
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
        run = today.practice(self._store.load, self._learning, self._today, self._rng)
        self._exercises.take(run, self._learning)
