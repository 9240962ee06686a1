"""Exercises in line mode, where cells are named by their coordinates."""

from collections.abc import Sequence

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.formats.grid_text import table
from minesweeper_tui.learn.tutor import Tutor
from minesweeper_tui.plain import answers, speech
from minesweeper_tui.plain.dialogue import Dialogue
from minesweeper_tui.storage.store import Store
from minesweeper_tui.wording.pages import Page

_HELP = """\
  x y          reveal the cell in column x, row y
  f x y        flag it
  look x y     describe a cell and its neighbours
  row y        describe a row
  board        give the whole board again
  hint         get a hint; type it again for more
  why x y      on a whole board, explain a cell
  skip, back   go to the next board, or leave these exercises
  help, quit"""


def play_run(dialogue: Dialogue, tutor: Tutor, store: Store, today: int, *, brief: bool) -> None:
    """Pose a tutor's exercises one after another, and store each answer."""
    dialogue.help = _HELP
    asker = _Asker(dialogue, tutor, today, brief)
    tutor.look_ahead()
    while tutor.advance(today):
        asker.pose()
        while tutor.right is None and dialogue.ask("Move: ", asker.obey):
            while tutor.unsaved:
                store.keep_answer(tutor.unsaved.pop(0))
                store.flush()
        tutor.look_ahead()
    dialogue.say(*filter(None, [tutor.failure]))


class _Asker:
    """Tells the board and the pages of a tutor's exercise, and passes on what is typed."""

    def __init__(self, dialogue: Dialogue, tutor: Tutor, today: int, brief: bool) -> None:
        self._dialogue, self._say = dialogue, dialogue.say
        self._tutor, self._today, self._brief = tutor, today, brief
        self._unread: Sequence[Page] = ()
        """The pages of a hint that are still to come."""

    def pose(self) -> None:
        exercise, self._unread = self._tutor.exercise, ()
        if not exercise.closing:
            self._say("", exercise.title)
            self._tell_board()
        self._tell(self._tutor.pages)

    def obey(self, text: str) -> bool:
        """Carry out one line, and tell whether the exercise is still wanted."""
        word, *numbers = answers.words_of(text.lower()) or [""]
        tutor, position = self._tutor, self._tutor.exercise.game.position
        if word == "back":
            tutor.stop()
        elif word == "board":
            self._tell_board()
        elif word in ("hint", "i"):
            self._hint()
        elif word == "why":
            if not tutor.explain(answers.read_cell(position.grid, word, numbers)):
                raise InputError("why works only on a whole board; type hint")
            self._tell(tutor.pages)
        elif described := answers.described(position, word, numbers):
            self._say(*described)
        elif word != "skip":
            self._move(*answers.read_move(self._dialogue, position.grid, text))
        return word not in ("skip", "back")

    def _hint(self) -> None:
        if not self._unread:
            self._tutor.hint(self._tutor.exercise.game.grid.centre)
            self._unread = self._tutor.pages
        page, *self._unread = self._unread
        self._say(*page.sentences, *(["(Type hint for more.)"] if self._unread else []))

    def _move(self, cell: int, flag: bool) -> None:
        tutor, game = self._tutor, self._tutor.exercise.game
        before, pages = game.position, tutor.pages
        remark = tutor.move(cell, Action.FLAG if flag else Action.REVEAL, self._today)
        if game.position != before:
            self._unread = ()
            if self._brief:
                self._say(speech.changed(game, speech.difference(before, game.position)))
            elif tutor.right is None or tutor.exercise.whole:
                self._tell_board()
        self._say(*filter(None, [remark]))
        if tutor.pages is not pages:
            self._tell(tutor.pages)

    def _tell_board(self) -> None:
        game = self._tutor.exercise.game
        if self._brief:
            rows = (speech.row(game.position, y) for y in range(1, game.grid.height + 1))
            self._say(speech.size(game), *(line for row in rows for line in row))
        else:
            self._say(f"\n{table(game.position.rows())}\n")
        self._say(f"Mines left: {game.mines_left}")

    def _tell(self, pages: Sequence[Page]) -> None:
        title = ""
        for page in pages:
            self._say(*([page.title] if page.title not in ("", title) else []), *page.sentences)
            title = page.title
