"""The mouse in a game, by the very rules that replays are read by."""

from collections.abc import Callable

from minesweeper_tui.engine.game import Action
from minesweeper_tui.engine.position import UNFLAGGED, UNREVEALED
from minesweeper_tui.play.clicks import Buttons, acts_as, finishes_number
from minesweeper_tui.play.session import Session
from minesweeper_tui.ui.board.screen import BoardPane
from minesweeper_tui.ui.events import Button, Click, Drag, Input, Release
from minesweeper_tui.ui.model import Model

_RELEASE_SECONDS = 1.0
"""If the very first press has no release by then, this terminal is taken to send none."""


class Mouse:
    """The mouse over a game's board. It turns presses and releases into calls of `play`."""

    def __init__(
        self, session: Session, pane: BoardPane, play: Callable[[Model, Action], None]
    ) -> None:
        self._session, self._pane, self._play = session, pane, play
        self._buttons = Buttons(marks=False)
        self._down: dict[Button, str] = {}
        """Each button that is held, with the letter of the one that it acts as."""
        self._cell: int | None = None
        self.deadline: float | None = None
        """When to stop waiting for a release."""

    def press(self, model: Model, click: Click) -> None:
        # With a button down, the mouse cannot reach another cell without a drag.
        cell = self._pane.viewport.cell_at(click.column, click.row)
        jumped = cell != self._cell and not model.mouse_releases
        if (jumped or click.button in self._down) and self.interrupt(model, click):
            return
        self._point(click)
        game, left_flags = self._session.game, model.settings.left_flags
        role = acts_as(click.button, game, left_flags=left_flags)[0]
        if self._cell is None and role != "r" and not self._down:
            return
        self._down[click.button] = role
        self._follow(model, f"{role}c")
        if model.mouse_releases is None:
            self.deadline = model.now + _RELEASE_SECONDS
        elif not model.mouse_releases:
            self._let_go(model, *self._down)

    def drag(self, drag: Drag) -> None:
        if self._down:
            self._point(drag)
            self._show_pressed()

    def release(self, model: Model, release: Release) -> None:
        """Let a button go. Old terminals do not say which, and Ctrl makes one pass for another."""
        if self._down:
            self._point(release)
            named = [button for button in self._down if button == release.button]
            self._let_go(model, *(named or self._down))

    def interrupt(self, model: Model, event: Input) -> bool:
        """End the click in hand, if any, and say whether the event must wait its turn again."""
        if not self._down:
            return False
        self._release_was_lost(model)
        model.backlog.appendleft(event)
        return True

    def settle(self, model: Model) -> None:
        if model.mouse_releases is not None:
            self.deadline = None
        elif self.deadline is not None and model.now >= self.deadline and not model.task:
            self._release_was_lost(model)

    def _release_was_lost(self, model: Model) -> None:
        """Finish a click that got no release, or drop it if this terminal does send them."""
        self.deadline = None
        if model.mouse_releases:
            self._buttons, self._down = Buttons(marks=False), {}
            self._show_pressed()
        else:
            model.mouse_releases = False
            self._let_go(model, *self._down)

    def _point(self, event: Click | Drag | Release) -> None:
        self._cell = self._pane.cursor if self._pane.point(event) else None

    def _let_go(self, model: Model, *buttons: Button) -> None:
        for button in buttons:
            self._follow(model, f"{self._down.pop(button)}r")

    def _follow(self, model: Model, kind: str) -> None:
        cell, glyphs = self._cell, self._session.game.position.glyphs
        covered = cell is not None and glyphs[cell] in UNREVEALED
        click = self._buttons.follow(kind, cell, covered=covered)
        self._show_pressed()
        # A right click on a number acts at its release, so it too can be dragged off and cancelled.
        if click and cell is not None and click.cell == cell:
            asked = click.action
            if finishes_number(self._session.game, cell, left_flags=model.settings.left_flags):
                asked = Action.CHORD
            self._play(model, asked)

    def _show_pressed(self) -> None:
        cell, position, buttons = self._cell, self._session.game.position, self._buttons
        chording = "m" in self._down.values() or (buttons.left and buttons.right)
        cells: list[int] = []
        if cell is not None and (chording or buttons.left_acts) and not self._session.game.over:
            cells = [cell] if position.glyphs[cell] in UNFLAGGED else []
            if chording or position.number(cell):
                cells += position.around(cell, UNFLAGGED)
        self._pane.pressed = frozenset(cells)
