"""The records and the history as tables: in text, JSON and CSV, and on the screen."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from minesweeper_tui.coach.review import Cause
from minesweeper_tui.deal.options import Level
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.records.rules import QUICK
from minesweeper_tui.records.standings import Entry, Order, Standing, Statistics
from minesweeper_tui.wording.game import BARS, count, in_words, seconds_text

Row = TypeVar("Row")

CAUSES = {
    Cause.MINE: "opened a cell that had to be a mine",
    Cause.NEEDLESS: "guessed, with a safe cell left",
    Cause.WRONG_FLAG: "trusted a wrong flag",
    Cause.FORCED: "had to guess: bad luck",
}
SPEED = "3BV/s = clicks needed / seconds taken"


class Column(NamedTuple, Generic[Row]):
    """One fact about a row. JSON and CSV have every column; only one with a heading has a text."""

    key: str
    value: Callable[[Row], object]
    heading: str = ""
    show: Callable[[Row], str] | None = None
    """Its text, where that is not just the value."""


def _one_word(deal: str) -> str:
    """A deal for a column of text, which a script may split at spaces."""
    return in_words(deal).replace(" ", "-")


def _speed(entry: Entry) -> str:
    speed = entry.result and entry.result.bbbv_per_second
    return f"{speed:.2f}" if speed else "-"


def _time(key: str, heading: str, ms: Callable[[Standing], float | None]) -> Column[Standing]:
    def seconds(row: Standing) -> float | None:
        return None if (found := ms(row)) is None else found / 1000

    return Column(key, seconds, heading, lambda row: seconds_text(ms(row)))


HISTORY: list[Column[Entry]] = [
    Column("number", lambda game: game.number, "Game"),
    Column("started", lambda game: game.when, "Started"),
    Column("level", lambda game: game.level.name, "Level"),
    Column("width", lambda game: game.level.grid.width),
    Column("height", lambda game: game.level.grid.height),
    Column("mines", lambda game: game.level.mines),
    Column("deal", lambda game: game.deal, "Deal/player", lambda game: _one_word(game.deal)),
    Column("outcome", lambda game: game.outcome, "Outcome"),
    Column("seconds", lambda game: game.ms / 1000, "Time", lambda game: seconds_text(game.ms)),
    Column("bbbv", lambda game: game.result and game.result.measures.bbbv),
    Column(
        "bbbv_per_second", lambda game: game.result and game.result.bbbv_per_second, "Speed", _speed
    ),
    Column("clicks", lambda game: game.result and game.result.clicks),
    Column("efficiency", lambda game: game.result and game.result.efficiency),
    Column("grade", lambda game: game.grade),
    Column("assisted", lambda game: game.assisted),
    Column("player", lambda game: game.player),
    Column("mine", lambda game: game.mine),
]
STANDINGS: list[Column[Standing]] = [
    Column("level", lambda row: row.level.name, "Level"),
    Column("width", lambda row: row.level.grid.width),
    Column("height", lambda row: row.level.grid.height),
    Column("mines", lambda row: row.level.mines),
    Column(
        "deal",
        lambda row: row.deal.partition(" ")[0],
        "Deal",
        lambda row: "+".join(map(_one_word, category_name(row.deal).split())),
    ),
    Column("difficulty", lambda row: next((w for w in row.deal.split()[1:] if w != QUICK), None)),
    Column("quick", lambda row: QUICK in row.deal.split()),
    Column("played", lambda row: row.played, "Played"),
    Column("won", lambda row: row.won, "Won"),
    Column(
        "win_rate",
        lambda row: row.won / row.played,
        "Rate",
        lambda row: f"{row.won / row.played:.0%}",
    ),
    Column("streak", lambda row: row.streak, "Streak"),
    Column("best_streak", lambda row: row.best_streak, "Longest"),
    _time("best_seconds", "Best", lambda row: row.best_ms),
    _time("median_seconds", "Median", lambda row: row.median_ms),
    Column("recent_seconds", lambda row: [ms / 1000 for ms in row.recent_ms]),
]

_HISTORY_LINE = "{number:>6}  {started:16}  {level:12} {deal:10} {outcome:10} {seconds:>9}"
_HISTORY_ROW = (
    "{number:>5} {started:16} {level:12} {deal:11.11} {outcome:10} {seconds:>9}"
    " {bbbv_per_second:>8}"
)
ROWS_HEADING = _HISTORY_ROW.format_map({column.key: column.heading for column in HISTORY})


def as_data(columns: Sequence[Column[Row]], row: Row) -> dict[str, object]:
    return {column.key: column.value(row) for column in columns}


def _texts(columns: Sequence[Column[Row]], row: Row) -> dict[str, str]:
    shown = {each.key: (each.show or each.value)(row) for each in columns if each.heading}
    return {key: "-" if text is None else str(text) for key, text in shown.items()}


def summary(statistics: Statistics) -> str:
    played, won = statistics.played, statistics.won
    if not played:
        return "You have finished no game yet."
    return f"{count(played, 'game')} played, {won} won ({won / played:.0%}). {daily(statistics)}"


def daily(statistics: Statistics) -> str:
    days = count(statistics.daily_streak, "day")
    return f"Daily streak: {days}, at best {statistics.best_daily_streak}."


def category_name(category: str) -> str:
    """The name of a table of records. Beside a difficulty, "no-guess" is left out."""
    deal, *rest = category.split() or [""]
    return " ".join(rest if set(rest) - {QUICK} else [deal, *rest])


def standing_lines(standings: Sequence[Standing]) -> list[str]:
    """The heading of `stats`, then its rows. The first two columns are words, and align left."""
    headings = [column.heading for column in STANDINGS if column.heading]
    rows = [headings, *(list(_texts(STANDINGS, each).values()) for each in standings)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    form = "  ".join(f"{{:{'<' if at < 2 else '>'}{width}}}" for at, width in enumerate(widths))
    return [form.format(*row) for row in rows]


def chart(times: Sequence[int]) -> tuple[str, str, str]:
    """Recent times, oldest first: a label, the bars and their range. Lower is quicker."""
    low, high = min(times), max(times)
    bars = "".join(BARS[(ms - low) * (len(BARS) - 1) // max(high - low, 1)] for ms in times)
    span = seconds_text(low) if low == high else f"{seconds_text(low)} to {seconds_text(high)}"
    return "  recent times ", bars, f"  {span}"


def entry_line(entry: Entry, order: Order) -> str:
    """A line of `history`. If it is sorted by a figure, that comes last."""
    line, result = _HISTORY_LINE.format_map(_texts(HISTORY, entry)), entry.result
    line += " assisted" * entry.assisted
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
    ending = f"{outcome} {entry.ms / 1000:.1f} seconds{', assisted' * entry.assisted}"
    return f"Game {entry.number}{by}, started {entry.when}: {_spoken(entry.level)}, {ending}."


def standing_sentences(standing: Standing) -> str:
    """A table of records, for someone who hears it."""
    name = f"{_spoken(standing.level)}, {in_words(standing.deal)}"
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
    deal = in_words(entry.deal) if entry.mine else entry.player or "no name"
    mark = {"bbbv_per_second": "assisted"} if entry.assisted else {}
    return _HISTORY_ROW.format_map(_texts(HISTORY, entry) | {"deal": deal} | mark)


def delete_question(entry: Entry) -> str:
    about = f"{entry.level.name}, {entry.outcome}, {seconds_text(entry.ms)}"
    return f"Delete game {entry.number} ({about}) for good?"


def clear_question() -> str:
    return "Delete ALL your games, times and streaks for good? Progress in Learn stays."


def table_name(standing: Standing) -> str:
    level = standing.level
    name = level.size if level.title == "Custom" else level.title
    return f"{name}, {in_words(category_name(standing.deal))}" if standing.deal else name


def record(standing: Standing) -> str:
    won = f"Won {standing.won} of {standing.played} ({standing.won / standing.played:.0%})"
    streak = f"Wins in a row: {standing.streak} now, {standing.best_streak} at best."
    return f"{won}. {streak}" if standing.best_streak > 1 else f"{won}."


def plot(times: Sequence[int], height: int) -> list[str]:
    """Rows of upright bars, two columns to each, that rise from zero."""
    steps = len(BARS)
    levels = [round(ms / (max(times) or 1) * steps * height) for ms in times]
    return [
        " ".join((" " + BARS)[max(0, min(level - steps * row, steps))] for level in levels)
        for row in reversed(range(height))
    ]
