"""What is said of a puzzle: the task, and at its end, the ideas that it took."""

from typing import NamedTuple

from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn.clearing import Clearing
from minesweeper_tui.learn.course import CHAPTER_OF, Chapter, lesson_teaching
from minesweeper_tui.learn.puzzles.making import Puzzle
from minesweeper_tui.play.positions import session_at
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.wording.pages import Paragraph

SINGLES_FROM = 3
"""The level from which one key plays what single numbers give."""
_IDEAS = {
    "basics": "single numbers",
    "inside": "one number inside another",
    "overlap": "two numbers that overlap",
    "count": "the mine counter",
    "together": "three or more numbers together",
    "what-if": "a what-if",
}


class Stop(NamedTuple):
    """A position in which single numbers give nothing, and the step that goes on from it."""

    position: Position
    step: Step

    @property
    def chapter(self) -> Chapter:
        return CHAPTER_OF[lesson_teaching([self.step])]


def command_for(puzzle: Puzzle) -> str:
    return f"minesweeper puzzle --level {puzzle.level} --seed {puzzle.seed}"


def task(puzzle: Puzzle) -> list[Paragraph]:
    said = [["Reveal every safe cell.", "Logic is enough, and a guess is stopped."]]
    if puzzle.level >= SINGLES_FROM:
        said.append(["Use {keys.singles} to play all that single numbers give."])
    return said


def stops_of(puzzle: Puzzle) -> list[Stop]:
    """Solve a puzzle as the hints would, and return each place that takes more than one number."""
    game, found = session_at(puzzle.position, puzzle.layout).game, []
    Clearing(game).play_singles()
    while not game.over:
        position, analysis = game.position, analyze(game.position)
        step = explain(position, analysis.mines, analysis.safe, analysis.safe[0])[0]
        found.append(Stop(position, step))
        for action, cells in ((Action.FLAG, step.mines), (Action.REVEAL, step.safe)):
            for cell in cells:
                game.apply(Move(action, cell))
        Clearing(game).play_singles()
    return found


def hardest(stops: list[Stop]) -> Stop:
    return max(stops, key=lambda stop: (len(stop.step.places), stop.chapter.number))


def ideas(stops: list[Stop]) -> Paragraph:
    """Name the chapters whose ideas a puzzle took."""
    if not stops:
        return ["One number at a time was enough."]
    chapters = sorted(
        {stop.chapter.name: stop.chapter for stop in stops}.values(),
        key=lambda chapter: chapter.number,
    )
    return [f"Its ideas: {'; '.join(_IDEAS[chapter.name] for chapter in chapters)}."]
