"""The solver from Python. `minesweeper_tui` gives these names; docs/library.md describes them."""

from functools import cached_property
from typing import NamedTuple, TypeVar

from minesweeper_tui.deal import grades
from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import Deal, Difficulty, Level, Options
from minesweeper_tui.engine import Game, InputError, Layout, Position
from minesweeper_tui.engine.board import measure
from minesweeper_tui.engine.errors import one_of
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.layout import seeded
from minesweeper_tui.formats import catalogue, sharing
from minesweeper_tui.solver import analysis
from minesweeper_tui.solver.guess.choice import best_move
from minesweeper_tui.solver.partial import Question, cut_open, provable
from minesweeper_tui.wording.arguments import ExplainedStep, Point, explained_steps

_Kind = TypeVar("_Kind", Layout, Position)


class Board(NamedTuple):
    """What `read` found. `notes` say how any doubtful mark was read."""

    layout: Layout | None
    position: Position | None
    notes: tuple[str, ...]


class _Pictured(Position):
    """A position from a picture, which carries its unclear cells to `analyze` and `explain`."""

    doubts: tuple[int, ...] = ()


def _asked(position: Position) -> Question:
    return Question(position, doubts=position.doubts if isinstance(position, _Pictured) else ())


class Analysis:
    """What is certain in a position, and the risk of the rest."""

    def __init__(self, position: Position) -> None:
        asked = _asked(position)
        self._grid, self._doubts = position.grid, asked.doubts
        self._found = found = provable(asked.posed())
        self._counted = found if isinstance(found, analysis.Analysis) else None
        self.safe: list[Point] = list(map(position.grid.xy, found.safe))
        self.mines: list[Point] = list(map(position.grid.xy, found.mines))
        self.exact: bool = found.exact

    def __repr__(self) -> str:
        return f"Analysis(safe={self.safe}, mines={self.mines}, exact={self.exact})"

    @cached_property
    def best(self) -> Point | None:
        """The move to play: a safe cell, or else the best guess; None if there is neither."""
        counted = None if self._doubts else self._counted
        cell = best_move(counted) if counted else next(iter(self._found.safe), None)
        return None if cell is None else self._grid.xy(cell)

    def risk(self, x: int, y: int) -> float | None:
        """Give the chance of a mine; None for a revealed cell, and with no mine total."""
        cell = self._grid.cell(x, y)
        return self._counted.risk(cell) if self._counted and cell not in self._doubts else None


def read(data: str | bytes) -> Board:
    """Read a board, a share code, a replay or a screenshot, in any format that the game reads."""
    if not isinstance(data, str | bytes | bytearray):
        raise InputError(f"text or bytes are needed, not {type(data).__name__}")
    contents = catalogue.read(data.encode(errors="replace") if isinstance(data, str) else data)
    # The position itself holds the cut, so that no caller can leave it behind.
    position = contents.position and cut_open(contents.position, contents.cut)
    if position and contents.doubts:
        position = _Pictured(*position)
        position.doubts = contents.doubts
    return Board(contents.layout, position, contents.notes)


def analyze(position: Position) -> Analysis:
    """Find the safe cells, the mines and the risks. Flags are never trusted."""
    return Analysis(_checked(position, Position))


def explain(position: Position) -> list[ExplainedStep]:
    """Give the fewest steps that lead to a safe cell, or none if no cell is safe."""
    position = _asked(_checked(position, Position)).posed()
    found = provable(position)
    return explained_steps(position, found.safe, found.mines)


def generate(
    width: int, height: int, mines: int, *, difficulty: str | None = None, seed: int | None = None
) -> Layout:
    """Deal a layout that logic alone clears from its start cell, of the nearest grade found."""
    grid = Grid(width, height)
    level = Level(grid, grid.check_mines(mines))
    wanted = None if difficulty is None else one_of(Difficulty, str(difficulty), "difficulty")
    number = seeded(None).getrandbits(48) if seed is None else seed
    dealt = first_deal(Options(level, Deal.NO_GUESS, seed=number, difficulty=wanted), grid.centre)
    if dealt.deal is not Deal.NO_GUESS:
        raise InputError(f"no no-guess board of {level.size} was found")
    return dealt.layout.starting_at(grid.centre)


def grade(layout: Layout) -> str | None:
    """Give `easy`, `medium`, `hard` or `evil`; None with a guess, no start, or a huge board."""
    found = grades.grade(_checked(layout, Layout), layout.start)
    return found.difficulty.value if found else None


def bbbv(layout: Layout) -> int:
    """Count the fewest clicks that clear a layout without chording."""
    return measure(Game.on(_checked(layout, Layout)).board).bbbv


def share_code(layout: Layout) -> str:
    """Give the code that `minesweeper --board` plays."""
    return sharing.share_code(_checked(layout, Layout))


def _checked(value: _Kind, kind: type[_Kind]) -> _Kind:
    """The value, if it is of this kind. A None from `read` is easily passed on by mistake."""
    if not isinstance(value, kind):
        raise InputError(f"a {kind.__name__} is needed, not {type(value).__name__}")
    return value
