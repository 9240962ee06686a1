"""`minesweeper history`: the stored games, with the numbers that other commands take."""

import csv
import json
import sys
from argparse import Namespace

from minesweeper_tui.cli.sources import game_number
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.records.archive import Entry, Order, Selection
from minesweeper_tui.storage.store import Store
from minesweeper_tui.wording.game import count
from minesweeper_tui.wording.tables import clear_question, delete_question, entry_line

_LISTED = 20
_FIELDS = (
    *("number", "started", "level", "width", "height", "mines", "deal", "outcome", "seconds"),
    *("bbbv", "bbbv_per_second", "clicks", "efficiency", "grade", "assisted"),
)


def run(arguments: Namespace) -> int:
    as_data = arguments.json or arguments.csv
    selection = Selection(
        arguments.level and _level(arguments.level),
        arguments.outcome and Outcome(arguments.outcome),
        Order(arguments.sort),
        arguments.count or (None if as_data else _LISTED),
        graded=as_data,
    )
    with opened_store(needed=True) as store:
        if arguments.delete or arguments.clear:
            if selection.level or selection.outcome:
                raise InputError("--delete and --clear take no filter")
            _delete(arguments, store)
            return 0
        entries = store.history(selection)
    if arguments.json:
        print(json.dumps({"games": [dict(zip(_FIELDS, _values(e), strict=True)) for e in entries]}))
    elif arguments.csv:
        rows = ([_as_text(value) for value in _values(entry)] for entry in entries)
        csv.writer(sys.stdout, lineterminator="\n").writerows([_FIELDS, *rows])
    else:
        filtered = selection.level or selection.outcome
        print(
            "\n".join(map(entry_line, entries))
            or ("No such games." if filtered else "No games yet.")
        )
    return 0


def _level(text: str) -> Level:
    if text.lower() in LEVELS:
        return LEVELS[text.lower()]
    if "/" not in text:
        raise InputError(
            f"--level is {', '.join(LEVELS)} or a size such as 20x20/60, not {quoted(text)}"
        )
    return Level.from_size(text.lower())


def _values(entry: Entry) -> tuple[object, ...]:
    (grid, mines), result = entry.level, entry.result
    board = entry.level.name, grid.width, grid.height, mines, entry.deal
    figures = (
        (result.measures.bbbv, result.bbbv_per_second, result.clicks, result.efficiency)
        if result
        else (None,) * 4
    )
    return (
        entry.number,
        entry.when,
        *board,
        entry.outcome,
        entry.ms / 1000,
        *figures,
        entry.grade,
        entry.assisted,
    )


def _as_text(value: object) -> object:
    """A spreadsheet would run text that begins like a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip()[:1] in tuple("=+-@") else value


def _delete(arguments: Namespace, store: Store) -> None:
    number = None if arguments.clear else game_number(store, arguments.delete)
    question = clear_question() if number is None else delete_question(store.entry(number))
    if not arguments.yes:
        print(f"{question} Type y for yes: ", end="", flush=True)
        if sys.stdin.readline(100).strip().lower() not in ("y", "yes"):
            print("Nothing is deleted.")
            return
    print(f"{count(store.delete(number), 'game')} deleted.")
