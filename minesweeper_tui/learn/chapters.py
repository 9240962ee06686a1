"""The path from the rules to an expert win: seven chapters, each of one idea."""

from collections.abc import Iterable
from typing import NamedTuple

from minesweeper_tui.deal.options import LEVELS, Deal, Difficulty, Level, Options
from minesweeper_tui.solver.explain.steps import Step, Supposition

_CLASSIC_DEALS = (Deal.SAFE, Deal.OPENING, Deal.RANDOM)


class Goal(NamedTuple):
    """The real game that ends a chapter. With no difficulty it is a classic one."""

    level: Level
    difficulty: Difficulty | None

    def __str__(self) -> str:
        kind = self.difficulty or "classic"
        return f"{'an' if kind == 'easy' else 'a'} {kind} {self.level.title} game"

    def options(self, usual: Options) -> Options:
        """Return the options that deal it."""
        deal = None if self.difficulty else Deal.SAFE
        return usual._replace(level=self.level, deal=deal, difficulty=self.difficulty)

    def is_met_by(self, deal: str, grade: str) -> bool:
        """Tell whether a win on its level counts. A harder board than was asked for does."""
        if self.difficulty is None:
            return deal in _CLASSIC_DEALS
        grades = list(Difficulty)
        return deal == Deal.NO_GUESS and grade in grades[grades.index(self.difficulty) :]


class Chapter(NamedTuple):
    """One idea, the lessons that show its shapes, and the game that proves it learnt."""

    name: str
    """Commands take it, and its card has it."""
    title: str
    idea: str
    lessons: tuple[str, ...]
    goal: Goal
    puzzle_level: int | None = None
    """The level of the puzzle that follows its drills."""

    @property
    def number(self) -> int:
        return list(CHAPTERS).index(self.name) + 1

    @property
    def tick(self) -> str:
        """The subject of the stored answer that says that it is done."""
        return f"{self.name} done"


def _goal(level: str, difficulty: str | None) -> Goal:
    return Goal(LEVELS[level], Difficulty(difficulty) if difficulty else None)


_TABLE = (
    Chapter(
        "basics",
        "One number",
        "The rules, flags, and what one number tells you.",
        ("basics",),
        _goal("beginner", "easy"),
    ),
    Chapter(
        "inside",
        "One number inside another",
        "When one number's covered cells all touch another number, they share its mines.",
        ("1-1", "1-1+", "1-2-wall", "hole", "triangle"),
        _goal("beginner", "medium"),
        puzzle_level=2,
    ),
    Chapter(
        "overlap",
        "Two numbers overlap",
        "When two numbers share only some cells, ask how many mines those can hold at most.",
        ("1-2", "1-2+", "1-2-1", "1-2-2-1"),
        _goal("intermediate", "medium"),
        puzzle_level=3,
    ),
    Chapter(
        "count",
        "The mine counter",
        "Near the end, the count of mines that are left is one more number to use.",
        ("count",),
        _goal("expert", "medium"),
    ),
    Chapter(
        "together",
        "Three numbers together",
        "Where no two numbers are enough, pass what one tells you on to the next.",
        ("1-3-1", "2-2-2", "chain"),
        _goal("intermediate", "hard"),
        puzzle_level=5,
    ),
    Chapter(
        "what-if",
        "What if?",
        "Suppose that a cell is a mine. If a number then cannot be met, the cell is safe.",
        ("what-if",),
        _goal("expert", "hard"),
        puzzle_level=7,
    ),
    Chapter(
        "guess",
        "When nothing is sure",
        "A classic board can force a guess. Some guesses are far better than others.",
        ("guess",),
        _goal("intermediate", None),
    ),
)

CHAPTERS = {chapter.name: chapter for chapter in _TABLE}
"""From the easiest idea up."""
CHAPTER_OF = {lesson: chapter for chapter in _TABLE for lesson in chapter.lessons}


def lesson_teaching(steps: Iterable[Step]) -> str:
    """Return the name of the lesson that teaches the hardest of some steps."""
    return max(map(_lesson_of, steps), key=lambda lesson: CHAPTER_OF[lesson].number)


def _lesson_of(step: Step) -> str:
    if isinstance(step.argument, Supposition) and not step.counter:
        return "what-if"
    return step.pattern or ("chain" if len(step.places) > 1 else "basics")
