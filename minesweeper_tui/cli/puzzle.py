"""`minesweeper puzzle`: play puzzles, or print them as a sheet or as JSON."""

import json
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from random import Random

from minesweeper_tui.cli.full_screen import full_screen
from minesweeper_tui.cli.line_mode import dialogue_on
from minesweeper_tui.cli.start import Start
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import ProgressLine, notify
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.formats.grid_text import table
from minesweeper_tui.learn.feedback import Keys
from minesweeper_tui.learn.puzzles.making import Puzzle, puzzle
from minesweeper_tui.learn.puzzles.progress import choice_subject
from minesweeper_tui.learn.puzzles.telling import command_for
from minesweeper_tui.learn.schedule import Answer, Mark
from minesweeper_tui.learn.series import Series, Wanted, daily, new_seed
from minesweeper_tui.learn.tutor import Tutor
from minesweeper_tui.plain.commands import Left
from minesweeper_tui.plain.exercises import play_run
from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal.clock import today
from minesweeper_tui.ui.screens.learn.puzzle import open_puzzles

_MOST = 1000
_HOW = (
    "A number counts the mines in the cells that touch it. Prove a # cell safe, look\n"
    "up its number in the answer key, and go on until only mines are left."
)


def run(arguments: Namespace) -> int:
    level, seed, as_data = arguments.puzzle_level, arguments.puzzle_seed, arguments.json
    day = arguments.puzzle_day
    if day is not None and (level or seed is not None or arguments.count):
        raise InputError("the daily puzzle is the same for everyone, so it takes no other choice")
    if arguments.count and not (as_data or arguments.print):
        raise InputError("--count goes with --print or --json")
    if (arguments.count or 1) > _MOST:
        raise InputError(f"--count is at most {_MOST}")
    with opened_store() as store:
        if as_data or arguments.print:
            own = level or store.learning().rung.level
            first = Wanted(own, new_seed(Random()) if seed is None else seed)
            _print(first if day is None else daily(day), arguments.count or 1, as_data)
            return 0
        return _play(arguments, store, _first(arguments, store))


def _first(arguments: Namespace, store: Store) -> Wanted | None:
    """Return the puzzle that the options name. A level alone becomes the player's own."""
    level, seed = arguments.puzzle_level, arguments.puzzle_seed
    if arguments.puzzle_day is not None:
        return daily(arguments.puzzle_day)
    if seed is not None:
        return Wanted(level or store.learning().rung.level, seed, "Shared puzzle")
    if level and level != store.learning().rung.level:
        store.keep_answer(Answer(choice_subject(level), today(), Mark.RIGHT))
        return Wanted(level, new_seed(Random()))
    return None


def _play(arguments: Namespace, store: Store, first: Wanted | None) -> int:
    if not (arguments.plain or arguments.brief):
        show = partial(open_puzzles, first=first)
        ending = full_screen(arguments, store, Start(arguments, store), show)
        if isinstance(ending, int):
            return ending
        notify(f"{ending}, so this is line mode")
    learning = store.learning().as_of(today())
    series = Series(learning, store.preferences(), Random(), first)
    series.report = ProgressLine("Finding a puzzle").report
    tutor = Tutor(series.run(), learning, Keys(reveal="", flag="f"), spoken=True)
    with suppress(Left):
        play_run(dialogue_on(store), tutor, store, today(), brief=arguments.brief, series=series)
    return 0


def _print(first: Wanted, count: int, as_json: bool) -> None:
    progress, puzzles = ProgressLine("Finding puzzles"), []
    for number in range(count):
        puzzles.append(puzzle(first.level, first.seed + number))
        progress.report((number + 1) / count)
    if as_json:
        print(json.dumps({"puzzles": list(map(_as_json, puzzles))}))
    else:
        print("\n".join(_sheet(puzzles)))


def _as_json(found: Puzzle) -> dict[str, object]:
    position = found.position
    return {
        "level": found.level,
        "seed": found.seed,
        "position": f"{position.grid}x{position.mines}\n{position}\n",
        "layout": str(found.layout).split(),
        "stops": found.stops,
    }


def _sheet(puzzles: list[Puzzle]) -> Iterator[str]:
    yield _HOW
    for number, found in enumerate(puzzles, 1):
        yield f"\nPuzzle {number}: level {found.level}, {found.position.mines} mines"
        yield f"{command_for(found)}\n\n{table(found.position.rows())}"
    yield "\nAnswer key (* is a mine)"
    for number, found in enumerate(puzzles, 1):
        grid, mask = found.layout.grid, found.layout.mask
        numbers = grid.count_around(mask)
        cells = bytes(
            b"*"[0] if mine else b"_12345678"[n] for mine, n in zip(mask, numbers, strict=True)
        )
        yield f"\nAnswer {number}\n\n{table([row.decode() for row in grid.rows(cells)])}"
