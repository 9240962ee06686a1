"""`minesweeper stats`: games, win rates, streaks and times."""

import json
import sys
from argparse import Namespace

from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import ProgressLine
from minesweeper_tui.learn.findings import read_games
from minesweeper_tui.learn.pace import GAMES, headline, paces, sentence
from minesweeper_tui.records.archive import Standing, Statistics
from minesweeper_tui.records.rules import QUICK
from minesweeper_tui.terminal.clock import today
from minesweeper_tui.wording import tables
from minesweeper_tui.wording.game import TO_ASCII


def run(arguments: Namespace) -> int:
    with opened_store(needed=True) as store:
        statistics = store.history.statistics(today())
        progress = ProgressLine("Reading your games")
        try:
            store.keep_findings(read_games(store.unreviewed(GAMES), progress.report))
        finally:
            progress.report(1)
        ideas = paces(store.learning().times)
    if arguments.json:
        played, won = statistics.played, statistics.won
        summary = {
            "played": played,
            "won": won,
            "win_rate": won / played if played else None,
            "daily_streak": statistics.daily_streak,
            "best_daily_streak": statistics.best_daily_streak,
            "levels": list(map(_as_json, statistics.standings)),
            "ideas": [pace._asdict() for pace in ideas],
        }
        print(json.dumps(summary))
        return 0
    print(tables.summary(statistics))
    if arguments.brief:
        for standing in statistics.standings:
            print(tables.standing_sentences(standing))
    else:
        _print_table(statistics)
    if ideas:
        print("", headline(ideas), *map(sentence, ideas), sep="\n")
    return 0


def _print_table(statistics: Statistics) -> None:
    if statistics.standings:
        print(f"\n{tables.STANDINGS_HEADING}")
    blocks = sys.stdout.encoding.lower().startswith("utf")
    for standing in statistics.standings:
        print(tables.standing_line(standing))
        if standing.recent_ms:
            chart = "".join(tables.chart(standing.recent_ms))
            print(chart if blocks else chart.translate(TO_ASCII))


def _as_json(standing: Standing) -> dict[str, object]:
    grid, mines = standing.level
    deal, *rest = standing.deal.split() or [""]
    return {
        "level": standing.level.name,
        "width": grid.width,
        "height": grid.height,
        "mines": mines,
        "deal": deal,
        "difficulty": next((word for word in rest if word != QUICK), None),
        "quick": QUICK in rest,
        "played": standing.played,
        "won": standing.won,
        "win_rate": standing.won / standing.played,
        "streak": standing.streak,
        "best_streak": standing.best_streak,
        "best_seconds": _seconds(standing.best_ms),
        "median_seconds": _seconds(standing.median_ms),
        "recent_seconds": list(map(_seconds, standing.recent_ms)),
    }


def _seconds(ms: float | None) -> float | None:
    return None if ms is None else ms / 1000
