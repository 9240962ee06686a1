"""Exercises: a board and a task."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn.clearing import Clearing
from minesweeper_tui.learn.guessing import GuessDrill
from minesweeper_tui.learn.puzzles.making import Puzzle
from minesweeper_tui.play.positions import session_at
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.solver.sampling import layout_given
from minesweeper_tui.wording.pages import Paragraph

Run = Iterator["Exercise"]
"""A run of exercises. It is asked for the next only once the last is answered."""


class Exercise(NamedTuple):
    """One board and one task. In a `guided` one the argument comes first, and nothing is scored."""

    title: str
    game: Game
    intro: Sequence[Paragraph]
    step: Step | None = None
    """What there is to find. With none, the task is to reveal any sure cell."""
    cells: frozenset[int] = frozenset()
    """The moves that it is about."""
    guided: Action | None = None
    """The kind of move that a guided exercise asks for."""
    subject: str | None = None
    """What the answer is stored under."""
    card: str | None = None
    """The chapter or lesson whose round the answer is part of."""
    named: bool = True
    """Whether the task names the idea. If not, any proved move counts."""
    cursor: int | None = None
    outro: Sequence[Paragraph] = ()
    shape: Sequence[int] = ()
    """The cells to mark beside the outro."""
    guess: GuessDrill | None = None
    """The guess to find, where nothing is sure."""
    clearing: Clearing | None = None
    """The referee, if the task is to clear the whole board."""
    puzzle: Puzzle | None = None
    closing: str = ""
    """The heading of a run's last words. They come in the `intro`, and ask for no move."""


def game_at(position: Position, rng: Random) -> Game:
    """Return a game at this position. Its mines are drawn afresh, so none can be remembered."""
    layout = layout_given(position, {}, rng)
    assert layout is not None
    return session_at(position, layout).game
