"""What the lessons say, besides the arguments themselves."""

from minesweeper_tui.coach.learn.patterns import BASICS
from minesweeper_tui.records.schedule import RUN, Progress
from minesweeper_tui.wording.game import count

RULES = ["Some of these covered cells hide mines.", "You win by revealing all the others."]
NUMBERS = [
    ["A number tells how many mines touch it.", "Up to eight cells do: corners count too."],
    ["A cell that no mine touches is blank, and opens the cells round it."],
]
BASICS_INTROS = {
    "mine": ["Sometimes a number shows just where its mine is.", "You mark a mine with a flag."],
    "safe": ["Once a number has all its flags, no other mine touches it."],
    "chord": ["There is a quick way to reveal all the safe cells round a number."],
    "flags": ["Always take a number's flags off it.", "What counts is how many it still needs."],
}
"""For each scene of the first lesson."""

GISTS = {
    BASICS: "The rules, and what one number tells you.",
    "1-1": "Two 1s share a mine, so the next cell is safe.",
    "1-2-1": "Along a wall, the mines are beside the 1s.",
    "1-2": "A mine lies beyond the 2, and a safe cell beyond the 1.",
    "1-1+": "Like 1-1, where the second 1 has more cells to clear.",
    "hole": "A 1 in a gap shares its mine with the 1 behind it.",
    "1-2-wall": "At an edge, 1-2 puts a mine beyond the 2.",
    "count": "Near the end, the mine counter is one more number.",
    "1-2-2-1": "Along a wall, the mines are beside the 2s.",
    "triangle": "Like the hole, with one more shared cell.",
    "1-2+": "Like 1-2, where the larger number needs several more.",
    "1-3-1": "On a corner, a 3 between two 1s has a mine at its tip.",
    "2-2-2": "On a corner, a 2 between two 2s has a safe tip.",
}
"""Each pattern in a line."""

WITH_FLAGS = [
    "In a real game, flags often hide the pattern.",
    "Take them off the numbers to see it.",
]


def name_of(pattern: str) -> str:
    """To stand in a sentence."""
    return {BASICS: "the basics", "count": "counting mines"}.get(pattern, f"the {pattern} pattern")


def status(progress: Progress, today: int) -> str:
    if progress.due_day is None:
        begun = progress.right or progress.missed
        state = f"{progress.run} of {RUN} right" if begun else "new"
    elif progress.due(today):
        state = "due now"
    else:
        days = progress.due_day - today
        state = f"learnt, again {'tomorrow' if days == 1 else 'in ' + count(days, 'day')}"
    return f"weak, {state.removeprefix('learnt, ')}" if progress.weak else state
