"""What the tutor says: tasks, guides, verdicts, and where the player stands."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from minesweeper_tui.coach.cells import Example
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.learn.exercises import Exercise
from minesweeper_tui.learn.lessons import LESSONS, SCREEN_ONLY
from minesweeper_tui.learn.schedule import BOX_DAYS, MOMENT_BOXES, RUN, Card
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.wording.arguments import step_pages, topic
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.hints import example
from minesweeper_tui.wording.pages import MINE, SAFE, Page, Paragraph, Voice, capital

ON_THE_NUMBER = "Go to the number A first."
FLAGGED_ALREADY = "That mine has its flag."
SURE = "That move is sure."
HINTED = "With a hint it does not count. Try the next one alone."
PROVED_MINE = "Yes, that is a mine. Now find a safe cell."


class Keys(NamedTuple):
    """The names of the player's keys, or in line mode of the words to type."""

    reveal: str
    flag: str
    arrows: str = "arrows"
    flag_button: str = "right"


def adapted(text: Sequence[Paragraph], keys: Keys, *, spoken: bool) -> list[Paragraph]:
    """Return a lesson's text with the keys filled in, and if spoken, without the screen's part."""
    left_out = SCREEN_ONLY if spoken else ()
    kept = ([line.format(keys=keys) for line in each if line not in left_out] for each in text)
    return [paragraph for paragraph in kept if paragraph]


def guide(voice: Voice, exercise: Exercise, keys: Keys) -> list[Page]:
    """Return the pages that argue for the move of a guided exercise, and then ask for it."""
    step = exercise.step
    if step is None:
        move = _first_move(voice, sorted(exercise.cells), keys)
        return [voice.page("The rules", *exercise.intro, *move)]
    title = capital(topic(step) if step.pattern or len(step.places) > 1 else "one number")
    pages = step_pages(voice, step, title)
    pages[0].paragraphs[:0] = exercise.intro
    if step.pattern and not step.counter:
        # The title has named the pattern already.
        pages[-1].paragraphs.pop()
    pages[-1].paragraphs.append([f"Your move: {_move(voice, step, exercise.guided, keys)}."])
    return pages


def _first_move(voice: Voice, cells: list[int], keys: Keys) -> list[Paragraph]:
    cell = voice.the(cells, SAFE)
    if voice.spoken:
        return [[f"Your move: reveal {cell} with {keys.reveal}."]]
    arrows = "arrow keys" if keys.arrows == "arrows" else f"keys {keys.arrows}"
    return [
        ["The brackets [ ] are your cursor."],
        [f"Move it to {cell} with the {arrows}, and press {keys.reveal}.", "Or click there."],
    ]


def _move(voice: Voice, step: Step, action: Action | None, keys: Keys) -> str:
    if action is Action.CHORD and voice.spoken:
        return f"use {keys.reveal} on {voice.number(step.places[0])} itself"
    if action is Action.CHORD:
        return f"go to {voice.letter(step.places[0])} itself, and press {keys.reveal}"
    moves = [f"flag {voice.the(step.mines, MINE)} with {keys.flag}"] if step.mines else []
    moves += [f"reveal {voice.the(step.safe, SAFE)} with {keys.reveal}"] if step.safe else []
    return listed(moves)


def elsewhere(voice: Voice, cells: Sequence[int]) -> str:
    """Return the remark on a move that strays from the cells of a guided exercise."""
    return f"Play {voice.the(cells, SAFE)} first." if voice.spoken else "Go to a marked cell first."


def other_key(flagging: bool) -> str:
    return "That cell is safe, so reveal it." if flagging else "That cell is a mine, so flag it."


def task(exercise: Exercise, *, sure: bool) -> Page:
    """Return the page that says what to find. `sure` is whether any cell is provably safe."""
    step = exercise.step
    if step is None and sure:
        said = ["Reveal a cell that is sure to be safe."]
    elif step is None:
        said = ["No cell is sure here.", "Find the best guess."]
    elif step.counter:
        said = ["Use the mine counter to find a safe cell."]
    elif len(step.places) == 1:
        said = ["One number is enough here.", "Reveal one safe cell, or flag one mine."]
    else:
        said = [f"Find {_idea(exercise)}.", "Use it to reveal one safe cell, or to flag one mine."]
    return Page("Your move", [*exercise.intro, said], {})


def _idea(drill: Exercise) -> str:
    return LESSONS[str(drill.subject)].phrase


def progress(before: Card, after: Card) -> Paragraph:
    """Say what a right answer did for the schedule."""
    if after.box <= before.box:
        return [f"That is {after.run} of {RUN} in a row."] if after.run > before.run else [SURE]
    when = _in_days(BOX_DAYS[after.box - 1])
    if after.name not in LESSONS:
        again = f"It comes back {when}, turned or mirrored."
        return [again if after.box < MOMENT_BOXES else "You are done with this position."]
    learnt = "you still know it" if before.box else f"you have learnt {LESSONS[after.name].phrase}"
    return [f"{RUN} in a row: {learnt}.", f"It comes back {when}."]


def status(card: Card, today: int) -> str:
    """Say in a few words where a lesson stands."""
    if card.due_day is None:
        state = f"{card.run} of {RUN} right" if card.right or card.missed else "new"
    elif card.due(today):
        state = "due now"
    else:
        state = f"learnt, again {_in_days(card.due_day - today)}"
    return f"weak, {state.removeprefix('learnt, ')}" if card.weak else state


def _in_days(days: int) -> str:
    return "tomorrow" if days == 1 else f"in {count(days, 'day')}"


def well_done(voice: Voice, exercise: Exercise, mines: Collection[int]) -> Page:
    """Return the last page of a guided exercise, with its pattern's whole shape marked."""
    for cell in exercise.shape:
        if voice.position.number(cell) is None:
            voice.mark([cell], MINE if cell in mines else SAFE)
        else:
            voice.letter(cell)
    return voice.page("Well done", *exercise.outro)


def does_not_count(drill: Exercise) -> Paragraph:
    return [
        SURE,
        f"But it does not count, since it does not use {_idea(drill)}.",
        "Here is a move that does.",
    ]


def miss(voice: Voice, cell: int, layout: Example | None, *, flagged: bool) -> Page:
    """Return the page for an unproved move: a way that the mines could lie, in which it fails."""
    said = [f"That cell could be {'safe' if flagged else 'a mine'}."]
    return voice.page("Not quite", said, example(voice, cell, layout) if layout else [])


def blunder(voice: Voice, cell: int, *, flagged: bool) -> Page:
    """Return the page for a move that fails however the mines lie."""
    sign, state = (SAFE, "safe") if flagged else (MINE, "a mine")
    return voice.page("Not quite", [f"That cell, {voice.sign([cell], sign)}, is {state}."])
