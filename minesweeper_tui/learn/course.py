"""The path from the rules to an expert win: seven chapters, each of one idea, and their lessons.

To add a lesson, write it into its chapter's entry.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from minesweeper_tui.deal.options import LEVELS, Deal, Difficulty, Level, Options
from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.game import Action
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn.offers import chains, what_ifs
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.explain.steps import PATTERNS, Step, Supposition
from minesweeper_tui.wording.pages import Paragraph


class Scene(NamedTuple):
    """A small board on which the player is led through one move.

    `*` is a covered mine, `F` a flagged one, `#` a covered safe cell, and `.` is open. `A` is the
    number that the scene is about. A board with nothing open has a `?` on the cell to begin with.
    """

    board: str = ""
    intro: Sequence[Paragraph] = ()
    outro: Sequence[Paragraph] = ()
    action: Action = Action.REVEAL
    shows_shape: bool = False


class Lesson(NamedTuple):
    """Scenes that show one idea, and drills in which to find it."""

    name: str
    """Answers are stored under it, and commands take it."""
    phrase: str
    """What it is called in a sentence."""
    gist: str
    scenes: Sequence[Scene]
    pattern: str | None = None
    """The solver's name for the steps that it teaches. A step from one number has none."""
    shape: str = ""
    """What to plant in its drills. `#` is undecided, `s` safe, `m` a mine, and `.` open or off the
    board. A digit is what a number still needs, and `/` starts a new row."""
    mines: int = 12
    """In the games that its drills are taken from."""
    most_mines_left: int | None = None
    find: Callable[[Position, Analysis], list[Step]] | None = None
    """What finds its steps, if they are no pattern's."""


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

    def is_met_by(self, deal: str, grade: str | None) -> bool:
        """Tell whether a win on its level counts. A harder board than was asked for does."""
        if self.difficulty is None:
            return deal in (Deal.SAFE, Deal.OPENING, Deal.RANDOM)
        grades = list(Difficulty)
        difficulty = str(grade).partition(" ")[0]
        return deal == Deal.NO_GUESS and difficulty in grades[grades.index(self.difficulty) :]


class Chapter(NamedTuple):
    """One idea, the lessons that show its shapes, and the game that proves it learnt."""

    name: str
    """Commands take it, and its card has it."""
    title: str
    idea: str
    goal: Goal
    lessons: Sequence[Lesson]
    phrase: str = ""
    """What its idea is called at the end of a puzzle."""
    task: str = ""
    """What to look for in its drills."""
    puzzle_level: int | None = None
    """The level of the puzzle that follows its drills."""

    @property
    def number(self) -> int:
        return list(CHAPTERS).index(self.name) + 1

    @property
    def tick(self) -> str:
        """The subject of the stored answer that says that it is done."""
        return f"{self.name} done"


_LETTERS = "A letter on the board shows which number is meant."
_CLICK = "A {keys.flag_button} click sets one too."
SCREEN_ONLY = (_LETTERS, _CLICK)
"""The sentences that are left out when a lesson is spoken."""

_BASICS = (
    Scene(
        "#####* #?#### ####*# ###### *####*",
        [
            [
                "Some of these covered cells hide mines.",
                "Reveal a mine and you lose.",
                "Reveal all the others and you win.",
            ]
        ],
        [
            ["A number tells how many mines touch it.", "Up to eight cells do: corners count too."],
            ["A cell that no mine touches is blank, and opens the cells round it."],
        ],
    ),
    Scene(
        "....*# ....#* ..A... ...*.. ......",
        [[_LETTERS]],
        [
            ["F is a flag: your note that a mine is there.", _CLICK],
            ["The Mines counter shows how many mines have no flag yet."],
        ],
    ),
    Scene(
        "....*# ....## ..FA## ....## ....*#",
        [["Flags help you to find safe cells."]],
        [["Once a number has a flag on each of its mines, its other cells are safe."]],
    ),
    Scene(
        "....#* ..F.## ...A## *##### ####*#",
        [["There is a quicker way to do that."]],
        [
            [
                "That move is a chord.",
                "On a number with all its flags, "
                "it reveals every other cell that the number touches.",
            ]
        ],
        Action.CHORD,
    ),
    Scene(
        "*#.... #*F... ...A.. ....*. ......",
        [["A number may have only some of its flags."]],
        [
            ["Always subtract the flags from a number.", "What counts is how many it still needs."],
            ["A flag on such a number itself flags all the cells that must be mines."],
        ],
    ),
)

_OTHER_END = ["The same works from the other end, which settles the whole row."]


def _pattern(
    name: str,
    gist: str,
    board: str,
    shape: str = "",
    intro: str = "",
    outro: Sequence[Paragraph] = (),
) -> Lesson:
    """Return the lesson of a pattern: one scene, which ends on the whole shape and the gist."""
    scene = Scene(board, [[intro]] if intro else [], [*outro, [gist]], shows_shape=True)
    return Lesson(name, f"the {name} pattern", gist, [scene], name, shape)


_TABLE = (
    Chapter(
        "basics",
        "One number",
        "The rules, flags, and what one number tells you.",
        Goal(LEVELS["beginner"], Difficulty.EASY),
        [
            Lesson(
                "basics",
                "the basics",
                "The rules, the keys, and what one number tells you.",
                _BASICS,
            ),
        ],
        phrase="single numbers",
        task="One number is enough here.",
    ),
    Chapter(
        "inside",
        "One number inside another",
        "When one number's covered cells all touch another number, they share its mines.",
        Goal(LEVELS["beginner"], Difficulty.MEDIUM),
        [
            _pattern(
                "1-1",
                "If a 1 touches all the covered cells of another 1, its extra cell is safe.",
                board="#*### *##*# A.... .....",
                shape="##s/11.",
            ),
            _pattern(
                "1-1+",
                "Like 1-1, but the second 1 has several extra cells. All of them are safe.",
                board="*###* A.### ..### ..*#*",
                shape="##s/11s/..s",
                intro="The same idea, in another shape.",
            ),
            _pattern(
                "1-2-wall",
                "If a 2 touches all of a 1's covered cells and one more, that one is a mine.",
                board="*##*# #**#* A.... .....",
                shape="##m/12.",
            ),
            _pattern(
                "hole",
                "A 1 in a gap shares a mine with the 1 outside, so the cells beyond are safe.",
                board="*#*## ##### #*A#* ..... .....",
                shape="sss/#1#/.1.",
            ),
            _pattern(
                "triangle",
                "Like the hole, but the two 1s share three cells. The cells beyond are safe.",
                board="##*#* ##### ##A*# *#...",
                shape="sss/#1#/#1.",
            ),
        ],
        phrase="one number inside another",
        task="Find a number whose covered cells all touch another number.",
        puzzle_level=2,
    ),
    Chapter(
        "overlap",
        "Two numbers overlap",
        "When two numbers share only some cells, ask how many mines those can hold at most.",
        Goal(LEVELS["intermediate"], Difficulty.MEDIUM),
        [
            _pattern(
                "1-2",
                "By a straight wall of covered cells, the cell past a 1 "
                "2 on the 2's side is a mine.",
                board="#*###*# *##**#* ..A.... .......",
                shape="s##m/.12.",
            ),
            _pattern(
                "1-2+",
                "Like 1-2, but the larger number needs several extra cells. All are mines.",
                board="*#*## A.*#* ..*## ..###",
                shape="##m/14m/..m",
                intro="The same idea works with larger numbers.",
            ),
            _pattern(
                "1-2-1",
                "Where 1 2 1 lies along a wall of covered cells, the mines face its two 1s.",
                board="*###* #*#*# .A... .....",
                shape="smsms/.121.",
                outro=[_OTHER_END],
                intro="A short cut: 1 2 1 is a 1-2 from both ends. Start with one end.",
            ),
            _pattern(
                "1-2-2-1",
                "Where 1 2 2 1 lies along a wall of covered cells, the mines face its two 2s.",
                board="#*####*# *##**##* ..A..... ........",
                shape="ssmmss/.1221.",
                outro=[_OTHER_END],
                intro="Another short cut: 1 2 2 1 has a 1-2 at each end too.",
            ),
        ],
        phrase="two numbers that overlap",
        task="Find two numbers side by side, where one needs more mines than the other.",
        puzzle_level=3,
    ),
    Chapter(
        "count",
        "The mine counter",
        "Near the end, the count of mines that are left is one more number to use.",
        Goal(LEVELS["expert"], Difficulty.MEDIUM),
        [
            _pattern(
                "count",
                "If some numbers need all the mines that are left, every other cell is safe.",
                board="##A... #*.... ..F... ...... ....F.",
            )._replace(
                phrase="counting mines",
                # The counter matters most on a crowded board, and is quick to explain near the end.
                mines=15,
                most_mines_left=4,
            ),
        ],
        phrase="the mine counter",
    ),
    Chapter(
        "together",
        "Three numbers together",
        "Where no two numbers are enough, pass what one tells you on to the next.",
        Goal(LEVELS["intermediate"], Difficulty.HARD),
        [
            _pattern(
                "1-3-1",
                "A 3 on a corner, between two 1s, has a mine in the cell that only it touches.",
                board="##*### *##**# ...A*# ....#* ....## ....*#",
                shape="s##m/.13#/..1#/...s",
            ),
            _pattern(
                "2-2-2",
                "A 2 on a corner, between two 2s: the cell that only it touches is safe.",
                board="*####* #*#*## ...A*# ....## ....*# ....#*",
                shape="m##s/.22#/..2#/...m",
            ),
            Lesson(
                "chain",
                "a chain of three numbers",
                "Each number passes a fact on to the next, until one of them settles a cell.",
                [],
                mines=16,
                find=chains,
            ),
        ],
        phrase="three or more numbers together",
        task="No two numbers are enough here, so try three.",
        puzzle_level=5,
    ),
    Chapter(
        "what-if",
        "What if?",
        "Suppose that a cell is a mine. If a number then cannot be met, the cell is safe.",
        Goal(LEVELS["expert"], Difficulty.HARD),
        [
            Lesson(
                "what-if",
                "a supposition",
                "Where you are stuck, suppose that a cell is a mine, and "
                "see whether a number breaks.",
                [],
                mines=16,
                find=what_ifs,
            ),
        ],
        phrase="a what-if",
        task="Suppose that a cell is a mine, and see whether a number breaks.",
        puzzle_level=7,
    ),
    Chapter(
        "guess",
        "When nothing is sure",
        "A classic board can force a guess. Some guesses are far better than others.",
        Goal(LEVELS["intermediate"], None),
        [
            Lesson(
                "guess",
                "the best guess",
                "Where nothing is sure, take the guess that wins most.",
                [],
            ),
        ],
    ),
)

CHAPTERS = {chapter.name: chapter for chapter in _TABLE}
"""From the easiest idea up."""
CHAPTER_OF = {lesson.name: chapter for chapter in _TABLE for lesson in chapter.lessons}
LESSONS = {lesson.name: lesson for chapter in _TABLE for lesson in chapter.lessons}
COURSE = ("basics", *PATTERNS)
"""The lessons that scripts know as patterns, in the order in which they are listed."""


def lesson_named(text: str) -> Lesson:
    """Return the pattern that a user asks for, or refuse the name."""
    if text.lower() not in COURSE:
        raise InputError(f"{quoted(text)} is no pattern; there are {', '.join(COURSE)}")
    return LESSONS[text.lower()]


def lesson_teaching(steps: Iterable[Step]) -> str:
    """Return the name of the lesson that teaches the hardest of some steps."""
    return max(map(_lesson_of, steps), key=lambda lesson: CHAPTER_OF[lesson].number)


def chapter_teaching(steps: Iterable[Step]) -> Chapter:
    return CHAPTER_OF[lesson_teaching(steps)]


def _lesson_of(step: Step) -> str:
    if isinstance(step.argument, Supposition) and not step.counter:
        return "what-if"
    return step.pattern or ("chain" if len(step.places) > 1 else "basics")
