"""The end of a game: the result in the panel, and the flourish of a win."""

from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.formats.sharing import code_of
from minesweeper_tui.play.session import Session
from minesweeper_tui.records.archive import Rank
from minesweeper_tui.ui.board.geometry import Geometry
from minesweeper_tui.ui.board.panel import draw_text
from minesweeper_tui.ui.chrome import KeyHint, key_text
from minesweeper_tui.ui.frame import TIE, Frame, Line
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
        self.session, self.result = session, session.current_result()
        self.won = self.result.outcome is Outcome.WON
        self.rank: Rank | None = None
        self._began = model.now if self.won and model.settings.flourish else None
        self._code = code_of(session) if session.grid.area <= _SHAREABLE_AREA else ""
        if self.won:
            model.query(lambda archive: archive.rank(session), self._keep_rank)

    def wave(self, now: float) -> float | None:
        """How far the flourish has come, from 0 to 1, while it plays."""
        done = 1 if self._began is None else (now - self._began) / _FLOURISH_SECONDS
        return done if done < 1 else None

    def draw(
        self, frame: Frame, at: Geometry, more: list[Line], keymap: Keymap, hints: list[KeyHint]
    ) -> None:
        """The result first and the figures second. A code is copied best from a row of its own."""
        box, share = at.text, f"Share{TIE}code:{TIE}{self._code}"
        extras: list[Line] = [[(effort(self.result), Style.QUIET)]]
        row = min(at.top + at.depth + 1, frame.height - 2)
        if (
            self._code
            and at.beside
            and row >= at.top + at.depth
            and at.left + len(share) <= frame.width
        ):
            frame.put(at.left, row, share.replace(TIE, " "), Style.QUIET)
            if at.left + len(share) >= box.left:
                box = box._replace(height=row - box.top)
        elif self._code:
            extras.append(
                [("The menu has a code to share this board." if at.beside else share, Style.QUIET)]
            )
        keys = key_text(keymap, hints if self.won else [*hints, (Command.RETRY, "try that again")])
        button = f" {keymap.first(Command.NEW)} new game ".replace(" ", TIE)
        keys += [("   " if keys else "", Style.TEXT), (button, Style.BUTTON)]
        draw_text(frame, box, self._lines() + more, keys, extras)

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
