"""The course in line mode: the path, and exercises whose cells are named by their coordinates."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from random import Random

from minesweeper_tui.engine.errors import InputError, quoted, whole_number
from minesweeper_tui.engine.game import Action
from minesweeper_tui.engine.position import Position
from minesweeper_tui.formats.grid_text import table
from minesweeper_tui.learn import runs
from minesweeper_tui.learn.course import CHAPTERS, Chapter
from minesweeper_tui.learn.schedule import Learning
from minesweeper_tui.learn.series import Series
from minesweeper_tui.learn.tutor import TYPED, Reply, Run, Tutor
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
from minesweeper_tui.wording.pages import Page, sentences_of

Today = Callable[[], int]
"""Gives the date, which may change while a question waits."""
_HELP = """\
  today                 practise what is due, then go on with the course
  next                  take the next step of the course
  1 to 7                take that chapter
  daily                 play the daily board
  help, quit"""


class LineExercises:
    """Tells the board and the pages of each exercise, and passes on what is typed."""

    def __init__(self, dialogue: Dialogue, store: Store, today: Today, *, brief: bool) -> None:
        self.dialogue, self._say = dialogue, dialogue.say
        self.store, self.today, self._brief = store, today, brief

    def take(self, run: Run, learning: Learning, series: Series | None = None) -> bool:
        """Pose a run's exercises one after another, and tell whether it was taken to its end.

        Each answer is stored, and a `series`' puzzle.
        """
        self.dialogue.help, self._series, self._left = help_of(_VERBS), series, False
        tutor = self._tutor = Tutor(run, learning, TYPED, self.store.keep_answer)
        tutor.look_ahead()
        while not self._left and tutor.advance(self.today()):
            self._pose()
            while not (tutor.answered or self._gave_up or self._left):
                self.dialogue.ask("Move: ", lambda line: obey(_VERBS, self, line))
                if series:
                    for preference in series.keep(tutor.exercise, drop=self._gave_up).items():
                        self.store.remember(*preference)
                self.store.flush()
            if not self._left:
                tutor.look_ahead()
                tutor.save()
                self.store.flush()
            if tutor.answered:
                self._wait(tutor.reply)
        self._say(*filter(None, [tutor.failure]))
        return not (self._left or tutor.failure)

    @property
    def position(self) -> Position:
        return self._exercise.game.position

    def _pose(self) -> None:
        self._exercise = self._tutor.exercise
        self._gave_up = False
        self._unread: Sequence[Page] = ()
        """The pages of a hint that are still to come."""
        self._say("", self._exercise.title)
        self.board()
        self._tell(self._exercise.task())

    def _wait(self, reply: Reply) -> None:
        """Let the feedback be heard before the next board comes."""
        if reply.command:
            self._say(f"To share this puzzle: {reply.command}")

        def read(text: str) -> None:
            self._left = text.lower() == "back"
            if reply.hardest and text.lower() == "hint":
                self._tell_position(reply.hardest[0])
                self._tell(reply.hardest[1])
                self.dialogue.ask("Press Enter to go on: ", read)
            elif text and not self._left:
                raise InputError("this board is over; press Enter to go on, or type back")

        hardest = "Type hint for its hardest step. " if reply.hardest else ""
        self.dialogue.ask(f"{hardest}Press Enter to go on: ", read)

    def move(self, numbers: list[str], *, flag: bool = False) -> None:
        # The form of the classic game, x y 0 or x y 1, works too.
        if len(numbers) != 2 and (flag or numbers[2:] not in (["0"], ["1"])):
            raise InputError("type a column and a row: 3 1 reveals that cell, and f 3 1 flags it")
        cell, flag = read_move(self, numbers, flag=flag)
        action = Action.FLAG if flag else Action.REVEAL
        self._follow(self.position, self._exercise.move(cell, action))

    def easy(self, _: list[str]) -> None:
        self._follow(self.position, self._exercise.play_singles())

    def hint(self, _: list[str]) -> None:
        exercise, centre = self._exercise, self.position.grid.centre
        page, *self._unread = self._unread or exercise.hint(centre) or exercise.task()
        self._say(*page.sentences, *(["(Type hint for more.)"] if self._unread else []))

    def explain(self, numbers: list[str]) -> None:
        if not (pages := self._exercise.explain(read_cell(self.position.grid, "explain", numbers))):
            raise InputError("explain works only on a whole board; type hint")
        self._tell(pages)

    def level(self, numbers: list[str]) -> None:
        if self._series is None:
            raise InputError("only minesweeper puzzle has levels to choose from")
        self._series.choose(whole_number(" ".join(numbers), "the puzzle level"))
        self._gave_up = True

    def skip(self, _: list[str]) -> None:
        self._gave_up = True

    def back(self, _: list[str]) -> None:
        self._left = True

    def _follow(self, before: Position, reply: Reply) -> None:
        reply, game = self._tutor.score(reply, self.today()), self._exercise.game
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
        for title, run in groupby(pages, lambda page: page.title):
            self._say(*filter(None, [title]), *sentences_of(run))


_VERBS: list[Verb[LineExercises]] = [
    Verb("x y", "reveal the cell in column x, row y", LineExercises.move),
    Verb("f x y", "flag it", lambda lines, numbers: lines.move(numbers, flag=True)),
    *DESCRIBING,
    Verb("board", "give the whole board again", LineExercises.board),
    Verb("hint", "get a hint; type it again for more", LineExercises.hint, ("i",)),
    Verb("explain x y", "on a whole board, explain a cell", LineExercises.explain, ("why", "e")),
    Verb("easy", "in a puzzle, make every move that needs just one number", LineExercises.easy),
    Verb("level n", "in a puzzle, go to that puzzle level", LineExercises.level),
    Verb("skip", "go to the next board", LineExercises.skip),
    Verb("back", "leave these exercises", LineExercises.back),
]


class LineCourse:
    """Lists the path, and takes the step that the player types, until they leave."""

    def __init__(self, exercises: LineExercises, play: Callable[[Chapter | None], None]) -> None:
        """`play` plays the game that ends a chapter, or with None the daily board."""
        self._exercises, self._dialogue, self._play = exercises, exercises.dialogue, play
        self._store, self._today, self._rng = exercises.store, exercises.today, Random()
        self._learning = self._store.learning().as_of(self._today())
        self._taught = ""

    def run(self, name: str | None) -> None:
        """Begin with the chapter or the pattern of this name, if there is one."""
        self._dialogue.say("A cell is named by its column, then its row. Type help for more.")
        if name:
            self._teach(name)
        while True:
            self._learning = self._store.learning().as_of(self._today())
            self._dialogue.say("", *self._path())
            # After a chapter, Enter goes on with the course.
            usual = "next" if self._taught and self._learning.next_chapter() else "today"
            self._ask("Type today, next or a chapter's number.", usual)

    def _ask(self, question: str, usual: str) -> None:
        self._dialogue.help = _HELP
        question += f" Enter means {usual}: "
        self._dialogue.ask(question, lambda text: self._choice(text or usual))()

    def _path(self) -> list[str]:
        learning, planned = self._learning, runs.plan(self._learning, self._today())
        states = ((each, runs.chapter_status(each, learning)) for each in CHAPTERS.values())
        lines = [f"{each.number}. {each.title}: {state}".rstrip(": ") for each, state in states]
        step = runs.next_step(learning.next_chapter(self._taught), learning)
        return [*lines, f"Today takes {planned.length}. {planned}", step]

    def _choice(self, text: str) -> Callable[[], None]:
        word, chapter = text.lower(), self._learning.next_chapter(self._taught)
        for each in CHAPTERS.values():
            if word in (str(each.number), each.name):
                return partial(self._teach, each.name)
        if word in ("today", "practice", "practise"):
            return self._play_today
        if word == "daily":
            return partial(self._play, None)
        if word == "back":
            return lambda: None
        if word != "next":
            raise InputError(f"{quoted(text)} is no choice here; help lists them")
        if chapter is None:
            raise InputError("the course is done; type today, or a chapter's number")
        if self._learning.only_game_left(chapter):
            return partial(self._play, chapter)
        return partial(self._teach, chapter.name)

    def _teach(self, name: str) -> None:
        self._taught = name
        run = runs.named(name, self._learning, self._today(), self._rng)
        self._exercises.take(run, self._learning)

    def _play_today(self) -> None:
        learning, self._taught = self._learning, ""
        planned = runs.plan(learning, self._today())
        run = runs.sitting(planned, self._store.load, learning, self._today(), self._rng)
        if not self._exercises.take(run, learning):
            return
        if planned.game:
            self._play(planned.chapter)
        self._learning = self._store.learning().as_of(self._today())
        self._dialogue.say("", "Today is done.", *runs.summary(self._learning, self._today()))
        self._ask("Type daily for the daily board, or back for the course.", "daily")
