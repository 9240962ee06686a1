"""What the tutor says: tasks, guides, verdicts, and where the player stands."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from minesweeper_tui.coach.cells import Example
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.learn.clearing import Clearing
from minesweeper_tui.learn.course import CHAPTER_OF, CHAPTERS, LESSONS, SCREEN_ONLY, Chapter
from minesweeper_tui.learn.exercises import Exercise
from minesweeper_tui.learn.puzzles.progress import CLEAN_SOLVES, Rung
from minesweeper_tui.learn.schedule import BOX_DAYS, MOMENT_BOXES, RUN, Card, Learning
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.wording.arguments import step_pages, topic
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.hints import example
from minesweeper_tui.wording.pages import ASKED, MINE, SAFE, Page, Paragraph, Voice, capital

ON_THE_NUMBER = "Go to the number A first."
FLAGGED_ALREADY = "That mine has its flag."
SURE = "That move is sure."
HINTED = "With a hint it does not count. Try the next one alone."
TOO_HARD = "Seeing that takes an idea from a later chapter. Read on for a move that you can find."
GUESS_BY_REVEALING = "A guess is a reveal, not a flag."
CLEARED = "You cleared the board, with no guess."
PROVED_MINE = "Yes, that is a mine. Now find a safe cell."
_ONE_MOVE = "Reveal one safe cell, or flag one mine."
_WHAT_TO_FIND = {
    "basics": "One number is enough here.",
    "inside": "Find a number whose covered cells all touch another number.",
    "overlap": "Find two numbers side by side, where one needs more mines than the other.",
    "together": "No two numbers are enough here, so try three.",
    "what-if": "Suppose that a cell is a mine, and see whether a number breaks.",
}


class Keys(NamedTuple):
    """The names of the player's keys, or in line mode of the words to type."""

    reveal: str
    flag: str
    arrows: str = "arrows"
    flag_button: str = "right"
    singles: str = "easy"


def adapted(text: Sequence[Paragraph], keys: Keys, *, spoken: bool) -> list[Paragraph]:
    """Return a lesson's text with the keys filled in, and if spoken, without the screen's part."""
    left_out = SCREEN_ONLY if spoken else ()
    kept = ([line.format(keys=keys) for line in each if line not in left_out] for each in text)
    return [paragraph for paragraph in kept if paragraph]


def guide(voice: Voice, exercise: Exercise, keys: Keys) -> list[Page]:
    """Return the pages that argue for the move of a guided exercise, and then ask for it."""
    step = exercise.step
    if exercise.guess:
        pages, cells = exercise.guess.argue(voice), sorted(exercise.cells)
        which = f"{'one of ' if cells[1:] else ''}{voice.the(cells, ASKED)}"
        pages[-1].paragraphs.append(
            [f"Your move: reveal {which}{_how(voice, cells[:1], keys.reveal)}."]
        )
        return pages
    if step is None:
        move = _first_move(voice, sorted(exercise.cells), keys)
        return [voice.page("The rules", *exercise.intro, *move)]
    title = capital(topic(step) if step.pattern or len(step.places) > 1 else "one number")
    pages = step_pages(voice, step, title, only_clues=True)
    pages[0].paragraphs[:0] = exercise.intro
    if step.pattern and not step.counter:
        # The title has named the pattern already.
        pages[-1].paragraphs.pop()
    pages[-1].paragraphs.append([f"Your move: {_move(voice, step, exercise.guided, keys)}."])
    return pages


def _first_move(voice: Voice, cells: list[int], keys: Keys) -> list[Paragraph]:
    cell = voice.the(cells, SAFE)
    if voice.spoken:
        return [[f"Your move: reveal {cell}{_how(voice, cells, keys.reveal)}."]]
    arrows = "arrow keys" if keys.arrows == "arrows" else f"keys {keys.arrows}"
    return [
        ["The framed cell is your cursor."],
        [f"Move it to {cell} with the {arrows}, and press {keys.reveal}.", "Or click there."],
    ]


def _move(voice: Voice, step: Step, action: Action | None, keys: Keys) -> str:
    if action is Action.CHORD and voice.spoken:
        return (
            f"reveal {voice.number(step.places[0])} itself{_how(voice, step.places, keys.reveal)}"
        )
    if action is Action.CHORD:
        return f"go to {voice.letter(step.places[0])} itself, and press {keys.reveal}"
    asked = ("flag", step.mines, MINE, keys.flag), ("reveal", step.safe, SAFE, keys.reveal)
    return listed(
        [
            f"{verb} {voice.the(cells, mark)}{_how(voice, cells, key)}"
            for verb, cells, mark, key in asked
            if cells
        ]
    )


def _how(voice: Voice, cells: Sequence[int], key: str) -> str:
    """Say which key makes a move or, if spoken, what to type for its first cell."""
    if not voice.spoken:
        return f" with {key}"
    x, y = voice.position.grid.xy(cells[0])
    return f" (type {f'{key} {x} {y}'.strip()}{', and so on' if cells[1:] else ''})"


def elsewhere(voice: Voice, cells: Sequence[int]) -> str:
    """Return the remark on a move that strays from the cells of a guided exercise."""
    return (
        f"Play {voice.the(cells, SAFE)} first."
        if voice.spoken
        else "Go to a cell that the text asks for."
    )


def other_key(flagging: bool) -> str:
    return "That cell is safe, so reveal it." if flagging else "That cell is a mine, so flag it."


def task(exercise: Exercise, *, sure: bool) -> Page:
    """Return the page that says what to find. `sure` is whether any cell is provably safe."""
    step = exercise.step
    if exercise.clearing:
        return Page("Your puzzle" if exercise.puzzle else "Your board", list(exercise.intro), {})
    if exercise.guess or not (sure or step):
        said = ["No cell is sure here.", "Find the best guess."]
    elif step is None:
        said = ["Reveal a cell that is sure to be safe."]
    elif not exercise.named:
        said = ["Reveal a cell that is sure to be safe, or flag a sure mine."]
    elif step.counter:
        said = ["Use the mine counter to find a safe cell."]
    else:
        said = [_WHAT_TO_FIND[CHAPTER_OF[str(exercise.subject)].name], _ONE_MOVE]
        if exercise.card not in CHAPTERS:
            said[0] = f"Find {LESSONS[str(exercise.subject)].phrase}."
    return Page("Your move", [*exercise.intro, said], {})


def progress(before: Card, after: Card) -> Paragraph:
    """Say what a right answer did for the schedule."""
    if after.box <= before.box:
        return [f"That is {after.run} of {RUN} in a row."] if after.run > before.run else [SURE]
    when = _in_days(BOX_DAYS[after.box - 1])
    if after.name not in CHAPTERS and after.name not in LESSONS:
        again = f"It comes back {when}, turned or mirrored."
        return [again if after.box < MOMENT_BOXES else "You are done with this position."]
    learnt = "you still know it" if before.box else "you have learnt it"
    return [f"{RUN} in a row: {learnt}.", f"Practice brings it back {when}."]


def status(card: Card, today: int) -> str:
    """Say in a few words where a lesson stands."""
    if card.due_day is None:
        state = f"{card.run} of {RUN} right" if card.right or card.missed else "new"
    elif card.due(today):
        state = "due now"
    else:
        state = f"learnt, again {_in_days(card.due_day - today)}"
    return f"weak, {state.removeprefix('learnt, ')}" if card.weak else state


def next_step(chapter: Chapter | None, learning: Learning) -> str:
    """Say what there is to do in the chapter that comes next."""
    if chapter is None:
        return "You have done the whole course"
    if learning.of(chapter.name).box:
        return f"Next: win {chapter.goal}"
    return f"Next: chapter {chapter.number}, {chapter.title}"


def chapter_status(chapter: Chapter, learning: Learning) -> str:
    """Say in a word or two where a chapter stands."""
    card = learning.of(chapter.name)
    if learning.done(chapter):
        return "done"
    if card.box:
        return "a game to win"
    return "begun" if card.right or card.missed else ""


def _in_days(days: int) -> str:
    return "tomorrow" if days == 1 else f"in {count(days, 'day')}"


def well_done(voice: Voice, exercise: Exercise, mines: Collection[int]) -> Page:
    """Return the last page of a guided exercise, with its pattern's whole shape marked."""
    for cell in exercise.shape:
        if voice.position.number(cell) is None:
            voice.mark([cell], MINE if cell in mines else SAFE)
        else:
            voice.letter(cell)
    return voice.page("Well done", *exercise.outro or [["That is the best move here."]])


def solved(clearing: Clearing, before: Rung, after: Rung) -> Paragraph:
    """Say how a puzzle went, and what that did for the level and the run of clean solves."""
    if clearing.missed or clearing.hinted:
        how = "a stopped guess" if clearing.missed else "a hint"
        return [f"With {how}, it is no clean solve.", f"Your level is {after.level}."]
    if after.level > before.level:
        return [f"{CLEAN_SOLVES} clean solves in a row: up to level {after.level}!"]
    return [f"A clean solve: {after.run} in a row." if after != before else "A clean solve."]


def too_easy(voice: Voice, drill: Exercise) -> Page:
    """Return the page for a sure move of an earlier chapter, with the drill's own move marked."""
    assert drill.step is not None
    cells, mark = (drill.step.safe, SAFE) if drill.step.safe else (drill.step.mines, MINE)
    said = [SURE, "But an earlier chapter's idea finds it, so it does not count."]
    return voice.page("Right", said, [f"This chapter's idea finds {voice.the(cells, mark)}."])


def miss(voice: Voice, cell: int, layout: Example | None, *, flagged: bool) -> Page:
    """Return the page for an unproved move: a way that the mines could lie, in which it fails."""
    said = [f"That cell could be {'safe' if flagged else 'a mine'}."]
    return voice.page("Not quite", said, example(voice, cell, layout) if layout else [])


def blunder(voice: Voice, cell: int, *, flagged: bool) -> Page:
    """Return the page for a move that fails however the mines lie."""
    sign, state = (SAFE, "safe") if flagged else (MINE, "a mine")
    return voice.page("Not quite", [f"That cell, {voice.sign([cell], sign)}, is {state}."])
