"""What the lessons say, besides the arguments themselves."""

from minesweeper_tui.learn.patterns import BASICS
from minesweeper_tui.learn.schedule import RUN, Card
from minesweeper_tui.wording.game import count

RULES = ["Some of these covered cells hide mines.", "You win by revealing all the others."]
NUMBERS = [
    ["A number tells how many mines touch it.", "Up to eight cells do: corners count too."],
    ["A cell that no mine touches is blank, and opens the cells round it."],
]
BASICS_SCENES = {
    "mine": (
        ["A letter on the board shows which number is meant."],
        ["F is a flag: your note that a mine is there.", "A right click sets one too."],
    ),
    "safe": (
        ["Flags help you to find safe cells."],
        ["Once a number has a flag on each of its mines, its other cells are safe."],
    ),
    "chord": (
        ["There is a quicker way to do that."],
        [
            "That move is a chord.",
            "On a number with all its flags, it reveals every other cell that the number touches.",
        ],
    ),
    "flags": (
        ["A number may have only some of its flags."],
        ["Always subtract the flags from a number.", "What counts is how many it still needs."],
    ),
}
"""What is said before and after each scene of the first lesson."""

GISTS = {
    BASICS: "The rules, the keys, and what one number tells you.",
    "1-1": "If a 1 touches all the covered cells of another 1, its extra cell is safe.",
    "1-2-1": "Where 1 2 1 lies along a wall of covered cells, the mines face its two 1s.",
    "1-2": "Along a wall, the cell past the 2 is a mine, and the one past the 1 is safe.",
    "1-1+": "Like 1-1, but the second 1 has several extra cells. All of them are safe.",
    "hole": "A 1 in a gap shares a mine with the 1 outside, so the cells beyond are safe.",
    "1-2-wall": "If a 2 touches all of a 1's covered cells and one more, that one is a mine.",
    "count": "If some numbers need all the mines that are left, every other cell is safe.",
    "1-2-2-1": "Where 1 2 2 1 lies along a wall of covered cells, the mines face its two 2s.",
    "triangle": "Like the hole, but the two 1s share three cells. The cells beyond are safe.",
    "1-2+": "Like 1-2, but the larger number needs several extra cells. All are mines.",
    "1-3-1": "A 3 on a corner, between two 1s, has a mine in the cell that only it touches.",
    "2-2-2": "A 2 on a corner, between two 2s: the cell that only it touches is safe.",
}
"""Each pattern in a line."""

OTHER_END = ["The same works from the other end, which settles the whole row."]
WITH_FLAGS = ["In a real game, flags often hide the pattern."]
AFTER_FLAGS = [
    ["Subtract the flags first, and the pattern shows."],
    ["Now find it yourself.", f"{RUN} right in a row finish the lesson."],
]
DOTS = f"Each dot is a round passed: {RUN} right in a row."


def name_of(pattern: str) -> str:
    """To stand in a sentence."""
    return {BASICS: "the basics", "count": "counting mines"}.get(pattern, f"the {pattern} pattern")


def status(progress: Card, today: int) -> str:
    if progress.due_day is None:
        begun = progress.right or progress.missed
        state = f"{progress.run} of {RUN} right" if begun else "new"
    elif progress.due(today):
        state = "due now"
    else:
        days = progress.due_day - today
        state = f"learnt, again {'tomorrow' if days == 1 else 'in ' + count(days, 'day')}"
    return f"weak, {state.removeprefix('learnt, ')}" if progress.weak else state
