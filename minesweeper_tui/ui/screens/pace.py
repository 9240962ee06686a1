"""Where the time goes: each idea with its cost, a key away from its drills."""

from collections.abc import Sequence
from functools import partial

from minesweeper_tui.learn.chapters import CHAPTERS
from minesweeper_tui.learn.pace import Pace, headline, paces, time_games
from minesweeper_tui.learn.timing import ROUTINE, Times
from minesweeper_tui.ui.chrome import BACK, MOVE, QUIT, KeyHint
from minesweeper_tui.ui.keys import Command
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.choices import GAP, ChoiceScreen, Item
from minesweeper_tui.ui.screens.learn.course import train

_ROW = "{:26} {:>8} {:>12} {:>12}  {:7}"
_FIRST_IDEA_ROW = 3


def open_pace(model: Model) -> None:
    def show(timed: dict[int, Times]) -> None:
        model.writes.append(lambda archive: archive.keep_times(timed))
        model.open(PaceScreen(paces([*timed.values()]), len(timed)))

    model.query(
        lambda archive: archive.games_to_time(),
        lambda games: model.run("Reading your games", partial(time_games, games), show),
    )


class PaceScreen(ChoiceScreen):
    """The ideas of the latest games, the costliest first."""

    title = "Where your time goes"
    width = 76

    def __init__(self, found: Sequence[Pace], games: int) -> None:
        super().__init__()
        self._paces, self._games = found, games
        self.selected = _FIRST_IDEA_ROW if found else 0

    def items(self, model: Model) -> Sequence[Item]:
        if not self._paces:
            return [Item(headline([]), "", model.close)]
        heading = _ROW.format("Idea", "One move", "Times a game", "Costs a game", "Lately")
        rows = [
            Item(_row(pace), self._about(pace), partial(train, model, pace.idea))
            for pace in self._paces
        ]
        return [Item(headline(self._paces), ""), GAP, Item(heading, ""), *rows]

    def _about(self, pace: Pace) -> str:
        if pace.idea == ROUTINE:
            return f"Your easy moves in your last {self._games} games, without the cursor's travel."
        return f"{CHAPTERS[pace.idea].idea} The cost is the time beyond that of an easy move."

    def key_line(self, model: Model) -> Sequence[KeyHint]:
        return (MOVE, (Command.REVEAL, "practise"), BACK, QUIT) if self._paces else (BACK, QUIT)


def _row(pace: Pace) -> str:
    cost = "" if pace.idea == ROUTINE else f"{pace.cost_seconds:.1f} s"
    figures = f"{pace.seconds:.2f} s", f"{pace.per_game:.1f}", cost
    return _ROW.format(pace.title, *figures, pace.trend or "")
