"""Exercises in line mode, where cells are named by their coordinates."""

from collections.abc import Callable, Sequence

from minesweeper_tui.engine.errors import InputError, whole_number
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import Position
from minesweeper_tui.formats.grid_text import table
from minesweeper_tui.learn.puzzles.making import LEVELS
from minesweeper_tui.learn.puzzles.telling import command_for
from minesweeper_tui.learn.series import Series
from minesweeper_tui.learn.tutor import Tutor
from minesweeper_tui.plain import speech
from minesweeper_tui.plain.commands import DESCRIBING, Dialogue, Verb, obey, read_cell, read_move
from minesweeper_tui.storage.store import Store
from minesweeper_tui.wording.pages import Page

_HELP = """\
  x y          reveal the cell in column x, row y
  f x y        flag it
  look x y     describe a cell and its neighbours
  row y        describe a row
  column x     describe a column
  numbers      list the unfinished numbers
  board        give the whole board again
  hint         get a hint; type it again for more
  why x y      on a whole board, explain a cell
  easy         in a puzzle, play all that single numbers give
  level n      in a puzzle, go to that level
  skip, back   go to the next board, or leave these exercises
  help, quit"""
_HARDEST = "Type hint for its hardest step, or nothing to go on: "


def play_run(
    dialogue: Dialogue,
    tutor: Tutor,
    store: Store,
    today: int,
    *,
    brief: bool,
    series: Series | None = None,
) -> None:
    """Pose a tutor's exercises one after another. Store each answer, and a `series`' puzzle."""
    dialogue.help = _HELP
    asker = _Asker(dialogue, tutor, today, brief)
    tutor.look_ahead()
    while tutor.advance(today):
        asker.pose()
        wanted = True
        while wanted and tutor.right is None:
            wanted = dialogue.ask("Move: ", asker.obey)
            while tutor.unsaved:
                store.keep_answer(tutor.unsaved.pop(0))
            if series:
                for preference in series.keep(tutor.exercise, drop=asker.gave_up).items():
                    store.remember(*preference)
            store.flush()
        if tutor.right and (puzzle := tutor.exercise.puzzle):
            asker.end_puzzle(command_for(puzzle))
        tutor.look_ahead()
    dialogue.say(*filter(None, [tutor.failure]))


class _Asker:
    """Tells the board and the pages of a tutor's exercise, and passes on what is typed."""

    def __init__(self, dialogue: Dialogue, tutor: Tutor, today: int, brief: bool) -> None:
        self.dialogue, self._say = dialogue, dialogue.say
        self._tutor, self._today, self._brief = tutor, today, brief
        self._unread: Sequence[Page] = ()
        """The pages of a hint that are still to come."""
        self.gave_up = False

    def pose(self) -> None:
        exercise, self._unread = self._tutor.exercise, ()
        if not exercise.closing:
            self._say("", exercise.title)
            self._tell_board()
        self._tell(self._tutor.pages)

    def obey(self, text: str) -> bool:
        """Carry out one line, and tell whether the exercise is still wanted."""
        word, *numbers = text.lower().translate(str.maketrans("(,)", "   ")).split() or [""]
        tutor, position = self._tutor, self._tutor.exercise.game.position
        self.gave_up = word in ("skip", "level")
        if word == "back":
            tutor.stop()
        elif word == "board":
            self._tell_board()
        elif word in ("hint", "i"):
            self._hint()
        elif word == "why":
            self._why(read_cell(position.grid, word, numbers))
        elif word == "easy":
            self._play(lambda: tutor.play_singles(self._today))
        elif word == "level":
            tutor.choose_level(_level(numbers), self._today)
        elif word != "skip":
            obey(_VERBS, self, text)
        return not (self.gave_up or word == "back")

    @property
    def position(self) -> Position:
        return self._tutor.exercise.game.position

    def move(self, numbers: list[str], *, flag: bool = False) -> None:
        cell, flag = read_move(self, numbers, flag=flag)
        asked = Action.FLAG if flag else Action.REVEAL
        self._play(lambda: self._tutor.move(cell, asked, self._today))

    def end_puzzle(self, command: str) -> None:
        self._say(f"To pass it on: {command}")
        if self._tutor.has_hardest_step and self.dialogue.ask(_HARDEST, str.lower) == "hint":
            self._tutor.hint(0)
            self._tell_position(self._tutor.position)
            self._tell(self._tutor.pages)

    def _why(self, cell: int) -> None:
        if not self._tutor.explain(cell):
            raise InputError("why works only on a whole board; type hint")
        self._tell(self._tutor.pages)

    def _hint(self) -> None:
        if not self._unread:
            self._tutor.hint(self._tutor.exercise.game.grid.centre)
            self._unread = self._tutor.pages
        page, *self._unread = self._unread
        self._say(*page.sentences, *(["(Type hint for more.)"] if self._unread else []))

    def _play(self, move: Callable[[], str]) -> None:
        tutor, game = self._tutor, self._tutor.exercise.game
        before, pages = game.position, tutor.pages
        remark = move()
        if game.position != before:
            self._unread = ()
            if self._brief:
                self._say(speech.changed(game, speech.difference(before, game.position)))
            elif tutor.right is None or tutor.exercise.clearing:
                self._tell_board()
        self._say(*filter(None, [remark]))
        if tutor.pages is not pages:
            self._tell(tutor.pages)

    def _tell_board(self) -> None:
        game = self._tutor.exercise.game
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


_VERBS: list[Verb[_Asker]] = [
    Verb("x y", "reveal the cell in column x, row y", _Asker.move),
    Verb("f x y", "flag it", lambda asker, numbers: asker.move(numbers, flag=True)),
    *DESCRIBING,
]


def _level(numbers: list[str]) -> int:
    level = whole_number(" ".join(numbers), "the level")
    if level not in LEVELS:
        raise InputError(f"the levels go from {LEVELS[0]} to {LEVELS[-1]}")
    return level
