"""Where the time goes: each idea with its cost, a key away from its drills."""

from collections.abc import Sequence
from functools import partial

from minesweeper_tui.learn.course import CHAPTERS
from minesweeper_tui.learn.findings import GAMES, ROUTINE, Pace, headline, paces
from minesweeper_tui.ui.chrome import BACK, MOVE, QUIT, KeyHint
from minesweeper_tui.ui.frame import Frame
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.choices import ChoiceScreen, Item
from minesweeper_tui.ui.screens.learn.course import review_games, train
from minesweeper_tui.ui.styles import Style

_ROW = "{:25} {:>8} {:>14} {:>14}  {:7}"


def open_pace(model: Model) -> None:
    def show(_: object) -> None:
        times = model.store.learning().times
        model.open(PaceScreen(paces(times), len(times)))

    review_games(model, show, GAMES)


class PaceScreen(ChoiceScreen):
    """The ideas of the latest games, the costliest first."""

    title = "Where your time goes"
    width = 76

    def __init__(self, found: Sequence[Pace], games: int) -> None:
        super().__init__()
        self._paces, self._games = found, games
        self.selected = 1 if found else 0

    def items(self, model: Model) -> Sequence[Item]:
        if not self._paces:
            return [Item(headline([]), "", model.close)]
        heading = _ROW.format("Idea", "One move", "Times a game", "Extra a game", "Lately")
        rows = [
            Item(_row(pace), self._about(pace), partial(train, model, pace.idea))
            for pace in self._paces
        ]
        return [Item(heading, ""), *rows]

    def view(self, model: Model, frame: Frame) -> None:
        super().view(model, frame)
        box = self.box(model)
        if self._paces and box.top > 2:
            frame.put(box.left + 2, box.top - 2, headline(self._paces), Style.STRONG)

    def _about(self, pace: Pace) -> str:
        if pace.idea == ROUTINE:
            return f"Your easy moves in your last {self._games} games, without the cursor's travel."
        extra = '"Extra" is the time beyond what one number alone takes you.'
        return f"{CHAPTERS[pace.idea].idea} {extra}"

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        return (MOVE, (Command.REVEAL, "train"), BACK, QUIT) if self._paces else (BACK, QUIT)


def _row(pace: Pace) -> str:
    cost = "" if pace.idea == ROUTINE else f"{pace.cost_seconds:.1f} s"
    figures = f"{pace.seconds:.2f} s", f"{pace.per_game:.1f}", cost
    return _ROW.format(pace.title, *figures, pace.trend or "")
