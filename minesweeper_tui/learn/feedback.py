"""What is said before and after the move of an exercise."""

from collections.abc import Collection, Sequence

from minesweeper_tui.coach.cells import Example
from minesweeper_tui.learn.schedule import BOX_DAYS, MOMENT_BOXES, RUN, Card
from minesweeper_tui.learn.texts import name_of
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.hints import example
from minesweeper_tui.wording.pages import MINE, SAFE, Page, Paragraph, Voice

ON_A_MARK = "Go to a marked cell first."
ON_THE_NUMBER = "Go to the number A first."
FLAGGED_ALREADY = "That mine has its flag."
SURE = "That move is sure."
PROVED_MINE = "Yes, that is a mine. Now find a safe cell."


def first_move(voice: Voice, cells: list[int], arrows: str, reveal: str) -> list[Paragraph]:
    cell = voice.the(cells, SAFE)
    keys = "arrow keys" if arrows == "arrows" else f"keys {arrows}"
    return [
        ["The brackets [ ] are your cursor."],
        [f"Move it to {cell} with the {keys}, and press {reveal}.", "Or click there."],
    ]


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
        return ["One number is enough here.", "Reveal one safe cell, or flag one mine."]
    if step.counter:
        return ["Use the mine counter to find a safe cell."]
    return [
        f"Find {name_of(str(step.pattern))}.",
        "Use it to reveal one safe cell, or to flag one mine.",
    ]


def right(before: Card, after: Card, *, own: bool) -> Paragraph:
    """What a right answer did for the schedule."""
    if after.box > before.box:
        days = BOX_DAYS[after.box - 1]
        when = "tomorrow" if days == 1 else f"in {count(days, 'day')}"
        if own:
            again = f"It comes back {when}, turned or mirrored."
            return [again if after.box < MOMENT_BOXES else "You are done with this position."]
        learnt = f"you have learnt {name_of(after.name)}" if not before.box else "you still know it"
        return [f"{RUN} in a row: {learnt}.", f"It comes back {when}."]
    return [f"That is {after.run} of {RUN} in a row."] if after.run > before.run else [SURE]


def well_done(
    voice: Voice, said: Sequence[Paragraph], shape: Sequence[int], mines: Collection[int]
) -> Page:
    """With the pattern's whole shape marked: its numbers, and the cells that they settle."""
    for cell in shape:
        if voice.position.number(cell) is None:
            voice.mark([cell], MINE if cell in mines else SAFE)
        else:
            voice.letter(cell)
    return voice.page("Well done", *said)


def beside_the_point(step: Step) -> Paragraph:
    return [
        SURE,
        f"But it does not count, since it does not use {name_of(str(step.pattern))}.",
        "Here is a move that does.",
    ]


def miss(voice: Voice, cell: int, layout: Example | None, *, flagged: bool) -> Page:
    """A way that the mines could lie, in which the move fails."""
    said = [f"That cell could be {'safe' if flagged else 'a mine'}."]
    return voice.page("Not quite", said, example(voice, cell, layout) if layout else [])


def blunder(voice: Voice, cell: int, *, flagged: bool) -> Page:
    """The move fails however the mines lie."""
    sign, state = (SAFE, "safe") if flagged else (MINE, "a mine")
    return voice.page("Not quite", [f"That cell, {voice.sign([cell], sign)}, is {state}."])
