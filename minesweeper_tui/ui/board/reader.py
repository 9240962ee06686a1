"""Pages of explanation in the panel, a panelful at a time, with their marks on the board."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile

from minesweeper_tui.engine.position import FLAGGED, UNREVEALED, Position
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.ui.board import view
from minesweeper_tui.ui.board.geometry import Box
from minesweeper_tui.ui.board.panel import LOW_PANEL
from minesweeper_tui.ui.frame import CLUE_STYLES, Line, Style, wrap
from minesweeper_tui.wording import pages as signs
from minesweeper_tui.wording.pages import LETTERS, MARK, Page, Paragraph

MARKS: dict[str, tuple[view.Mark, str]] = {
    signs.SAFE: (view.SAFE, "proved safe"),
    signs.MINE: (view.MINE, "proved a mine"),
    signs.GUESS: ((signs.GUESS, Style.GUESS), "the cell to guess"),
    signs.ASKED: ((signs.ASKED, Style.GUESS), "the cell a what-if tries"),
    signs.SUPPOSED_MINE: ((signs.SUPPOSED_MINE, Style.SUPPOSED_MINE), "a mine, in a what-if"),
    signs.SUPPOSED_SAFE: ((signs.SUPPOSED_SAFE, Style.SUPPOSED_SAFE), "safe, in a what-if"),
    signs.WRONG_FLAG: (view.WRONG_FLAG, "a wrong flag"),
    signs.FATAL: (view.FATAL, "the mine that went off"),
    signs.KNOWN_MINE: ((signs.MINE, Style.FLAG), ""),
    signs.KNOWN_SAFE: ((signs.SAFE, Style.WON), ""),
}
"""How each sign of a page is drawn, and what Help says of it. Letters and groups vary in colour."""
_SHORTEST_ENDING = 3
"""The fewest sentences that may be left for a page's last panelful."""
_LEANING = ("So ", "That ", "Those ", "It ", "But ", "This ", "With the ", "Your move:")
"""How a sentence begins that makes no sense without the one before."""


class Reader:
    """Where the player is in some pages. `at` counts the sentences of the page that are behind."""

    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages = pages
        self.index = self.at = 0

    @property
    def page(self) -> Page:
        return self.pages[self.index]

    def has_more(self, box: Box) -> bool:
        return self.index + 1 < len(self.pages) or self._end(box) < len(self.page.sentences)

    def turn(self, box: Box) -> None:
        """On to the next panelful. After the last comes the first again."""
        self.at = self._end(box)
        if self.at >= len(self.page.sentences):
            self.index, self.at = (self.index + 1) % len(self.pages), 0

    def to_end(self, box: Box) -> None:
        while self.has_more(box):
            self.turn(box)

    def lines(self, box: Box) -> list[Line]:
        return list(map(styled, _between(self.page.paragraphs, self.at, self._end(box))))

    def marks(self, box: Box) -> dict[int, view.Mark]:
        """Return the marks to draw. Each appears with the sentence that first names it."""
        paragraphs, end = self.page.paragraphs, self._end(box)
        later = _named(paragraphs, end, len(self.page.sentences)) - _named(paragraphs, 0, end)
        return {cell: _mark(sign) for cell, sign in self.page.marks.items() if sign not in later}

    def calls_mine(self, cell: int, *, asked: bool) -> bool:
        """Tell whether the pages so far mark a cell as a mine.

        The answer about a cell that was `asked` is said at once, though its mark may come last.
        """
        pages = self.pages if asked else self.pages[: self.index + 1]
        return any(page.marks.get(cell) in (signs.MINE, signs.KNOWN_MINE) for page in pages)

    def follow(self, before: Position, after: Position) -> bool:
        """Keep up with a move, and say whether any of the proof is still to be played."""
        steps = [page.step for page in self.pages if page.step]
        if not steps or _used_up(steps[-1], after):
            return False
        last = steps[-1]
        # A player who does not flag has finished with the step once they play on elsewhere.
        untouched = all(before.glyphs[cell] == after.glyphs[cell] for cell in last.mines)
        if last.safe and untouched and all(before.glyphs[c] not in UNREVEALED for c in last.safe):
            return False
        while (step := self.page.step) and step is not last and _used_up(step, after):
            self.index, self.at = self.index + 1, 0
        return True

    def _end(self, box: Box) -> int:
        """Where this panelful ends: at the end of the page, or else at the best break that fits."""
        paragraphs = self.page.paragraphs
        ends = range(self.at + 1, len(self.page.sentences) + 1)
        fitting = takewhile(lambda end: _fits(list(_between(paragraphs, self.at, end)), box), ends)
        return max(fitting, key=lambda end: _break_rank(self.page, end), default=self.at + 1)


def _fits(paragraphs: Sequence[Paragraph], box: Box) -> bool:
    """Whether text has room with a heading and the keys, which share a row in a low panel."""
    rows = sum(len(wrap(styled(paragraph), box.width)) for paragraph in paragraphs)
    if box.height <= LOW_PANEL:
        return rows + 1 <= box.height
    gaps = len(paragraphs) - 1
    return rows + gaps + 2 <= box.height


def _break_rank(page: Page, end: int) -> tuple[bool, bool, bool, bool, int]:
    """How well a page breaks after so many sentences. A conclusion must keep its reasons."""
    rest = page.sentences[end:]
    leans_back = bool(rest) and rest[0].startswith(_LEANING)
    between_paragraphs = end in accumulate(map(len, page.paragraphs))
    return not rest, len(rest) >= _SHORTEST_ENDING, not leans_back, between_paragraphs, end


def styled(paragraph: Paragraph) -> Line:
    """Return a paragraph as a line, in which each mark looks as it does on the board."""
    text, line, start = " ".join(paragraph), Line(), 0
    for found in MARK.finditer(text):
        line += [(text[start : found.start()], Style.TEXT), (found[1], _mark(found[0][1:-1])[1])]
        start = found.end()
    return [*line, (text[start:], Style.TEXT)]


def _mark(sign: str) -> view.Mark:
    if sign in MARKS:
        return MARKS[sign][0]
    tone = LETTERS.find(sign.rpartition("|")[2][:1] or sign[0])
    return sign[0], Style.SHARED if tone < 0 else CLUE_STYLES[tone % len(CLUE_STYLES)]


def _between(paragraphs: Sequence[Paragraph], start: int, end: int) -> Iterator[Paragraph]:
    """The paragraphs, cut down to the sentences from one number to another."""
    for paragraph in paragraphs:
        if part := paragraph[max(start, 0) : max(end, 0)]:
            yield part
        start, end = start - len(paragraph), end - len(paragraph)


def _named(paragraphs: Sequence[Paragraph], start: int, end: int) -> set[str]:
    text = " ".join(map(" ".join, _between(paragraphs, start, end)))
    return {found[0][1:-1] for found in MARK.finditer(text)}


def _used_up(step: Step, position: Position) -> bool:
    glyphs = position.glyphs
    flagged = all(glyphs[cell] == FLAGGED for cell in step.mines)
    return flagged and all(glyphs[cell] not in UNREVEALED for cell in step.safe)
