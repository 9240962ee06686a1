"""The screen on which a position is edited and studied."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from minesweeper_tui.deal.options import LEVELS, Report
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Game, Outcome
from minesweeper_tui.engine.position import FLAGGED, NO_TOTAL, UNREVEALED, Position
from minesweeper_tui.formats import catalogue
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.solver.partial import SIDES, Certain, cut_open
from minesweeper_tui.ui.board.advice import HINT_KEY, WHY_KEY, Advice
from minesweeper_tui.ui.board.screen import HELP_KEY, BoardPane, BoardScreen, Panel, notice_lines
from minesweeper_tui.ui.board.view import MINE, SAFE, Mark, Odds
from minesweeper_tui.ui.events import Click
from minesweeper_tui.ui.frame import Line, Style
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Binding, KeyTable, Model
from minesweeper_tui.ui.screens.course import train_on
from minesweeper_tui.ui.screens.draft import (
    Draft,
    Impossible,
    covered,
    edges_matter,
    from_text,
    solved,
    stored_text,
)
from minesweeper_tui.ui.screens.study_menu import StudyMenuScreen, play_on
from minesweeper_tui.wording import study as words
from minesweeper_tui.wording.arguments import proof_pages
from minesweeper_tui.wording.pages import Page, Voice, opening_with

_PREFERENCE, _CUT_PREFERENCE, _LARGEST_STORED = "study", "study_cut", 10_000
_GLYPHS = {
    **{digit: digit for digit in "12345678"},
    "0": "_",
    "_": "_",
    "#": "#",
    "№": "#",  # The same key on a Russian layout.
}
_CONFLICT: Mark = ("x", Style.FATAL)
TRAIN_KEY = Binding(
    lambda screen, model: train_on(model, screen.advice.steps),
    "practise what a hint shows",
    when=lambda screen: bool(screen.advice.steps),
    more=True,
)


def open_study(
    model: Model,
    position: Position | None = None,
    cursor: int | None = None,
    notes: Sequence[str] = (),
    cut: tuple[str, ...] | None = None,
) -> None:
    """Open the study board on this position or, with none, on the player's own."""
    own = position is None
    if position is None:
        stored = model.store.preferences()
        position = from_text(stored.get(_PREFERENCE, "")) or covered(LEVELS["beginner"])
        if cut is None:
            cut = tuple(side for side in SIDES if side in stored.get(_CUT_PREFERENCE, ""))
    draft = Draft(position, cut or ())
    model.open(StudyScreen(draft, cursor or position.grid.cell(1, 1), notes, own=own))


def study_game(model: Model, game: Game, cursor: int) -> None:
    """Open the study board on a game's position or, if it is lost, on the one before."""
    lost = game.outcome is Outcome.LOST
    open_study(model, game.before_last_move()[0] if lost else game.position, cursor)


class StudyScreen(BoardScreen):
    """An editor of positions, whose odds follow every key.

    The player's `own` position is stored at each edit. One that was brought from a game or a file
    is not, since it would take the other's place.
    """

    def __init__(self, draft: Draft, cursor: int, notes: Sequence[str], *, own: bool) -> None:
        self._own = own
        self.draft, self.cut, position = draft, draft.cut, draft.position
        super().__init__(BoardPane(position, cursor))
        self.advice = Advice(self.pane, position)
        self.found: Analysis | Certain | Impossible | None = None
        self.edges_matter = False
        self.note = words.notes(notes)
        self._wrapped_to: int | None = None
        """The start of a row, if the last key came there by filling the row above."""

    @property
    def _is_stored(self) -> bool:
        return self._own and self.draft.position.grid.area <= _LARGEST_STORED

    def key(self, model: Model, name: str) -> bool:
        self.note = ""
        model.drop_read_notices()
        wrapped_to, self._wrapped_to = self._wrapped_to, None
        command, cursor = model.keymap.commands.get(name), self.pane.cursor
        glyph = _GLYPHS.get(name, "F" if command is Command.FLAG else None)
        unbound, grid = command in (None, Command.REVEAL), self.pane.position.grid
        x, y = grid.xy(cursor)
        if unbound and name in words.TYPED_BLANK:
            glyph, self.note = "_", words.TYPED_BLANK[name]
        if glyph:
            self.draft.type(cursor, glyph)
            self.pane.cursor = self._cell_after(1)
            self._wrapped_to = self.pane.cursor if x == grid.width else None
        elif unbound and name == "enter":
            if cursor != wrapped_to and y < grid.height:
                self.pane.cursor = grid.cell(1, y + 1)
        elif name == "backspace":
            self.pane.cursor = self._cell_after(-1)
            self.draft.type(self.pane.cursor, "#")
        elif len(name) == 1 and name in self.KEYS:
            self.command(model, name)
        else:
            return False
        return True

    def _cell_after(self, step: int) -> int:
        """The cell this many steps from the cursor in reading order, as when typing text."""
        grid = self.pane.position.grid
        x, y = grid.xy(self.pane.cursor)
        y, x = divmod(max(0, min((y - 1) * grid.width + x - 1 + step, grid.area - 1)), grid.width)
        return grid.cell(x + 1, y + 1)

    def _change_total(self, model: Model, by: int) -> None:
        self.draft.change_total(by, self.pane.cursor)

    def _undo_or_redo(self, model: Model, *, back: bool) -> None:
        cursor = self.draft.undo_or_redo(self.pane.cursor, back=back)
        self.note = "" if cursor else f"Nothing to {'undo' if back else 'redo'}."
        self._show_draft(model, cursor)

    def _back_to_odds(self, model: Model) -> None:
        self.advice.show([])
        self.found = self.found if self.advice.odds else None

    def _menu(self, model: Model) -> None:
        play, leave = partial(self._play, model), partial(self.leave, model)
        model.open(StudyMenuScreen(self.draft, self.pane.cursor, play, leave))

    def _play(self, model: Model) -> None:
        """Play on from the position. Ask first only if that would lose an edit."""
        play = partial(play_on, model, self.draft.position)
        if self.draft.cut:
            model.screen.refused("A piece with cut sides cannot be played.")
        elif self._is_stored:
            play()
        else:
            self.leave(model, play)

    def _explain(self, model: Model, *, hint: bool) -> None:
        """Give a hint, or the reasons for the cursor's cell, as far as the position allows."""
        found, position = self.found, self.draft.position
        if hint and (isinstance(found, Analysis) or self.advice.has_more):
            self.advice.hint(model)
        elif isinstance(found, Analysis):
            self.advice.ask(model, self.pane.cursor)
        elif isinstance(found, Certain) and position.mines != NO_TOTAL and not self.cut:
            # The count was cancelled.
            self.found = None
        elif isinstance(found, Certain):
            self._prove_without_total(model, found, hint=hint)

    KEYS: ClassVar[KeyTable] = {
        "1-8 _ #": Binding(None, "type a cell"),
        Command.FLAG: Binding(None, "type a flag", "flag"),
        "+": Binding(partial(_change_total, by=1), "more or fewer mines", "mines"),
        "-": Binding(partial(_change_total, by=-1), "more or fewer mines", "mines"),
        "=": Binding(partial(_change_total, by=1)),
        "enter": Binding(None, "to the next row", more=True),
        "backspace": Binding(None, "cover the cell before", more=True),
        Command.UNDO: Binding(partial(_undo_or_redo, back=True), "undo", "undo"),
        Command.REDO: Binding(partial(_undo_or_redo, back=False), "redo", more=True),
        Command.TAKE_UP: Binding(_play, "play from here", "play from here"),
        Command.HELP: HELP_KEY,
        Command.HINT: HINT_KEY._replace(run=partial(_explain, hint=True)),
        Command.WHY: WHY_KEY._replace(run=partial(_explain, hint=False)),
        Command.ODDS: Binding(_back_to_odds, "back to the odds", more=True),
        Command.TRAIN: TRAIN_KEY,
        Command.MENU: Binding(_menu, "size, copy, save, leave", "menu"),
    }

    def _prove_without_total(self, model: Model, sure: Certain, *, hint: bool) -> None:
        """Explain a safe cell for a hint, or else the cursor's, from the numbers alone."""
        position, cursor = cut_open(self.draft.position, self.cut), self.pane.cursor
        goals = sure.safe if hint else {cursor} & {*sure.safe, *sure.mines}

        def prove(_: Report) -> list[Page]:
            steps = explain(position, sure.mines, goals, cursor)
            return list(map(within_sight, proof_pages(Voice(position), steps, "Why")))

        def within_sight(page: Page) -> Page:
            grid = position.grid
            marks = {c: mark for c, mark in page.marks.items() if grid.contains(*grid.xy(c))}
            if marks == page.marks:
                return page
            return opening_with(Page("", [[words.BEYOND]], {}), [page._replace(marks=marks)])[0]

        if goals:
            model.run("Thinking", prove, self.advice.show)
        else:
            self.note = words.NEEDS_TOTAL

    def leave(self, model: Model, then: Callable[[], object] | None = None) -> None:
        """Close this screen, or do something else that ends it, once the player agrees."""
        del model.screens[model.screens.index(self) + 1 :]
        if self.draft.changed:
            model.ask(words.LEAVE, then or model.close)
        else:
            (then or model.close)()

    def holds_back_quit(self, model: Model) -> bool:
        self.leave(model, partial(setattr, model, "quit", True))
        return True

    def paste(self, model: Model, text: str) -> None:
        try:
            contents = catalogue.read(text.encode(errors="replace"))
            position = contents.position or contents.visible()
            # A text that names no cut may still be a piece, so the sides that are cut stay so.
            self.draft.replace(position, self.pane.cursor, contents.cut or None)
            self.note = words.notes(contents.notes)
        except InputError as error:
            self.note = words.no_board(str(error))

    def click(self, model: Model, click: Click) -> None:
        self.note = ""
        if self.pane.point(click) and click.button == "right":
            glyph = self.draft.position.glyphs[self.pane.cursor]
            if glyph in UNREVEALED:
                self.draft.type(self.pane.cursor, "#" if glyph == FLAGGED else "F")

    def refused(self, why: str) -> None:
        self.note, self.found = why, self.found or Certain([], [], exact=False)

    def settle(self, model: Model) -> None:
        self._show_draft(model, None)
        super().settle(model)
        if self.found is None and not model.task:
            self._count(model)

    def _count(self, model: Model) -> None:
        position, cut, cursor = self.draft.position, self.cut, self.pane.cursor

        def count(_: Report) -> tuple[Analysis | Certain | Impossible, bool]:
            found = solved(cut_open(position, cut), cursor)
            # A player who has named the cut sides has also said which are edges.
            return found, (not cut or isinstance(found, Impossible)) and edges_matter(
                position, found
            )

        model.run("Counting", count, lambda answer: self._show_solved(*answer))

    def _show_draft(self, model: Model, cursor: int | None) -> None:
        """If the draft has changed, show it, store it, and drop what was found for the old one."""
        position = self.draft.position
        if position is self.pane.position and self.cut == self.draft.cut:
            return
        if position.grid != self.pane.position.grid:
            self.pane = BoardPane(position, position.grid.cell(1, 1))
        self.pane.position, self.pane.cursor = position, cursor or self.pane.cursor
        self.advice, self.found = Advice(self.pane, position), None
        self.cut, self.edges_matter = self.draft.cut, False
        if self._is_stored:
            cut = ",".join(self.cut)
            model.remember({_PREFERENCE: stored_text(position), _CUT_PREFERENCE: cut})

    def _show_solved(self, found: Analysis | Certain | Impossible, on_edges: bool) -> None:
        self.found, self.edges_matter = found, on_edges
        self.advice.odds = Odds(found) if isinstance(found, Analysis) else None

    def marks(self) -> dict[int, Mark]:
        return self.advice.marks() if self.advice.reader else self._marks()

    def odds(self) -> Odds | None:
        return None if self.advice.reader else self.advice.odds

    def panel(self, model: Model) -> Panel:
        position, advice = self.pane.position, self.advice
        total = "?" if self.cut or position.mines == NO_TOTAL else str(position.mines)
        gauges = ("Mines", total), ("Flags", str(position.glyphs.count(FLAGGED)))
        title = [f"Study {position.grid}", *([f"cut {', '.join(self.cut)}"] if self.cut else [])]
        keys = advice.train_keys()
        if advice.reader and advice.odds:
            keys.append((Command.ODDS, "odds"))
        # In two rows the keys must share the title's, where only one has room.
        keys = keys if self.pane.geometry.text.height > 2 else keys[:1]
        return Panel(title, gauges, notice_lines(model) + self._findings(model), keys)

    def _marks(self) -> dict[int, Mark]:
        """The marks for a position that has no odds: its conflict, or its sure cells."""
        if isinstance(self.found, Impossible):
            return dict.fromkeys(self.found.numbers, _CONFLICT)
        if isinstance(self.found, Certain):
            return dict.fromkeys(self.found.safe, SAFE) | dict.fromkeys(self.found.mines, MINE)
        return {}

    def _findings(self, model: Model) -> list[Line]:
        """The last key's note, and what there is to say of the position."""
        lines: list[Line] = [[(self.note, Style.TEXT)]] if self.note else []
        if isinstance(self.found, Impossible):
            why = words.impossible(*self.found) + (
                f" {words.ONLY_CUT}" if self.edges_matter else ""
            )
            return [*lines, [("Impossible", Style.BAD)], [(why, Style.TEXT)]]
        if self.advice.reader:
            return lines + self.advice.lines()
        if isinstance(self.found, Certain):
            if self.cut or self.pane.position.mines == NO_TOTAL:
                said = [words.cut(self.cut) if self.cut else words.NO_TOTAL]
                said += [words.SURE_ANYWAY] if self._marks() else []
                said += [words.LEANS] if self.edges_matter else []
                lines.append([(" ".join(said), Style.TEXT)])
            return lines
        if not set(self.pane.position.glyphs) - set(b"# "):
            return [*lines, [(words.welcome(model.keymap.first(Command.FLAG)), Style.TEXT)]]
        return lines + self.advice.lines()
