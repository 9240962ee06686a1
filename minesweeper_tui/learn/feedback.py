"""What the tutor says: tasks, guides, verdicts, and where the player stands."""

from collections.abc import Sequence
from typing import NamedTuple

from minesweeper_tui.engine.game import Action
from minesweeper_tui.learn.course import BY_EAR, CHAPTERS, LESSONS
from minesweeper_tui.learn.schedule import BOX_DAYS, MOMENT_BOXES, RUN, Card
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.wording.arguments import step_pages, topic
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.pages import MINE, SAFE, Page, Paragraph, Voice, capital

SURE = "The numbers prove that move."
HINTED = "You had a hint, so try the next one without."
SINGLES_FROM = 3
"""The level from which one key plays what single numbers give."""


class Keys(NamedTuple):
    """The names of the player's keys, or in line mode of the words to type."""

    reveal: str
    flag: str
    arrows: str = "arrows"
    flag_button: str = "right"
    singles: str = "easy"
    next: str = "tab"
    suppose: str = "!"
    spoken: bool = False
    """Whether cells are named by their coordinates."""

    def adapt(self, text: Sequence[Paragraph]) -> list[Paragraph]:
        """Return a lesson's text with the keys filled in, and fit for the ear if it is spoken."""
        instead = BY_EAR if self.spoken else {}
        said = ([instead.get(line, line).format(keys=self) for line in each] for each in text)
        return [kept for each in said if (kept := list(filter(None, each)))]


TYPED = Keys(reveal="", flag="f", spoken=True)


def guide(
    voice: Voice, intro: list[Paragraph], step: Step, action: Action, keys: Keys
) -> list[Page]:
    """Return the pages that argue for a step, and then ask for its move."""
    title = capital(topic(step) if step.pattern or len(step.places) > 1 else "one number")
    pages = step_pages(voice, step, title, only_clues=True)
    pages[0].paragraphs[:0] = intro
    if step.pattern and not step.counter:
        # The title has named the pattern already.
        pages[-1].paragraphs.pop()
    pages[-1].paragraphs.append([f"Your move: {_move(voice, step, action, keys)}."])
    return pages


def whole_row(voice: Voice, step: Step, mines: list[int], safe: list[int], keys: Keys) -> Page:
    """Return the page that shows a pattern along a wall, from both of its ends at once."""
    (first, second), digits = step.places, str(step.pattern).split("-")
    row = [first + (second - first) * index for index in range(len(digits))]
    names = list(map(voice.position.grid.name if voice.spoken else voice.letter, row))
    ends = f"{names[0]} and {names[1]} make a 1-2 pattern. So do {names[-1]} and {names[-2]}."
    said = [f"{listed(names)} are the numbers {listed(digits)}.", ends]
    found = [
        f"Each 1-2 gives one mine, so {voice.the(mines, MINE)} are mines.",
        f"The numbers need no more, so {voice.the(safe, SAFE)} are safe.",
    ]
    move = [f"Your move: {_flag_and_reveal(voice, mines, safe, keys)}."]
    return voice.page(capital(topic(step)), said, found, move)


def first_move(voice: Voice, intro: list[Paragraph], cells: list[int], keys: Keys) -> Page:
    cell = voice.the(cells, SAFE)
    if voice.spoken:
        typed = _how(voice, cells, keys.reveal)
        return voice.page("The rules", *intro, [f"Your move: reveal {cell}{typed}."])
    arrows = "arrow keys" if keys.arrows == "arrows" else f"keys {keys.arrows}"
    move = [f"Move it to {cell} with the {arrows}, and press {keys.reveal}.", "Or click there."]
    return voice.page("The rules", *intro, ["The framed cell is your cursor."], move)


def _move(voice: Voice, step: Step, action: Action, keys: Keys) -> str:
    if action is Action.CHORD and voice.spoken:
        return (
            f"reveal {voice.number(step.places[0])} itself{_how(voice, step.places, keys.reveal)}"
        )
    if action is Action.CHORD:
        return f"go to {voice.letter(step.places[0])} itself, and press {keys.reveal}"
    return _flag_and_reveal(voice, step.mines, step.safe, keys)


def _flag_and_reveal(voice: Voice, mines: Sequence[int], safe: Sequence[int], keys: Keys) -> str:
    asked = ("flag", mines, MINE, keys.flag), ("reveal", safe, SAFE, keys.reveal)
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
        else "Go to a cell marked + or * first."
    )


def other_key(flagging: bool) -> str:
    return "That cell is safe, so reveal it." if flagging else "That cell is a mine, so flag it."


def progress(before: Card, after: Card) -> Paragraph:
    """Say what a right answer did for the schedule."""
    if after.name == "guess" and after.box <= before.box and after.run <= before.run:
        return ["No other guess wins more often."]
    if after.box <= before.box:
        return [f"That is {after.run} of {RUN} in a row."] if after.run > before.run else [SURE]
    when = _in_days(BOX_DAYS[after.box - 1])
    if after.name not in CHAPTERS and after.name not in LESSONS:
        again = f"It comes back {when}, turned or mirrored."
        return [again if after.box < MOMENT_BOXES else "You are done with this position."]
    learnt = "you still know it" if before.box else "you have learnt it"
    return [f"{RUN} in a row: {learnt}.", f"It comes back for practice {when}."]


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


def blunder(voice: Voice, cell: int, *, flagged: bool) -> Page:
    """Return the page for a move that fails however the mines lie."""
    sign, state = (SAFE, "safe") if flagged else (MINE, "a mine")
    return voice.page("Not quite", [f"That cell, {voice.sign([cell], sign)}, is {state}."])
