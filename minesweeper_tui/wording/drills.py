"""What is said before and after the move of an exercise."""

from minesweeper_tui.coach.cells import Example
from minesweeper_tui.records.schedule import BOX_DAYS, RUN, Progress
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.hints import example
from minesweeper_tui.wording.lessons import name_of
from minesweeper_tui.wording.pages import MINE, SAFE, Page, Paragraph, Voice, capital

ON_A_MARK = "Use the arrows to go to a marked cell."
PROVED_MINE = "Yes, that is a mine. Now find a safe cell."


def your_move(voice: Voice, step: Step, reveal: str, flag: str, *, chord: bool) -> Paragraph:
    """`reveal` and `flag` are the names of the keys."""
    if chord:
        return [f"Your move: go to {voice.letter(step.places[0])} itself, and press {reveal}."]
    moves = [f"flag {voice.the(step.mines, MINE)} with {flag}"] if step.mines else []
    moves += [f"reveal {voice.the(step.safe, SAFE)} with {reveal}"] if step.safe else []
    return [f"Your move: {listed(moves)}."]


def other_key(flagging: bool) -> str:
    return "That cell is safe, so reveal it." if flagging else "That cell is a mine, so flag it."


def task(step: Step | None, *, sure: bool) -> Paragraph:
    if step is None:
        return (
            ["Reveal a cell that is sure to be safe."]
            if sure
            else ["No cell is sure here.", "Find the best guess."]
        )
    if len(step.places) == 1 and not step.counter:
        return ["Flag a sure mine, or reveal a safe cell."]
    if step.counter:
        return ["Use the mine counter to find a safe cell."]
    return [
        f"Find {name_of(str(step.pattern))}.",
        "Reveal a cell that it shows is safe, or flag a mine.",
    ]


def right(before: Progress, after: Progress, *, own: bool) -> Paragraph:
    """What a right answer did for the schedule."""
    if after.box > before.box:
        days = BOX_DAYS[after.box - 1]
        when = "tomorrow" if days == 1 else f"in {count(days, 'day')}"
        if own:
            return []
        learnt = f"you have learnt {name_of(after.name)}" if not before.box else "you still know it"
        return [f"{RUN} in a row: {learnt}.", f"It comes back {when}."]
    return [f"That is {after.run} of {RUN} in a row."] if after.run > before.run else []


def beside_the_point(step: Step) -> Paragraph:
    return [
        "That move is sure too.",
        f"But it does not use {name_of(str(step.pattern))}, which is here:",
    ]


def miss(voice: Voice, cell: int, layout: Example | None, *, flagged: bool, certain: bool) -> Page:
    """A way that the mines could lie, in which the move fails."""
    state = "safe" if flagged else "a mine"
    said = [capital(f"that cell {'is' if certain else 'could be'} {state}.")]
    return voice.page("Not quite", said, example(voice, cell, layout) if layout else [])
