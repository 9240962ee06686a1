"""An exercise: a board and a task, which judges the moves made on it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import NamedTuple

from minesweeper_tui.engine.game import Action, Game
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn.feedback import SINGLES_FROM, TYPED
from minesweeper_tui.learn.schedule import Mark
from minesweeper_tui.play.replay import session_at
from minesweeper_tui.solver.sampling import layout_given
from minesweeper_tui.wording.pages import Page, Voice

Run = Iterator["Exercise"]
"""A run of exercises. It is asked for the next only once the last is answered."""


class Reply(NamedTuple):
    """What an exercise says to a move."""

    pages: Sequence[Page] = ()
    remark: str = ""
    right: bool | None = None
    """None while the exercise goes on."""
    mark: Mark | None = None
    """How the answer counts towards the exercise's `subject`, if it does."""
    notes: Sequence[tuple[str, Mark]] = ()
    """Other subjects and their marks, to be stored without a word."""
    command: str = ""
    """The command that passes a solved puzzle on."""
    hardest: tuple[Position, list[Page]] | None = None
    """A solved puzzle's hardest step."""


class Exercise(ABC):
    """One board and one task. The kinds are in `kinds`, and a puzzle is in `series`."""

    title = ""
    """The run gives it."""
    keys = TYPED
    """The tutor gives them."""
    subject: str | None = None
    """What the answer is stored under."""
    card: str | None = None
    """The chapter or lesson whose round the answer is part of."""
    hinted = False
    has_hints = True
    whole_board = False
    """Whether it lasts until the board is clear."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.posed = game.position

    @abstractmethod
    def task(self) -> list[Page]: ...

    def move(self, cell: int, asked: Action) -> Reply:
        """Judge a reveal, chord or flag, and play it if it is accepted."""
        return Reply()

    def hint(self, cursor: int) -> list[Page]:
        """Return the pages that argue for a move, if the task has not told them."""
        return []

    def explain(self, cell: int) -> list[Page]:
        """Return the reason for a cell, as only a whole board does."""
        return []

    def play_singles(self) -> Reply:
        return Reply(remark=f"That works only in puzzles, from level {SINGLES_FROM} up.")

    def read_first(self, cell: int) -> bool:
        """Tell whether the task must be read to its end before a move on this cell is tried."""
        return False

    def start(self) -> int:
        """Return the cell for the cursor to start on. It tells nothing."""
        return self._idle_cell(self.posed.grid.centre, ())

    def _idle_cell(self, near: int, avoid: Collection[int]) -> int:
        """Return an open cell on which one Space too many does no harm."""
        grid = self.posed.grid
        x, y = grid.xy(near)

        def distance(cell: int) -> int:
            column, row = grid.xy(cell)
            return abs(column - x) + abs(row - y)

        opened = (cell for cell in grid.cells() if self.posed.number(cell) is not None)
        idle = (c for c in opened if c not in avoid and not self.game.targets(Action.CHORD, c))
        return min(idle, key=distance, default=grid.centre)

    def voice(self) -> Voice:
        """Return a fresh voice, whose letters start at A."""
        board = self.game.position if self.whole_board else self.posed
        return Voice(board, spoken=self.keys.spoken)


def game_at(position: Position, rng: Random) -> Game:
    """Return a game at this position. Its mines are drawn afresh, so none can be remembered."""
    layout = layout_given(position, {}, rng)
    assert layout is not None
    return session_at(position, layout).game


def titled(title: str, run: Run) -> Run:
    for exercise in run:
        exercise.title = title
        yield exercise
