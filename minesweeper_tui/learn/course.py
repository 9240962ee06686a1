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
    number that the scene is about. A board with nothing open has a `+` on the cell to begin with.
    """

    board: str
    intro: Sequence[Paragraph] = ()
    outro: Sequence[Paragraph] = ()
    action: Action = Action.REVEAL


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
    variant: bool = False
    """Whether it is so like the lesson before that its chapter only tells the difference."""
    advice: Sequence[Paragraph] = ()
    """How to find it, for the first try."""


class Goal(NamedTuple):
    """The real game that ends a chapter. With no difficulty it has only a safe start."""

    level: Level
    difficulty: Difficulty | None

    def __str__(self) -> str:
        if self.difficulty is None:
            return f"an {self.level.title} game with a safe start"
        article = "an" if self.difficulty is Difficulty.EASY else "a"
        return f"{article} {self.difficulty} {self.level.title} game"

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
    puzzle_level: int = 0
    puzzle_seeds: Sequence[int] = ()
    """The puzzles that may follow its practice. They need its idea, and no later one."""

    @property
    def number(self) -> int:
        return list(CHAPTERS).index(self.name) + 1

    @property
    def tick(self) -> str:
        """The subject of the stored answer that says that it is done."""
        return f"{self.name} done"


_LETTERS = "A letter on the board shows which number is meant."
_CLICK = "A {keys.flag_button} click sets one too."
_FLAG_NUMBER = "To save time, you can press {keys.flag} on a number."
_PENCIL = "To keep track, press {keys.suppose} on a cell: once for a mine, twice for safe."
TO_NUMBERS = "Press {keys.next} to jump to the next number that still touches a covered cell."
BY_EAR = {
    _LETTERS: "",
    _CLICK: "",
    _FLAG_NUMBER: "To save time, you can type f and the column and row of a number.",
    _PENCIL: "Type numbers to hear what each number needs, and look x y for a cell's neighbours.",
    TO_NUMBERS: "Type numbers to list the numbers that still touch a covered cell.",
}
"""Sentences about the screen, and what is said in their place when a lesson is spoken."""

_BASICS = (
    Scene(
        "#####* #+#### ####*# ###### *####*",
        [
            [
                "Some of these covered cells hide mines.",
                "Reveal a mine and you lose.",
                "Reveal all the others and you win.",
            ]
        ],
        [
            ["A number tells how many mines touch it.", "Cells that meet at a corner touch too."],
            ["A cell that touches no mine is blank. The cells around it open by themselves."],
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
        [["One move can reveal all of those safe cells."]],
        [
            ["That move is called a chord.", "It reveals all of a number's other cells at once."],
            ["It works on a 1 with one flag beside it, on a 2 with two flags, and so on."],
        ],
        Action.CHORD,
    ),
    Scene(
        "*#.... #*F... ...A.. ....*. ......",
        [["Often you have flagged only some of a number's mines."]],
        [
            ["Always subtract the flags from a number.", "A 3 with 1 flag needs 2 more mines."],
            [_FLAG_NUMBER, "That flags all its covered cells, if they must all be mines."],
        ],
    ),
)


def _pattern(name: str, gist: str, board: str, shape: str = "", *, variant: bool = False) -> Lesson:
    """Return the lesson of a pattern: one scene, which ends on the whole shape and the gist."""
    scene = Scene(board, outro=[[gist]])
    return Lesson(name, f"the {name} pattern", gist, [scene], name, shape, variant=variant)


_CHAINS = (
    Scene(
        "#....A## #F*#.*## #F....#* *.....*# #.....## #.F...## **##*### **#*#**#",
        outro=[["Neither A nor B was enough for C.", "Together they were."]],
    ),
    Scene(
        "##*##### *....*.* #......* #...A#.# *....*## #FFF.F## *##*#### **###*##",
        [["In a chain, each number passes a fact on to the next."]],
        [["Each fact was about a group of cells: how many mines it holds, but not where."]],
    ),
)
_WHAT_IF = Scene(
    "#*#A## .*#*## **.#*# ...**# #*.##* .****#",
    outro=[["One supposed mine gave A all that it needs.", "The rest followed, number by number."]],
)
_WHICH_TO_TRY = (
    ["Suppose a mine beside a number that needs just 1.", "If all still fits, try another cell."],
    [_PENCIL],
)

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
        task="You can find a move by looking at just one number.",
    ),
    Chapter(
        "inside",
        "One number inside another",
        "Two numbers often touch the same covered cells, and so count the same mines.",
        Goal(LEVELS["beginner"], Difficulty.MEDIUM),
        [
            _pattern(
                "1-1",
                "If a 1 has all of another 1's covered cells and one extra, the extra is safe.",
                board="#*### *##*# A.... .....",
                shape="##s/11.",
            ),
            _pattern(
                "1-1+",
                "If a 1 has all of another 1's covered cells and some extra, the extras are safe.",
                board="*###* A.### ..### ..*#*",
                shape="##s/11s/..s",
                variant=True,
            ),
            _pattern(
                "1-2-wall",
                "If a 2 has all of a 1's covered cells and one extra, the extra is a mine.",
                board="*##*# #**#* A.... .....",
                shape="##m/12.",
            ),
            _pattern(
                "hole",
                "The 1 in the gap shares its mine with the open 1. So its extra cells are safe.",
                board="*#*## ##### #*A#* ..... .....",
                shape="sss/#1#/.1.",
            ),
            _pattern(
                "triangle",
                "If a 1 has only three covered cells, all beside another 1, the extras are safe.",
                board="##*#* ##### ##A*# *#...",
                shape="sss/#1#/#1.",
                variant=True,
            ),
        ],
        phrase="one number inside another",
        task="Find a number whose covered cells all touch another number.",
        puzzle_level=2,
        puzzle_seeds=(100019, 100020, 100030),
    ),
    Chapter(
        "overlap",
        "Two numbers overlap",
        "When two numbers share some cells, ask how many mines can fit in those cells.",
        Goal(LEVELS["intermediate"], Difficulty.MEDIUM),
        [
            _pattern(
                "1-2",
                "A 2 gets at most one mine from the cells that it shares with a 1. "
                "If it has just one other cell, that cell is a mine.",
                board="#*###*# *##**#* ..A.... .......",
                shape="s##m/.12.",
            ),
            _pattern(
                "1-2+",
                "A 3 or a 4 also gets at most one mine from the cells that it shares with a 1. "
                "It may then need a mine in every one of its other cells.",
                board="*#*## A.*#* ..*## ..###",
                shape="##m/14m/..m",
                variant=True,
            ),
            _pattern(
                "1-2-1",
                "When 1 2 1 faces covered cells, the mines are straight across from the 1s.",
                board="*###* #*#*# .A... .....",
                shape="smsms/.121.",
            ),
            _pattern(
                "1-2-2-1",
                "When 1 2 2 1 faces covered cells, the mines are straight across from the 2s.",
                board="#*####*# *##**##* ..A..... ........",
                shape="ssmmss/.1221.",
            ),
        ],
        phrase="two numbers that overlap",
        task="Find two numbers that share cells, where one needs more mines than the other.",
        puzzle_level=3,
        puzzle_seeds=(100001, 100003, 100004),
    ),
    Chapter(
        "count",
        "The mine counter",
        "Near the end of a game, it helps to know how many mines are left.",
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
        task="You need to know how many mines are left: see the mine counter.",
    ),
    Chapter(
        "together",
        "Three numbers together",
        "Sometimes no two numbers decide a cell, but three or four together do.",
        Goal(LEVELS["intermediate"], Difficulty.HARD),
        [
            Lesson(
                "chain",
                "a chain of numbers",
                "Each number passes a fact on to the next, until one of them decides a cell.",
                _CHAINS,
                mines=16,
                find=chains,
                advice=[
                    [
                        "Start at a number that needs few mines.",
                        "Ask what it tells the numbers that share its cells.",
                    ]
                ],
            ),
            _pattern(
                "1-3-1",
                "When 1 3 1 bends round a corner, the cell that only the 3 touches is a mine.",
                board="#######* *####*#* ###...A# *#*....* ###....# #####*## **###*#* ########",
                shape="s##m/.13#/..1#/...s",
            ),
            _pattern(
                "2-2-2",
                "When 2 2 2 bends round a corner, the cell that only the middle 2 touches is safe.",
                board="#######* *###*### ####**## **#...A# ##*....* ###....* #*###*## ########",
                shape="m##s/.22#/..2#/...m",
            ),
        ],
        phrase="three or more numbers together",
        task="Here it takes three or four numbers together.",
        puzzle_level=5,
        puzzle_seeds=(100002, 100003, 100005),
    ),
    Chapter(
        "what-if",
        "What if?",
        "When you are stuck, suppose that a cell is a mine, and see where that leads.",
        Goal(LEVELS["expert"], Difficulty.HARD),
        [
            Lesson(
                "what-if",
                "a what-if",
                "Suppose a mine. If a number then has too many mines or too few, the cell is safe.",
                [_WHAT_IF],
                mines=14,
                advice=_WHICH_TO_TRY,
                find=what_ifs,
            ),
        ],
        phrase="a what-if",
        task="Here it takes at least four numbers. Find a cell where a mine would not fit.",
        puzzle_level=7,
        puzzle_seeds=(100003, 100004, 100010),
    ),
    Chapter(
        "guess",
        "When nothing is sure",
        "Some boards force a guess. Some guesses are far better than others.",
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
