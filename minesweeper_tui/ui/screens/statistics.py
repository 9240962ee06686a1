"""Games, win rates, streaks and times."""

from minesweeper_tui.records.archive import Statistics
from minesweeper_tui.ui.frame import Line, wrap
from minesweeper_tui.ui.model import Model
from minesweeper_tui.ui.screens.page import PageScreen
from minesweeper_tui.ui.styles import Style
from minesweeper_tui.wording.tables import STANDINGS_HEADING, chart, standing_line, summary

_NOTE = "Times are those of unassisted wins. A lower bar is a quicker game."


class StatisticsScreen(PageScreen):
    title = "Statistics"

    def __init__(self, statistics: Statistics) -> None:
        super().__init__()
        self.statistics = statistics

    def lines(self, model: Model, width: int) -> list[Line]:
        lines = wrap([(summary(self.statistics), Style.STRONG)], width)
        if not self.statistics.standings:
            return lines
        lines += [[], _fitted(STANDINGS_HEADING, Style.QUIET, width)]
        for standing in self.statistics.standings:
            lines.append(_fitted(standing_line(standing), Style.TEXT, width))
            if standing.recent_ms:
                label, bars, span = chart(standing.recent_ms)
                lines.append([(label, Style.QUIET), (bars, Style.KEY), (span, Style.QUIET)])
            lines.append([])
        return [*lines, *wrap([(_NOTE, Style.QUIET)], width)]


def _fitted(text: str, style: int, width: int) -> Line:
    """In a narrow window, the columns give way so that the figures do not have to."""
    return [(text if len(text) <= width else " ".join(text.split()), style)]
