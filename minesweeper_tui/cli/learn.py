"""`minesweeper learn`: the course, or where the player stands in it."""

import json
import sys
from argparse import Namespace
from contextlib import suppress
from functools import partial
from itertools import count

from minesweeper_tui.cli.full_screen import full_screen
from minesweeper_tui.cli.line_mode import dialogue_on, play
from minesweeper_tui.cli.start import Start
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.deal.daily import date_of
from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.engine.errors import InputError, quoted
from minesweeper_tui.learn.course import CHAPTER_OF, CHAPTERS, COURSE, LESSONS, Goal
from minesweeper_tui.learn.feedback import status
from minesweeper_tui.learn.findings import GAMES_AT_ONCE, read_games
from minesweeper_tui.learn.schedule import Card, Learning
from minesweeper_tui.plain.commands import Left
from minesweeper_tui.plain.course import LineCourse
from minesweeper_tui.storage.store import Store
from minesweeper_tui.terminal.clock import today
from minesweeper_tui.ui.screens.learn.course import open_course

_MOST_COUNTED = 10


def run(arguments: Namespace) -> int:
    name = None if arguments.pattern is None else _named(arguments.pattern)
    by_line = arguments.plain or arguments.brief
    if not arguments.json and (by_line or sys.stdout.isatty()):
        with opened_store() as store:
            start = Start(arguments, store)
            if not by_line:
                ending = full_screen(arguments, store, start, partial(open_course, name=name))
                if isinstance(ending, int):
                    return ending
            if by_line or sys.stdin.isatty():
                _by_line(store, start, name, brief=arguments.brief)
                return 0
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


def _by_line(store: Store, start: Start, name: str | None, *, brief: bool) -> None:
    dialogue, games = dialogue_on(store), count(1)

    def play_goal(goal: Goal) -> None:
        options = goal.options(start.options).numbered(next(games))
        play(dialogue, store, start, options, ask_size=False, brief=brief)

    store.keep_findings(read_games(store.unreviewed(GAMES_AT_ONCE), unwatched))
    store.flush()
    with suppress(Left):
        LineCourse(dialogue, store, today(), play_goal, brief=brief).run(name)


def _print_progress(learning: Learning, name: str | None, *, as_json: bool) -> None:
    chapters = [
        each
        for each in CHAPTERS.values()
        if name in (None, each.name) or CHAPTER_OF.get(name or "") is each
    ]
    shown = (
        [each.name for each in CHAPTERS[name].lessons]
        if name in CHAPTERS
        else [name]
        if name
        else COURSE
    )
    patterns = [each for each in learning.patterns if each.name in shown]
    if as_json:
        progress = {
            "patterns": list(map(_as_json, patterns)),
            "chapters": [
                _as_json(learning.of(each.name)) | {"done": learning.done(each)}
                for each in chapters
            ],
            "own_positions_due": min(len(learning.moments_due(today())), _MOST_COUNTED),
        }
        print(json.dumps(progress))
        return
    # The last chapters have no patterns, and stand for themselves.
    for card in patterns or [learning.of(str(name))]:
        print(f"{card.name:9} {status(card, today()):25} {LESSONS[card.name].gist}")


def _as_json(card: Card) -> dict[str, object]:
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
