"""What can be done with a studied position: resize it, play it, copy it, save it."""

from collections.abc import Callable
from functools import partial

from minesweeper_tui.deal.options import Level, Report
from minesweeper_tui.engine.errors import InputError, printable, whole_number
from minesweeper_tui.engine.game import WinRule
from minesweeper_tui.engine.position import NO_TOTAL, SIDES, Position
from minesweeper_tui.play.replay import session_at
from minesweeper_tui.play.session import Assist, Session
from minesweeper_tui.solver.partial import Question
from minesweeper_tui.solver.sampling import layout_given
from minesweeper_tui.ui.frame import Style
from minesweeper_tui.ui.model import Model, Screen
from minesweeper_tui.ui.screens.custom import CustomScreen
from minesweeper_tui.ui.screens.draft import Draft, resized
from minesweeper_tui.ui.screens.sharing import CopyScreen
from minesweeper_tui.ui.screens.widgets import GAP, ChoiceScreen, FieldScreen, Item

_LONGEST_NAME = 1000


def play_on(model: Model, position: Position) -> None:
    """Begin a game from this position, on mines drawn to fit it, or say why there is none."""
    rng, win = model.random(), model.settings.win

    def work(_: Report) -> Session | str:
        if position.mines == NO_TOTAL:
            return "Set the mine total first."
        try:
            layout = layout_given(position, {}, rng)
        except InputError:
            return "No mines fit this position, so it cannot be played."
        if layout is None:
            return "This position is too large to draw mines for."
        # A game cannot go on with a mine on show, so a flag keeps what is known of it.
        flagged = position._replace(glyphs=position.glyphs.replace(b"M", b"F"))
        session = session_at(flagged, layout, win)
        if session.game.over:
            # The flags may lie on exactly the mines that were drawn, which must not end the game.
            session = session_at(flagged, layout, WinRule.CLEAR)
        session.assists = {Assist.STUDY}
        return "Nothing is left to play here." if session.game.over else session

    def begin(found: Session | str) -> None:
        if isinstance(found, str):
            model.screen.refused(found)
        else:
            model.begin(found)
            model.opening_note = "The mines are drawn to fit your position."

    model.run("Dealing", work, begin)


class StudyMenuScreen(ChoiceScreen):
    """The study board's menu. Leaving is here, not on Esc, so that no stray key ends the study."""

    title = "Study"

    def __init__(self, draft: Draft, play: Callable[[], None], leave: Callable[[], None]) -> None:
        self.draft, self.play, self.leave = draft, play, leave

    def items(self, model: Model) -> list[Item]:
        def opens(screen: Callable[[Draft], Screen]) -> Callable[[], None]:
            return lambda: model.open(screen(self.draft))

        position, cut, left, _ = self.draft.asked
        level = Level(position.grid, position.mines or 1)
        form = opens(lambda _: CustomScreen(level, partial(self._resize, model), "apply"))
        afresh = partial(self._replace_position, model, resized([], position.grid, position.mines))
        return [
            Item("Back to the position", "Type over any cell, or paste a board.", model.close),
            Item("Size and mines", "What still fits stays where it is.", form),
            Item(
                "Cut sides",
                "For a piece of a larger board: the sides where it goes on.",
                opens(CutScreen),
                ", ".join(cut) or "none",
            ),
            Item(
                "Mines left",
                "For the last corner: the mines that have no flag yet.",
                opens(LeftScreen),
                str(left or ""),
            ),
            Item("Start afresh", "Cover every cell. Undo brings them back.", afresh),
            GAP,
            Item("Play from here", "On mines that are drawn to fit.", self.play),
            Item("Copy", "As text, to paste anywhere.", partial(self._copy, model)),
            Item("Save to a file", "As text, which study and analyze read.", opens(SaveScreen)),
            GAP,
            Item("Leave the study board", "Back to where you came from.", self.leave),
        ]

    def paste(self, model: Model, text: str) -> None:
        model.close()
        model.screen.paste(model, text)

    def _copy(self, model: Model) -> None:
        model.open(CopyScreen(model, self.draft.text))
        self.draft.mark_saved()

    def _resize(self, model: Model, level: Level) -> None:
        model.close()
        old, grid = self.draft.position, level.grid
        places = map(old.grid.xy, self.draft.asked.doubts)
        doubts = [grid.cell(*xy) for xy in places if grid.contains(*xy)]
        self._replace_position(model, resized(old.rows(), grid, level.mines), *doubts)

    def _replace_position(self, model: Model, position: Position, *doubts: int) -> None:
        self.draft.replace(Question(position, self.draft.asked.cut, None, doubts))
        model.close()


class CutScreen(ChoiceScreen):
    """The list in which each side is set to be cut, or to be the board's edge."""

    title = "Cut sides"

    def __init__(self, draft: Draft) -> None:
        self.draft = draft

    def items(self, model: Model) -> list[Item]:
        about = "Beyond a cut side anything may lie. At an edge, the board ends."
        states = {side: "cut" if side in self.draft.asked.cut else "edge" for side in SIDES}
        sides = [Item(s.capitalize(), about, partial(self._switch, {s}), states[s]) for s in SIDES]
        return [Item("All sides", about, partial(self._switch, set(SIDES))), *sides]

    def _switch(self, sides: set[str]) -> None:
        """Cut these sides or, if they all are cut, make them edges."""
        cut = set(self.draft.asked.cut)
        cut = cut - sides if sides <= cut else cut | sides
        named = tuple(side for side in SIDES if side in cut)
        self.draft.replace(self.draft.asked._replace(cut=named))


class LeftScreen(FieldScreen):
    """The screen that asks how many mines are left."""

    title, verb = "Mines left", "apply"
    prompt = "If the rest of the board is finished, how many mines are left? Empty means unknown."

    def __init__(self, draft: Draft) -> None:
        super().__init__(str(draft.asked.left or ""))
        self.draft = draft

    def submit(self, model: Model) -> None:
        check = self.draft.position.grid.check_mines
        left = check(whole_number(self.typed, "mines")) if self.typed else None
        self.draft.set_left(left)
        model.close()
        model.close()


class SaveScreen(FieldScreen):
    """The screen that asks for a file name and saves the position there, never over a file."""

    title, verb = "Save the position", "save"
    prompt = "File name:"

    def __init__(self, draft: Draft) -> None:
        super().__init__("position.txt")
        self.draft = draft

    def append(self, text: str) -> None:
        self.typed = (self.typed + "".join(filter(str.isprintable, text)))[:_LONGEST_NAME]

    def paste(self, model: Model, text: str) -> None:
        self.append(text)

    def submit(self, model: Model) -> None:
        path = model.store.save_text(self.typed, self.draft.text)
        self.draft.mark_saved()
        self.reply = [(f"Saved as {printable(path)}", Style.GOOD)]
