"""The end of a game: the result in the panel, and the flourish of a win."""

from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.play.session import Session
from minesweeper_tui.records.archive import Rank
from minesweeper_tui.ui.board.geometry import Box, Geometry
from minesweeper_tui.ui.board.panel import text_rows
from minesweeper_tui.ui.chrome import KeyHint, key_text
from minesweeper_tui.ui.frame import TIE, Frame, Line, joined
from minesweeper_tui.ui.keys import Command, Keymap
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.game import seconds_text
from minesweeper_tui.wording.results import effort, race_result, ranking

_SHAREABLE_AREA = 4000
_FLOURISH_SECONDS = 0.7


class Ending:
    """The result of a game that has just ended."""

    def __init__(self, model: Model, session: Session) -> None:
        from minesweeper_tui.formats.sharing import code_of

        self.session, self.result = session, session.current_result()
        self.won = self.result.outcome is Outcome.WON
        self.rank: Rank | None = None
        self._began = model.now if self.won and model.settings.flourish else None
        short = session.grid.area <= _SHAREABLE_AREA
        self._share = f"Share{TIE}code:{TIE}{code_of(session)}" if short else ""
        if self.won:
            model.query(lambda archive: archive.rank(session), self._keep_rank)

    def flourish(self, now: float) -> float | None:
        """How far the flourish has come, from 0 to 1, while it plays."""
        done = 1 if self._began is None else (now - self._began) / _FLOURISH_SECONDS
        return done if done < 1 else None

    def draw(
        self, frame: Frame, at: Geometry, more: list[Line], keymap: Keymap, hints: list[KeyHint]
    ) -> None:
        """Draw the result, then the coach's paragraphs, the keys and the figures."""
        if row := self._share_row(at):
            frame.put(at.left, row, self._share.replace(TIE, " "), Style.QUIET)
        for row, line in enumerate(self._rows(at, more, keymap, hints), at.text.top):
            frame.write(at.text.left, row, line)

    def button(self, at: Geometry, more: list[Line], keymap: Keymap, hints: list[KeyHint]) -> Box:
        """Return where the button for a new game lies. With no room for it, the box is empty."""
        label = _button_label(keymap)
        for row, line in enumerate(self._rows(at, more, keymap, hints), at.text.top):
            if (column := joined(line)[0].find(label)) >= 0:
                return Box(at.text.left + column, row, len(label), 1)
        return Box(0, 0, 0, 0)

    def _share_row(self, at: Geometry) -> int | None:
        """Return the row below the board for the share code, from which it is copied best."""
        row = min(at.top + at.depth + 1, at.window.height - 2)
        fits = row >= at.top + at.depth and at.left + len(self._share) <= at.window.width
        return row if self._share and at.beside and fits else None

    def _rows(
        self, at: Geometry, more: list[Line], keymap: Keymap, hints: list[KeyHint]
    ) -> list[Line]:
        box, row = at.text, self._share_row(at)
        extras: list[Line] = [[(effort(self.result), Style.QUIET)]]
        if row and at.left + len(self._share) >= box.left:
            box = box._replace(height=row - box.top)
        elif self._share and not row:
            share = "The menu has a code to share this board." if at.beside else self._share
            extras.append([(share, Style.QUIET)])
        keys = key_text(keymap, hints if self.won else [*hints, (Command.RETRY, "try that again")])
        button = _button_label(keymap).replace(" ", TIE)
        keys += [("   " if keys else "", Style.TEXT), (button, Style.BUTTON)]
        return text_rows(box, self._lines() + more, keys, extras)

    def _lines(self) -> list[Line]:
        if not self.won:
            return [[("You lose.", Style.BAD)]]
        best = self.rank is not None and self.rank.place == 1
        lines: list[Line] = [
            [("You win!", Style.GOOD), (f"  {seconds_text(self.result.ms)}", Style.STRONG)]
        ]
        if rival := self.session.rival:
            lines.append([(race_result(rival, self.result.ms), Style.TEXT)])
        elif text := ranking(self.session, self.rank):
            lines.append([(text, Style.GOOD if best else Style.TEXT)])
        return lines

    def _keep_rank(self, rank: Rank | None) -> None:
        # A win that was undone and made again has another time than the record's.
        self.rank = rank if self.session.result == self.result else None


def _button_label(keymap: Keymap) -> str:
    return f" {keymap.first(Command.NEW)} new game "
