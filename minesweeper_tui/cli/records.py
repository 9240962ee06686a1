"""`minesweeper history` and `stats`: the stored games, and their win rates, streaks and times."""

import csv
import json
import sys
from argparse import Namespace
from collections.abc import Sequence

from minesweeper_tui.cli.arguments import refuse
from minesweeper_tui.cli.sources import game_number
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import ProgressLine
from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.learn.findings import PARTS, advice, best_saving, ideas, mean_parts, read_games
from minesweeper_tui.records.standings import RECENT_GAMES, Order, Selection, Standing
from minesweeper_tui.terminal.clock import today
from minesweeper_tui.wording import tables
from minesweeper_tui.wording.game import TO_ASCII, count

_LISTED = 20


def history(arguments: Namespace) -> None:
    if arguments.delete is not None or arguments.clear:
        _delete(arguments)
    elif arguments.yes:
        raise InputError("--yes goes with --delete or --clear")
    else:
        _list(arguments)


def _list(arguments: Namespace) -> None:
    as_data = arguments.json or arguments.csv
    selection = Selection(
        None if arguments.level is None else _level(arguments.level),
        arguments.outcome and Outcome(arguments.outcome),
        Order(arguments.sort or Order.NEWEST),
        arguments.count or (None if as_data else _LISTED),
        player=arguments.player,
        graded=as_data,
    )
    with opened_store(needed=True) as store, ProgressLine("Reading your games") as line:
        entries = store.history.entries(selection, line.report)
    games = (tables.as_data(tables.HISTORY, entry) for entry in entries)
    if arguments.json:
        print(json.dumps({"games": list(games)}))
    elif arguments.csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        writer.writerow(column.key for column in tables.HISTORY)
        writer.writerows(map(_without_formula, game.values()) for game in games)
    elif entries and arguments.brief:
        print("\n".join(map(tables.entry_sentence, entries)))
    elif entries:
        print("\n".join(tables.entry_line(entry, selection.order) for entry in entries))
    else:
        filtered = selection.level or selection.outcome or selection.player is not None
        print("No such games." if filtered else "No games yet.")


def _level(text: str) -> Level:
    """The level that `--level` gives, by its name or its size."""
    if text.lower() in LEVELS:
        return LEVELS[text.lower()]
    if "/" not in text:
        raise InputError(
            f"--level is {', '.join(LEVELS)} or a size such as 20x20/60, not {quoted(text)}"
        )
    return Level.from_size(text.lower())


def _without_formula(value: object) -> object:
    """The value, with a quote before any text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip()[:1] in tuple("=+-@") else value


def _delete(arguments: Namespace) -> None:
    """Delete one game or all of them, once the user agrees."""
    # To ignore one of these would delete more than was meant.
    why = "{} does not go with --delete or --clear"
    refuse(arguments, why, "level", "outcome", "player", "sort", "count")
    with opened_store(needed=True) as store:
        number = None if arguments.clear else game_number(store, arguments.delete)
        question = (
            tables.clear_question()
            if number is None
            else tables.delete_question(store.history.entry(number))
        )
        if not (arguments.yes or _agrees(question)):
            print("Nothing is deleted.")
            return
        gone = store.delete(number)
        print(f"{count(gone, 'game')} deleted." if number is None else f"Game {number} deleted.")
        if number is None and (kept := store.history.entries(Selection())):
            print(f"Kept {count(len(kept), 'game')} that another window has open.")


def _agrees(question: str) -> bool:
    print(f"{question} Type y for yes: ", end="", flush=True)
    return sys.stdin.readline(100).strip().lower() in ("y", "yes")


def stats(arguments: Namespace) -> None:
    with opened_store(needed=True) as store:
        statistics = store.history.statistics(today())
        latest = store.latest(RECENT_GAMES)[::-1]
        wins = [store.history.progress(row.level, row.deal).wins for row in statistics.standings]
        numbers = list(set(latest).union(*wins))
        with ProgressLine("Reading your games") as line:
            new = read_games(store.unreviewed(len(numbers), numbers), line.report)
        store.keep_findings(new)
        read = store.findings(numbers) | {each.game: each for each in new}
    latest_times, *win_times = ([read[n].times for n in ns if n in read] for ns in (latest, *wins))
    levels = list(zip(statistics.standings, win_times, strict=True))
    if arguments.json:
        played, won = statistics.played, statistics.won
        summary = {
            "played": played,
            "won": won,
            "win_rate": won / played if played else None,
            "daily_streak": statistics.daily_streak,
            "best_daily_streak": statistics.best_daily_streak,
            "levels": [_level_as_data(row, mean_parts(times)) for row, times in levels],
            "ideas": [pace._asdict() for pace in ideas(latest_times)],
        }
        print(json.dumps(summary))
        return
    print(tables.summary(statistics))
    if arguments.brief:
        for standing in statistics.standings:
            print(tables.standing_sentences(standing))
    elif statistics.standings:
        _print_table(statistics.standings)
    for row, times in levels:
        if saving := best_saving(times):
            print(f"\n{tables.table_name(row)}: the seconds of an average win.")
            for part, seconds in mean_parts(times).items():
                print(f"  {PARTS[part]}: {seconds:.1f}")
            print(advice(saving))


def _level_as_data(standing: Standing, parts: dict[str, float]) -> dict[str, object]:
    time = [{"part": part, "seconds": seconds} for part, seconds in parts.items()]
    return tables.as_data(tables.STANDINGS, standing) | {"time": time or None}


def _print_table(standings: Sequence[Standing]) -> None:
    heading, *lines = tables.standing_lines(standings)
    print(f"\n{heading}")
    blocks = sys.stdout.encoding.lower().startswith("utf")
    for standing, line in zip(standings, lines, strict=True):
        print(line)
        if standing.recent_ms:
            chart = "".join(tables.chart(standing.recent_ms))
            print(chart if blocks else chart.translate(TO_ASCII))
