"""What every kind of argument has to say: what a clue needs, and what that makes of some cells."""

from collections.abc import Sequence

from minesweeper_tui.engine.position import FLAGGED
from minesweeper_tui.solver.clues import Clue
from minesweeper_tui.solver.explain.steps import COUNTER, Cells, Step
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.pages import (
    ASKED,
    KNOWN_MINE,
    KNOWN_SAFE,
    MINE,
    SAFE,
    SUPPOSED_MINE,
    SUPPOSED_SAFE,
    Paragraph,
    Voice,
    by_count,
    capital,
)


def needs(voice: Voice, at: int, need: int, has: list[str]) -> str:
    """The sentence on what a number needs: `A is a 2 with 1 flag: it needs 1 more.`"""
    head = f"{voice.letter(at)} is {voice.number(at)}"
    if not has:
        return f"{head}: it needs {count(need, 'mine') if need else 'no mines'}."
    comma = "," if voice.spoken else ""
    left = f"that is {-need} too many" if need < 0 else f"it needs {need or 'no'} more"
    return f"{head}{comma} with {listed(has)}: {left}."


class Narrator:
    """Tells one step, and remembers what it has said. In a supposition it says "would"."""

    def __init__(self, voice: Voice, step: Step) -> None:
        self.voice, self.step = voice, step
        self.supposed: dict[int, bool] = {}
        """The cells that rest on a supposition, true for a mine."""
        self.tried: int | None = None
        """The cell that the latest supposition is about."""
        self._real = {clue.at: clue for clue in step.argument.clues}
        self._introduced: set[int] = set()

    def name(self, clue: Clue) -> str:
        return "the board" if clue.at == COUNTER else self.voice.letter(clue.at)

    def it(self, clue: Clue, said: Paragraph) -> str:
        """What to call a clue: "it" straight after the sentence that brings it in, or its name."""
        return "it" if len(said) == 1 and clue.at != COUNTER else self.name(clue)

    def verb(self, real: str, supposed: str) -> str:
        return supposed if self.supposed else real

    def sign(self, cells: Cells, *, mines: bool) -> str:
        if self.supposed:
            return self.voice.sign(cells, SUPPOSED_MINE if mines else SUPPOSED_SAFE)
        return self.voice.sign(cells, MINE if mines else SAFE)

    def are(self, cells: Cells, *, mines: bool) -> str:
        state = by_count(cells, "a mine", "mines") if mines else "safe"
        return f"{self.verb(by_count(cells, 'is', 'are'), 'would be')} {state}"

    def so(self, subject: str, cells: Cells, *, mines: bool) -> str:
        """A conclusion: `So its other cell, +, is safe.`"""
        return f"So {subject}, {self.sign(cells, mines=mines)}, {self.are(cells, mines=mines)}."

    def so_those(self, cells: Cells) -> str:
        return self.so(by_count(cells, "that cell", "those cells"), cells, mines=True)

    def so_other(self, whose: str, cells: Cells, *, mines: bool) -> str:
        return self.so(f"{whose} other {by_count(cells, 'cell', 'cells')}", cells, mines=mines)

    def so_rest_safe(self, clue: Clue, cells: Cells) -> str:
        """The conclusion for a clue that has all its mines."""
        if clue.at == COUNTER:
            subject = by_count(cells, "the one other covered cell", "all the other covered cells")
            return self.so(subject, cells, mines=False)
        if not self.voice.position.number(clue.at):
            return self.so(f"the {by_count(cells, 'cell', 'cells')} beside it", cells, mines=False)
        return self.so_other("its", cells, mines=False)

    def mark_tried(self) -> None:
        if self.tried is not None:
            self.voice.mark([self.tried], ASKED)

    def _supposed_mark(self, cell: int) -> str:
        if cell == self.tried:
            return ASKED
        return SUPPOSED_MINE if self.supposed[cell] else SUPPOSED_SAFE

    def real_need(self, clue: Clue) -> int:
        return self._real[clue.at].need

    def supposed_at(self, clue: Clue, *, mines: bool) -> str:
        """A clue's supposed mines or safe cells: `the ? and ! cells`, or nothing if it has none."""
        cells = [cell for cell in self._real[clue.at].cells if self.supposed.get(cell) is mines]
        if not cells:
            return ""
        if self.voice.spoken:
            return self.voice.sign(cells, ASKED)
        marks = dict.fromkeys(self.voice.sign([cell], self._supposed_mark(cell)) for cell in cells)
        return f"the {listed(list(marks))} {by_count(cells, 'cell', 'cells')}"

    def introduce(self, clue: Clue) -> Paragraph:
        """Say what a clue really needs, with the subtraction. Later, only point to it again."""
        at, voice = clue.at, self.voice
        if at in self._introduced:
            return [] if at == COUNTER else [f"Look at {self.name(clue)} again."]
        self._introduced.add(at)
        _, need, cells = self._real[at]
        mines = self._beside(at, self.step.known_mines)
        safe = self._beside(at, self.step.known_safe)
        unflagged = [cell for cell in mines if voice.position.glyphs[cell] != FLAGGED]
        flags = len(mines) - len(unflagged)
        unproved, wrong = self._flags(cells), self._flags(safe)
        if at == COUNTER:
            said = self._mines_left(need, flags, unflagged, unproved + wrong)
        else:
            has = [count(flags, "flag")] if flags else []
            said = [needs(voice, at, need, has + self._known(unflagged))]
        if unproved and at != COUNTER:
            which = "The other" if flags else "The"
            unsure = by_count(unproved, "flag beside it is", "flags beside it are")
            them = by_count(unproved, "it", "them")
            said.append(f"{which} {unsure} not proved yet, so we ignore {them}.")
        if safe:
            are = by_count(safe, "is", "are")
            said.append(f"Other numbers show that {voice.the(safe, KNOWN_SAFE)} {are} safe.")
        if wrong:
            said.append(f"So the {by_count(wrong, 'flag there is', 'flags there are')} wrong.")
        return said

    def describe(self, clue: Clue) -> Paragraph:
        """Introduce a clue, and say what any supposition has made of it."""
        again, said = clue.at in self._introduced, self.introduce(clue)
        it, mines = self.it(clue, said), self.supposed_at(clue, mines=True)
        if mines:
            said.append(f"Counting {mines}, {it} would need {clue.need or 'no'} more.")
        elif again:
            verb = self.verb("needs", "would still need")
            said.append(f"{capital(it)} {verb} {count(clue.need, 'mine')}.")
        if safe := self.supposed_at(clue, mines=False):
            said.append(f"{capital(self.it(clue, said))} could not use {safe}.")
        return said

    def _flags(self, cells: Sequence[int]) -> int:
        return sum(self.voice.position.glyphs[cell] == FLAGGED for cell in cells)

    def _beside(self, at: int, cells: Cells) -> list[int]:
        if at == COUNTER:
            return list(cells)
        return [cell for cell in cells if cell - at in self.voice.position.grid.offsets]

    def _known(self, mines: list[int]) -> list[str]:
        """The proved mines that have no flag, as an item for a list."""
        if not mines:
            return []
        sign = self.voice.sign(mines, KNOWN_MINE)
        return [count(len(mines), "known mine") + ("" if self.voice.spoken else f" ({sign})")]

    def _mines_left(self, left: int, flags: int, unflagged: list[int], unproved: int) -> Paragraph:
        remain = f"{count(left, 'mine') if left else 'no mines'} {by_count(left, 'is', 'are')} left"
        if not (unflagged or unproved):
            return [f"The counter shows that {remain}."]
        total = f"The board has {count(left + flags + len(unflagged), 'mine')} in all."
        known = ([count(flags, "proved flag")] if flags else []) + self._known(unflagged)
        return [total, f"Take away {listed(known)}: {remain}."] if known else [total]
