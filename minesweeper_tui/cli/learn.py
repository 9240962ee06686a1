"""`minesweeper learn` and `puzzle`: take the course or solve puzzles, or print them."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from itertools import count
from random import Random

from minesweeper_tui.cli.launch import launch
from minesweeper_tui.cli.lines import line_game
from minesweeper_tui.cli.start import Start
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import ProgressLine
from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import daily_options, date_of
from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.formats.grid_text import table
from minesweeper_tui.learn.course import CHAPTER_OF, CHAPTERS, COURSE, LESSONS, Chapter
from minesweeper_tui.learn.findings import GAMES_AT_ONCE, read_games
from minesweeper_tui.learn.puzzles import Puzzle, puzzle
from minesweeper_tui.learn.runs import game_begun
from minesweeper_tui.learn.schedule import Card, Learning
from minesweeper_tui.learn.series import Series, Wanted, daily, new_seed
from minesweeper_tui.learn.tutor import status
from minesweeper_tui.plain.commands import Dialogue
from minesweeper_tui.plain.course import LineCourse, LineExercises
from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal.clock import today
from minesweeper_tui.ui.screens.course import open_course
from minesweeper_tui.ui.screens.exercise import open_puzzles
from minesweeper_tui.wording.game import solution

_MOST_COUNTED = 10
_MOST_PRINTED = 1000
_HOW = (
    "A number counts the mines in the cells that touch it. Prove a # cell safe, look\n"
    "up its number in the answer key, and go on until only mines are left."
)


def learn(arguments: Namespace) -> int:
    name = None if arguments.pattern is None else _named(arguments.pattern)
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    if not arguments.json and (arguments.plain or arguments.brief or at_terminal):
        return launch(arguments, partial(open_course, name=name), partial(_course, name=name))
    with opened_store(needed=True) as store:
        _print_progress(store.learning().as_of(today()), name, as_json=arguments.json)
    return 0


def _named(text: str) -> str:
    if (name := text.lower()) not in (*CHAPTERS, *COURSE):
        raise InputError(
            f"{quoted(text)} is no chapter or pattern; the chapters are {', '.join(CHAPTERS)}, "
            f"and the patterns {', '.join(COURSE)}"
        )
    return name


def _course(dialogue: Dialogue, start: Start, name: str | None) -> None:
    store, games = start.store, count(1)

    def play(chapter: Chapter | None) -> None:
        options = start.options.numbered(next(games))
        if chapter:
            options = chapter.goal.options(options)
            session = store.chapter_game(options, f"chapter {chapter.number}")
            store.keep_answer(game_begun(chapter, today()))
            dialogue.say(f"Win this game to finish {session.finishes}. Hints are allowed.")
        else:
            session = store.daily(daily_options(options.level, today(), options.win))
        line_game(dialogue, start).run(options, session)

    store.keep_findings(read_games(store.unreviewed(GAMES_AT_ONCE), unwatched))
    store.flush()
    LineCourse(LineExercises(dialogue, store, today, brief=start.arguments.brief), play).run(name)


def _print_progress(learning: Learning, name: str | None, *, as_json: bool) -> None:
    chapter = CHAPTERS.get(name or "")
    chapters = [chapter or CHAPTER_OF[name]] if name else list(CHAPTERS.values())
    shown = [each.name for each in chapter.lessons] if chapter else [name] if name else COURSE
    patterns = [learning.of(each) for each in COURSE if each in shown]
    if as_json:
        progress = {
            "patterns": list(map(_card_as_json, patterns)),
            "chapters": [
                _card_as_json(learning.of(each.name)) | {"done": learning.done(each)}
                for each in chapters
            ],
            "day_streak": learning.day_streak(today()),
            "own_positions_due": min(len(learning.moments_due(today())), _MOST_COUNTED),
        }
        print(json.dumps(progress))
        return
    # The last chapters have no patterns, and stand for themselves.
    for card in patterns or [learning.of(str(name))]:
        print(f"{card.name:9} {status(card, today()):25} {LESSONS[card.name].gist}")


def _card_as_json(card: Card) -> dict[str, object]:
    day = card.due_day
    return {
        "name": card.name,
        "learnt": card.box > 0,
        "box": card.box,
        "due": card.due(today()),
        "due_date": None if day is None else str(date_of(day)),
        "weak": card.weak,
        "right": card.right,
        "missed": card.missed,
    }


def puzzles(arguments: Namespace) -> int:
    level, seed, as_data = arguments.puzzle_level, arguments.puzzle_seed, arguments.json
    day = arguments.puzzle_day
    if day is not None and (level or seed is not None or arguments.count):
        raise InputError("the daily puzzle is the same for everyone, so it takes no other choice")
    if arguments.count and not (as_data or arguments.print):
        raise InputError("--count goes with --print or --json")
    if (arguments.count or 1) > _MOST_PRINTED:
        raise InputError(f"--count is at most {_MOST_PRINTED}")
    if not (as_data or arguments.print):
        return launch(
            arguments,
            lambda model: open_puzzles(model, _first(arguments, model.store), level),
            _series,
        )
    with opened_store() as store:
        own = level or store.learning().rung.level
        first = _first(arguments, store) or Wanted(own, new_seed(Random()))
    _print_puzzles(first, arguments.count or 1, as_data)
    return 0


def _first(arguments: Namespace, store: Store) -> Wanted | None:
    """Return the puzzle that the options name, if they name one."""
    level, seed = arguments.puzzle_level, arguments.puzzle_seed
    if arguments.puzzle_day is not None:
        return daily(arguments.puzzle_day)
    if seed is not None:
        return Wanted(level or store.learning().rung.level, seed, "Shared puzzle")
    return None


def _series(dialogue: Dialogue, start: Start) -> None:
    arguments, store = start.arguments, start.store
    first, learning = _first(arguments, store), store.learning().as_of(today())
    series = Series(learning, store.preferences(), Random(), first)
    if arguments.puzzle_level:
        series.choose(arguments.puzzle_level)
    series.report = ProgressLine("Finding a puzzle").report
    exercises = LineExercises(dialogue, store, today, brief=arguments.brief)
    exercises.take(series.run(), learning, series)


def _print_puzzles(first: Wanted, many: int, as_json: bool) -> None:
    progress, found = ProgressLine("Finding puzzles"), []
    for number in range(many):
        found.append(puzzle(first.level, first.seed + number))
        progress.report((number + 1) / many)
    if as_json:
        print(json.dumps({"puzzles": list(map(_puzzle_as_json, found))}))
    else:
        print("\n".join(_sheet(found)))


def _puzzle_as_json(found: Puzzle) -> dict[str, object]:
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
        yield f"{found.command}\n\n{table(found.position.rows())}"
    yield "\nAnswer key (* is a mine)"
    for number, found in enumerate(puzzles, 1):
        yield f"\nAnswer {number}\n\n{table(solution(found.layout, ord('*')).rows())}"
