"""Statistics and history as lines of text, for the screen and the command line alike."""

from collections.abc import Sequence

from minesweeper_tui.deal.options import Deal, Level
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.records.archive import Entry, Order, Standing, Statistics
from minesweeper_tui.records.rules import QUICK
from minesweeper_tui.wording.game import BARS, count, seconds_text

_STANDING = "{:13} {:8} {:>6} {:>6} {:>5} {:>7} {:>7} {:>9} {:>9}"
STANDINGS_HEADING = _STANDING.format(
    "Level", "Deal", "Played", "Won", "Rate", "Streak", "Longest", "Best", "Median"
)
_ENTRY = "{:>6}  {:16}  {:13} {:9} {:10} {:>9}"
"""Scripts read these columns, so a new one can only follow them."""
_ROW = "{:>5} {:16}  {:12} {:11.11} {:10} {:>9} {:>5}"
ROWS_HEADING = _ROW.format("Game", "Started", "Level", "Deal/player", "Outcome", "Time", "Speed")
CLASSIC = "classic"
"""What the menus call the deal `safe`."""


def summary(statistics: Statistics) -> str:
    if not statistics.played:
        return totals(statistics)
    days = count(statistics.daily_streak, "day")
    return f"{totals(statistics)} Daily streak: {days}, at best {statistics.best_daily_streak}."


def totals(statistics: Statistics) -> str:
    played, won = statistics.played, statistics.won
    if not played:
        return "No game is finished yet."
    return f"{count(played, 'game')} played, {won} won ({won / played:.0%})."


def category_name(category: str) -> str:
    """The name of a table of records. Beside a difficulty, "no-guess" is left out."""
    deal, *rest = category.split() or [""]
    return " ".join(rest if set(rest) - {QUICK} else [deal, *rest])


def menu_name(category: str) -> str:
    """A deal or a table of records, as the menus name it."""
    return category.replace(Deal.SAFE, CLASSIC)


def standing_line(standing: Standing) -> str:
    deal = category_name(standing.deal).replace(" ", "+")
    games = standing.played, standing.won, f"{standing.won / standing.played:.0%}"
    streaks = standing.streak, standing.best_streak
    times = seconds_text(standing.best_ms), seconds_text(standing.median_ms)
    return _STANDING.format(standing.level.name, deal, *games, *streaks, *times)


def chart(times: Sequence[int]) -> tuple[str, str, str]:
    """Recent times, oldest first: a label, the bars and their range. Lower is quicker."""
    low, high = min(times), max(times)
    bars = "".join(BARS[(ms - low) * (len(BARS) - 1) // max(high - low, 1)] for ms in times)
    span = seconds_text(low) if low == high else f"{seconds_text(low)} to {seconds_text(high)}"
    return "  recent times ", bars, f"  {span}"


def entry_line(entry: Entry, order: Order) -> str:
    """A line of `history`. If it is sorted by a figure, that comes last."""
    line, result = _ENTRY.format(*_columns(entry, entry.deal)) + _mark(entry), entry.result
    if result and order is Order.BBBV:
        return f"{line:72}  3BV {result.measures.bbbv}"
    if result and order is Order.SPEED:
        return f"{line:72}  {_speed(entry)}/s"
    if result and order is Order.EFFICIENCY:
        return f"{line:72}  {result.efficiency or 0:.0%}"
    return f"{line:72}  {entry.player}{' (you)' * entry.mine}" if entry.player else line


def entry_sentence(entry: Entry) -> str:
    """A game of the history, for someone who hears it."""
    by = f" by {entry.player}" if entry.player else ""
    outcome = "won in" if entry.outcome is Outcome.WON else f"{entry.outcome} after"
    ending = f"{outcome} {entry.ms / 1000:.1f} seconds{', with help' if entry.assisted else ''}"
    return f"Game {entry.number}{by}, started {entry.when}: {_spoken(entry.level)}, {ending}."


def standing_sentences(standing: Standing) -> str:
    """A table of records, for someone who hears it."""
    name = f"{_spoken(standing.level)}, {menu_name(standing.deal)}"
    said = f"{name}: won {standing.won} of {standing.played}."
    said += f" Wins in a row: {standing.streak} now, {standing.best_streak} at best."
    if standing.best_ms is not None and standing.median_ms is not None:
        best, median = standing.best_ms / 1000, standing.median_ms / 1000
        latest = standing.recent_ms[-1] / 1000
        said += f" Best time {best:.2f} seconds, median {median:.2f}, latest {latest:.2f}."
    return said


def _spoken(level: Level) -> str:
    size = f"{level.grid.width} by {level.grid.height} with {count(level.mines, 'mine')}"
    return size if level.title == "Custom" else level.name


def entry_row(entry: Entry) -> str:
    """A row of the History screen. Someone else's game has their name in place of its deal."""
    deal = menu_name(entry.deal) if entry.mine else entry.player or "no name"
    return _ROW.format(*_columns(entry, deal), _speed(entry)) + _mark(entry)


def _columns(entry: Entry, deal: str) -> tuple[object, ...]:
    time = seconds_text(entry.ms)
    return entry.number, entry.when, entry.level.name, deal, entry.outcome, time


def _speed(entry: Entry) -> str:
    speed = entry.result and entry.result.bbbv_per_second
    return f"{speed:.2f}" if speed else "-"


def _mark(entry: Entry) -> str:
    return " *" if entry.assisted else ""


def delete_question(entry: Entry) -> str:
    about = f"{entry.level.name}, {entry.outcome}, {seconds_text(entry.ms)}"
    return f"Delete game {entry.number} ({about}) for good?"


def clear_question() -> str:
    return "Delete ALL your games, times and streaks for good? Progress in Learn stays."
