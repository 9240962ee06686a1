"""The screen on which a position is edited and studied."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import ClassVar

from minesweeper_tui.deal.options import LEVELS, Report
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.position import FLAGGED, NO_TOTAL, OUTSIDE, SIDES, UNREVEALED, Position
from minesweeper_tui.formats import catalogue
from minesweeper_tui.solver.analysis import Analysis
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.solver.partial import Certain, Question
from minesweeper_tui.ui.board.advice import HINT_KEY, WHY_KEY, Advice
from minesweeper_tui.ui.board.panel import fits
from minesweeper_tui.ui.board.screen import BoardPane, BoardScreen, Panel, notice_lines
from minesweeper_tui.ui.board.view import MINE, SAFE, Mark, Odds
from minesweeper_tui.ui.events import Click
from minesweeper_tui.ui.frame import Line, Style
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import HELP_KEY, Binding, KeyTable, Model
from minesweeper_tui.ui.screens import draft
from minesweeper_tui.ui.screens.course import train_on
from minesweeper_tui.ui.screens.draft import Draft, Impossible
from minesweeper_tui.ui.screens.study_menu import StudyMenuScreen, play_on
from minesweeper_tui.wording import study as words
from minesweeper_tui.wording.arguments import proof_pages
from minesweeper_tui.wording.hints import answer
from minesweeper_tui.wording.pages import Page, Voice, opening_with

_PREFERENCE, _CUT_PREFERENCE, _LARGEST_STORED = "study", "study_cut", 10_000
_LEFT_PREFERENCE = "study_left"
_GLYPHS = {glyph: glyph for glyph in "12345678_#"} | {"0": "_", "№": "#"}
"""What each key types. № is the key of # on a Russian layout."""
_CONFLICT: Mark = ("x", Style.FATAL)
_DOUBT: Mark = ("?", Style.GUESS)
TRAIN_KEY = Binding(
    lambda screen, model: train_on(model, screen.advice.steps),
    "practise what a hint shows",
    when=lambda screen: bool(screen.advice.steps),
    more=True,
)


def open_study(model: Model, cut: tuple[str, ...] | None = None, left: int | None = None) -> None:
    """Open the study board on the player's own position."""
    stored, level = model.store.preferences(), LEVELS["beginner"]
    blank = draft.resized([], level.grid, level.mines)
    position = draft.from_text(stored.get(_PREFERENCE, "")) or blank
    if cut is None:
        cut = tuple(side for side in SIDES if side in stored.get(_CUT_PREFERENCE, ""))
    if left:
        position = position._replace(mines=NO_TOTAL)
    elif position.mines == NO_TOTAL and stored.get(_LEFT_PREFERENCE, "").isdecimal():
        left = int(stored[_LEFT_PREFERENCE])
    model.open(StudyScreen(Question(position, cut, left), own=True))


def study_game(model: Model, game: Game, cursor: int) -> None:
    model.open(StudyScreen(Question(game.to_study()), cursor))


class StudyScreen(BoardScreen):
    """An editor of positions, whose odds follow every key.

    The player's `own` position is stored at each edit. One that was brought from a game or a file
    is not, since it would take the other's place.
    """

    def __init__(
        self, asked: Question, cursor: int = 0, notes: Sequence[str] = (), *, own: bool = False
    ) -> None:
        self._own = own
        self.asked, position = asked, asked.position
        self.draft = Draft(asked, lambda: self.pane.cursor)
        first = min(asked.doubts, default=position.grid.cell(1, 1))
        super().__init__(BoardPane(position, cursor or first))
        self.advice = Advice(self.pane, position)
        self.found: Analysis | Certain | Impossible | None = None
        self.edges_matter = False
        self._notes = words.notes(notes)
        """How a file or a paste was read, until that is on show."""
        self._unused: list[str] = []
        self._wrapped_to: int | None = None
        """The start of a row, if the last key came there by filling the row above."""

    @property
    def _is_stored(self) -> bool:
        return self._own and self.draft.position.grid.area <= _LARGEST_STORED

    @property
    def _has_total(self) -> bool:
        return bool(self.asked.left or (self.asked.position.mines and not self.asked.cut))

    def key(self, model: Model, name: str) -> bool:
        self.note = ""
        model.drop_read_notices()
        wrapped_to, self._wrapped_to = self._wrapped_to, None
        command, cursor = model.keymap.commands.get(name), self.pane.cursor
        glyph = _GLYPHS.get(name, "F" if command is Command.FLAG else None)
        unbound, grid = command in (None, Command.REVEAL), self.pane.position.grid
        x, y = grid.xy(cursor)
        if unbound and name == ".":
            glyph, self.note = "_", words.DOT
        if glyph:
            mends = cursor in self.draft.asked.doubts
            self.draft.type(cursor, glyph)
            doubts = self.draft.asked.doubts
            self.pane.cursor = min(doubts, default=cursor) if mends else self._cell_after(1)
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
        self.draft.change_total(by)

    def _undo_or_redo(self, model: Model, *, back: bool) -> None:
        cursor = self.draft.undo_or_redo(back=back)
        self.note = "" if cursor else f"Nothing to {'undo' if back else 'redo'}."
        self._show_draft(model, cursor)

    def _back_to_odds(self, model: Model) -> None:
        self.advice.show([])
        self.found = self.found if self.advice.odds else None

    def _menu(self, model: Model) -> None:
        play, leave = partial(self._play, model), partial(self.leave, model)
        model.open(StudyMenuScreen(self.draft, play, leave))

    def _play(self, model: Model) -> None:
        """Play on from the position. Ask first only if that would lose an edit."""
        play = partial(play_on, model, self.draft.position)
        if self.asked.cut:
            model.screen.refused("A piece with cut sides cannot be played.")
        elif self._is_stored:
            play()
        else:
            self.leave(model, play)

    def _explain(self, model: Model, *, hint: bool) -> None:
        """Give a hint, or the reasons for the cursor's cell, as far as the position allows."""
        found, position, cursor = self.found, self.advice.position, self.pane.cursor
        if hint and self.advice.has_more:
            self.advice.hint(model)
        elif not hint and (cursor in self.asked.doubts or position.glyphs[cursor] == OUTSIDE):
            self.note = "" if self.asked.doubts else words.UNUSED
            self.advice.show([])
        elif hint and isinstance(found, Analysis) and self.asked.doubts and not found.safe:
            self.note = words.MEND_FIRST
        elif hint and isinstance(found, Analysis):
            self.advice.hint(model)
        elif isinstance(found, Analysis) and position.glyphs[cursor] not in UNREVEALED:
            # A number is explained with the flags on show, which a last corner takes for mines.
            shown = position if position.number(cursor) is None else self.draft.position
            self.advice.show(answer(Voice(shown), cursor, cursor))
        elif isinstance(found, Analysis):
            self.advice.ask(model, cursor)
        elif isinstance(found, Certain) and self._has_total:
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
        Command.REVEAL: Binding(lambda self, _: setattr(self, "note", words.TYPE_IT)),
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
        position, cursor = self.advice.position, self.pane.cursor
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
            dropped = model.store.dropped_file(text)
            # A pasted text that names no cut may still be a piece, so the cut sides stay so.
            cut = self.asked.cut if dropped is None else ()
            data = text.encode(errors="replace") if dropped is None else dropped
            contents = catalogue.read(data, cut=cut)
            position = contents.position or contents.visible()
            self.draft.replace(Question(position, contents.cut or cut, None, contents.doubts))
            self._show_draft(model, min(contents.doubts, default=None))
            self.note, self._notes = "", words.notes(contents.notes)
        except InputError as error:
            self.note, self._notes = "", [words.no_board(str(error))]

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
        if self._notes:
            self._show_notes()
        if self.found is None and not model.task:
            self._count(model)

    def _show_notes(self) -> None:
        """Say how the board was read: in pages, if the panel is too small for it."""
        notes, self._notes = self._notes, []
        self.note = " ".join(notes)
        if not fits(self.pane.geometry.text, self._own_lines()):
            self.note = ""
            mend = [[words.MEND]] if self.asked.doubts else []
            self.advice.show([Page("As read", mend + words.sentences(notes), {})])

    def _count(self, model: Model) -> None:
        asked, cursor = self.asked, self.pane.cursor

        def count(_: Report) -> tuple[Position, Analysis | Certain | Impossible, bool]:
            posed, found = draft.solved(asked, cursor)
            if isinstance(found, Impossible):
                return posed, found, asked.cut_would_help()
            return posed, found, asked.leans_on_edge(found)

        def show(result: tuple[Position, Analysis | Certain | Impossible, bool]) -> None:
            self.advice.position, self.found, self.edges_matter = result
            self.advice.odds = Odds(self.found) if isinstance(self.found, Analysis) else None
            self._unused = asked.unused(self.advice.position) if asked.left else []

        model.run("Counting", count, show)

    def _show_draft(self, model: Model, cursor: int | None) -> None:
        """If the draft has changed, show it, store it, and drop what was found for the old one."""
        position = self.draft.position
        if self.asked is self.draft.asked:
            return
        if position.grid != self.pane.position.grid:
            self.pane = BoardPane(position, position.grid.cell(1, 1))
        self.pane.position, self.pane.cursor = position, cursor or self.pane.cursor
        self.advice, self.found = Advice(self.pane, position), None
        self.asked, self.edges_matter, self._unused = self.draft.asked, False, []
        if self._is_stored:
            cut, left = ",".join(self.asked.cut), str(self.asked.left or "")
            text = draft.stored_text(position)
            model.remember({_PREFERENCE: text, _CUT_PREFERENCE: cut, _LEFT_PREFERENCE: left})

    def marks(self) -> dict[int, Mark]:
        marks = self.advice.marks() if self.advice.reader else self._marks()
        return marks | dict.fromkeys(self.asked.doubts, _DOUBT)

    def odds(self) -> Odds | None:
        return None if self.advice.reader else self.advice.odds

    def panel(self, model: Model) -> Panel:
        position, advice = self.pane.position, self.advice
        cut, left = self.asked.cut, self.asked.left
        total = str(left or position.mines) if self._has_total else "?"
        gauges = (
            ("Left" if left else "Mines", total),
            ("Flags", str(position.glyphs.count(FLAGGED))),
        )
        title = [f"Study {position.grid}", *([f"cut {', '.join(cut)}"] if cut else [])]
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

    def _own_lines(self) -> list[Line]:
        """How to mend a reading, and the last key's note."""
        mend = words.MEND if self.asked.doubts and not self.advice.reader else ""
        return [[(text, Style.TEXT)] for text in (mend, self.note) if text]

    def _findings(self, model: Model) -> list[Line]:
        """The last key's note, and what there is to say of the position."""
        lines, cut = self._own_lines(), self.asked.cut
        if self.advice.reader:
            return lines + self.advice.lines()
        if isinstance(self.found, Impossible):
            or_cut = f" {words.ONLY_CUT}" if self.edges_matter else ""
            why = words.impossible(*self.found) + or_cut
            return [*lines, [("Impossible", Style.BAD)], [(why, Style.TEXT)]]
        if isinstance(self.found, Certain):
            if not self._has_total:
                said = [words.cut(cut) if cut else words.NO_TOTAL]
                said += [words.SURE_ANYWAY] if self._marks() else []
                said += [words.LEANS] if self.edges_matter else []
                lines.append([(" ".join(said), Style.TEXT)])
            return lines
        if self.asked.left:
            lines.append([(words.last_corner(self.asked.left, self._unused), Style.TEXT)])
        if not set(self.pane.position.glyphs) - set(b"# "):
            return [*lines, [(words.welcome(model.keymap.first(Command.FLAG)), Style.TEXT)]]
        return lines + self.advice.lines()
