"""A page of explanation: sentences, and the marks on the board that they speak of.

A sentence names a mark in braces, as in `{A}` or `{+}`. After a bar may come its tone: `{~|A}` is
in the colour of A, and `*|known` is a mine that was found before.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.wording.game import listed

LETTERS = "ABCDEGHJKLNPQRSTUVWXYZ"
"""Without F, I, M and O, which could be taken for glyphs."""
SHARED, SAFE, MINE, ASKED, SUPPOSED_MINE, SUPPOSED_SAFE = "~", "+", "*", "?", "!", "-"
GUESS, KNOWN_MINE, KNOWN_SAFE, FATAL, WRONG_FLAG = "@", "*|known", "+|known", ">M<", "xF"
GROUPS = "~&$=/:"
"""The signs that separate groups of cells get in turn."""
MARK = re.compile(r"{([^}|]*)(\|[^}]*)?}")

Paragraph = list[str]

_SPOKEN_CELLS = 12


class Page(NamedTuple):
    """What is shown at one time. `step` is the deduction that it tells, or a part of."""

    title: str
    paragraphs: list[Paragraph]
    marks: dict[int, str]
    step: Step | None = None

    @property
    def sentences(self) -> list[str]:
        """The page's sentences as plain text, without the braces of their marks."""
        return [MARK.sub(r"\1", sentence) for each in self.paragraphs for sentence in each]


def opening_with(first: Page, pages: Sequence[Page]) -> list[Page]:
    """Put a few words in front, in the same paragraph, since a low panel has few rows."""
    head, *rest = pages
    marks = first.marks | head.marks
    words = [sentence for paragraph in first.paragraphs for sentence in paragraph]
    opening, *others = head.paragraphs
    return [head._replace(paragraphs=[words + opening, *others], marks=marks), *rest]


def sentences_of(pages: Iterable[Page]) -> list[str]:
    """The sentences of some pages. In line mode each gets a line, for screen readers."""
    return [sentence for page in pages for sentence in page.sentences]


def text_of(pages: Sequence[Page]) -> str:
    return " ".join(sentences_of(pages))


class Voice:
    """Names cells in sentences: by marks, or by coordinates where there is no board (`spoken`).

    The player is "you", or "they" in a game that is not `mine`. Both take the same verbs.
    """

    def __init__(self, position: Position, *, spoken: bool = False, mine: bool = True) -> None:
        self.position, self.spoken = position, spoken
        self.you, self.your = ("you", "your") if mine else ("they", "their")
        self.letters: dict[int, str] = {}
        self.own_marks: dict[int, str] = {}
        """Cells that keep one mark throughout, such as the mine that went off."""
        self._marks: dict[int, str] = {}

    def page(self, title: str, *paragraphs: Paragraph, step: Step | None = None) -> Page:
        """A page with the marks of all that was named since the last."""
        marks, self._marks = self._marks | self.own_marks, {}
        return Page(title, [each for each in paragraphs if each], marks, step)

    def letter(self, at: int) -> str:
        """Mark a number with a letter, which it keeps, and return that as `{A}`."""
        again, place = divmod(len(self.letters), len(LETTERS))
        letter = self.letters.setdefault(at, LETTERS[place] + (str(again + 1) if again else ""))
        self._marks[at] = letter
        return f"{{{letter}}}"

    def number(self, at: int) -> str:
        """What a lettered cell is: `a 2`, or `the 2 at (3,4)`."""
        number = self.position.number(at)
        if self.spoken:
            return f"the {number or 'blank'} at {self.position.grid.name(at)}"
        return "blank" if not number else "an 8" if number == 8 else f"a {number}"

    def this(self, cell: int) -> str:
        """The cell that the cursor is on: `this cell`, or `(3,4)`."""
        return self.position.grid.name(cell) if self.spoken else "this cell"

    def mark(self, cells: Sequence[int], mark: str) -> None:
        self._marks.update(dict.fromkeys(cells, mark))

    def sign(self, cells: Sequence[int], mark: str) -> str:
        """The cells, to stand between commas: `+`, or `(1,2) and (2,2)`."""
        self.mark(cells, mark)
        return self.recall(cells, mark)

    def recall(self, cells: Sequence[int], mark: str) -> str:
        """The sign of cells that are marked already."""
        if self.spoken:
            names = [self.position.grid.name(cell) for cell in cells[:_SPOKEN_CELLS]]
            return listed(names, more=len(cells) - len(names))
        marks = dict.fromkeys(self.own_marks.get(cell, mark) for cell in cells)
        return listed([f"{{{each}}}" for each in marks])

    def the(self, cells: Sequence[int], mark: str) -> str:
        """The cells, as a noun: `the + cell`, or `(1,2)`."""
        sign = self.sign(cells, mark)
        return sign if self.spoken else f"the {sign} {by_count(cells, 'cell', 'cells')}"


def by_count(things: Sequence[object] | int, one: str, many: str) -> str:
    return one if (things if isinstance(things, int) else len(things)) == 1 else many


def capital(sentence: str) -> str:
    return sentence[0].upper() + sentence[1:]
