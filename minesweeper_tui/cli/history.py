"""`minesweeper history`: the stored games, with the numbers that other commands take."""

import csv
import json
import sys
from argparse import Namespace

from minesweeper_tui.cli.sources import game_number
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import ProgressLine
from minesweeper_tui.deal.options import LEVELS, Level
from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.records.archive import Entry, Order, Selection
from minesweeper_tui.wording.game import count
from minesweeper_tui.wording.tables import (
    clear_question,
    delete_question,
    entry_line,
    entry_sentence,
)

_LISTED = 20
_FIELDS = (
    *("number", "started", "level", "width", "height", "mines", "deal", "outcome", "seconds"),
    *("bbbv", "bbbv_per_second", "clicks", "efficiency", "grade", "assisted", "player"),
    "mine",
)


def run(arguments: Namespace) -> int:
    if arguments.delete is not None or arguments.clear:
        _delete(arguments)
    elif arguments.yes:
        raise InputError("--yes goes with --delete or --clear")
    else:
        _list(arguments)
    return 0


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
    with opened_store(needed=True) as store:
        progress = ProgressLine("Working out figures and grades")
        try:
            entries = store.history.entries(selection, progress.report)
        finally:
            progress.report(1)
    if arguments.json:
        print(json.dumps({"games": [dict(zip(_FIELDS, _values(e), strict=True)) for e in entries]}))
    elif arguments.csv:
        rows = ([_without_formula(value) for value in _values(entry)] for entry in entries)
        csv.writer(sys.stdout, lineterminator="\n").writerows([_FIELDS, *rows])
    elif entries and arguments.brief:
        print("\n".join(map(entry_sentence, entries)))
    elif entries:
        print("\n".join(entry_line(entry, selection.order) for entry in entries))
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


def _values(entry: Entry) -> tuple[object, ...]:
    """A game's values, in the order of `_FIELDS`."""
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
        entry.player,
        entry.mine,
    )


def _without_formula(value: object) -> object:
    """The value, with a quote before any text that a spreadsheet would run as a formula."""
    return f"'{value}" if isinstance(value, str) and value.lstrip()[:1] in tuple("=+-@") else value


def _delete(arguments: Namespace) -> None:
    """Delete one game or all of them, once the user agrees."""
    # To ignore one of these would delete more than was meant.
    for name in ("level", "outcome", "player", "sort", "count"):
        if getattr(arguments, name) is not None:
            raise InputError(f"--{name} does not go with --delete or --clear")
    with opened_store(needed=True) as store:
        number = None if arguments.clear else game_number(store, arguments.delete)
        question = (
            clear_question() if number is None else delete_question(store.history.entry(number))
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
