"""Statistics and history as lines of text, for the screen and the command line alike."""

from collections.abc import Sequence

from minesweeper_tui.records.archive import Entry, Standing, Statistics
from minesweeper_tui.wording.game import BARS, count, seconds_text

_STANDING = "{:13} {:8} {:>6} {:>6} {:>5} {:>7} {:>7} {:>9} {:>9}"
STANDINGS_HEADING = _STANDING.format(
    "Level", "Deal", "Played", "Won", "Rate", "Streak", "Longest", "Best", "Median"
)
_ENTRY = "{:>6}  {:16}  {:13} {:9} {:10} {:>9}"
ENTRIES_HEADING = _ENTRY.format("Game", "Started", "Level", "Deal", "Result", "Time")


def summary(statistics: Statistics) -> str:
    played, won = statistics.played, statistics.won
    if not played:
        return "No game is finished yet."
    return (
        f"{count(played, 'game')} played, {won} won ({won / played:.0%}). Daily streak: "
        f"{count(statistics.daily_streak, 'day')}, at best {statistics.best_daily_streak}."
    )


def standing_line(standing: Standing) -> str:
    level, deal, played, won, *streaks = standing[:6]
    times = seconds_text(standing.best_ms), seconds_text(standing.median_ms)
    return _STANDING.format(
        level.name,
        deal.removeprefix("no-guess "),
        played,
        won,
        f"{won / played:.0%}",
        *streaks,
        *times,
    )


def chart(times: Sequence[int]) -> tuple[str, str, str]:
    """Recent times, oldest first: a label, the bars and their range. Lower is quicker."""
    low, high = min(times), max(times)
    bars = "".join(BARS[(ms - low) * (len(BARS) - 1) // max(high - low, 1)] for ms in times)
    span = seconds_text(low) if low == high else f"{seconds_text(low)} to {seconds_text(high)}"
    return "  recent times ", bars, f"  {span}"


def entry_line(entry: Entry) -> str:
    columns = entry.number, entry.when, entry.level.name, entry.deal, entry.outcome
    return _ENTRY.format(*columns, seconds_text(entry.ms)) + (" *" if entry.assisted else "")
