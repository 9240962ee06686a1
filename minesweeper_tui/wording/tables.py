"""Statistics and history as lines of text, for the screen and the command line alike."""

from collections.abc import Sequence

from minesweeper_tui.records.archive import Entry, Standing, Statistics
from minesweeper_tui.records.rules import QUICK
from minesweeper_tui.wording.game import BARS, count, seconds_text

_STANDING = "{:12} {:12} {:>6} {:>5} {:>5} {:>6} {:>7} {:>9} {:>9}"
STANDINGS_HEADING = _STANDING.format(
    "Level", "Deal", "Played", "Won", "Rate", "Streak", "Longest", "Best", "Median"
)
_ENTRY = "{:>6}  {:16}  {:12} {:8} {:10} {:>9} {:>6}"
ENTRIES_HEADING = _ENTRY.format("Game", "Started", "Level", "Deal", "Result", "Time", "3BV/s")


def summary(statistics: Statistics) -> str:
    played, won = statistics.played, statistics.won
    if not played:
        return "No game is finished yet."
    return (
        f"{count(played, 'game')} played, {won} won ({won / played:.0%}). Daily streak: "
        f"{count(statistics.daily_streak, 'day')}, at best {statistics.best_daily_streak}."
    )


def category_name(category: str) -> str:
    """A difficulty says that the deal is no-guess."""
    deal, *rest = category.split()
    return " ".join(rest if set(rest) - {QUICK} else [deal, *rest])


def standing_line(standing: Standing) -> str:
    level, deal, played, won, *streaks = standing[:6]
    times = seconds_text(standing.best_ms), seconds_text(standing.median_ms)
    return _STANDING.format(
        level.name,
        category_name(deal),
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
    speed = entry.result and entry.result.bbbv_per_second
    figures = seconds_text(entry.ms), f"{speed:.2f}" if speed else "-"
    return _ENTRY.format(*columns, *figures) + (" *" if entry.assisted else "")


def delete_question(entry: Entry) -> str:
    return f"Delete game {entry.number} ({entry.level.name}, {entry.outcome}) for good?"


def clear_question() -> str:
    return "Delete ALL your games and times for good? Progress in Learn stays."
