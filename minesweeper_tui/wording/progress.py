"""Progress in words and plots."""

from collections.abc import Sequence

from minesweeper_tui.coach.verdict import Cause
from minesweeper_tui.play.results import Result
from minesweeper_tui.records.archive import Standing
from minesweeper_tui.records.progress import Cost, trend
from minesweeper_tui.wording.game import BARS, count, seconds_text
from minesweeper_tui.wording.tables import category_name, menu_name

CAUSES = {
    Cause.MINE: "opened a cell that had to be a mine",
    Cause.NEEDLESS: "guessed, with a safe cell left",
    Cause.WRONG_FLAG: "trusted a wrong flag",
    Cause.FORCED: "had to guess: bad luck",
}
SPEED = "3BV/s = clicks needed / seconds taken"
EFFICIENCY = "Efficiency = clicks needed / clicks made"
_LEVEL = 0.03
"""A smaller change than this share is no change."""


def table_name(standing: Standing) -> str:
    level = standing.level
    name = level.size if level.title == "Custom" else level.title
    return f"{name}, {menu_name(category_name(standing.deal))}"


def record(standing: Standing, flagless: int) -> str:
    won = f"Won {standing.won} of {standing.played} ({standing.won / standing.played:.0%})"
    if flagless:
        won += f", {flagless} without flags"
    streak = f"Wins in a row: {standing.streak} now, {standing.best_streak} at best."
    return f"{won}. {streak}" if standing.best_streak > 1 else f"{won}."


def change(
    values: Sequence[float], form: str, *, lower_is_better: bool = False
) -> tuple[str, bool | None]:
    """How the newer half compares with the older, and whether that is for the better."""
    found = trend(values)
    if found is None:
        return f"{form.format(values[-1])} last time", None
    before, now = found
    if abs(now - before) <= _LEVEL * before:
        return f"steady at {form.format(now)}", None
    better = (now < before) == lower_is_better
    return f"{form.format(now)} lately, {form.format(before)} before", better


def span(wins: int) -> str:
    return f"your last {wins} wins, oldest first"


def plot(values: Sequence[float], width: int, height: int) -> list[str]:
    """Rows of upright bars. The lowest value is one step high, so that differences show."""
    low, high, steps = min(values), max(values), len(BARS)
    levels = [
        1 + round((value - low) / (high - low or 1) * (steps * height - 1)) for value in values
    ]
    wide = max(1, min(3, width // len(values)))
    return [
        "".join(
            ((" " + BARS)[max(0, min(level - steps * row, steps))] * max(1, wide - 1)).ljust(wide)
            for level in levels
        )
        for row in reversed(range(height))
    ]


def cost_text(cost: Cost) -> str:
    parts = [f"{cost.ms / 1000:.0f} s stuck"] if cost.ms else []
    return ", ".join(parts + ([count(cost.guesses, "guess", "guesses")] if cost.guesses else []))


def best_line(place: int, result: Result, when: str) -> str:
    return f"{place:2} {seconds_text(result.ms):>9} {result.bbbv_per_second or 0:6.2f}  {when[:10]}"
