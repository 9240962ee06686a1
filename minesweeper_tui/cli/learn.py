"""`minesweeper learn`: the course, or where the player stands in it."""

import json
import sys
import time
from argparse import Namespace
from functools import partial

from minesweeper_tui.cli.board_options import today
from minesweeper_tui.cli.full_screen import full_screen
from minesweeper_tui.cli.start import Start
from minesweeper_tui.cli.stored import opened_store
from minesweeper_tui.cli.streams import notify
from minesweeper_tui.deal.daily import SECONDS_A_DAY
from minesweeper_tui.learn.feedback import status
from minesweeper_tui.learn.lessons import LESSONS
from minesweeper_tui.learn.patterns import lesson_named
from minesweeper_tui.learn.schedule import Card
from minesweeper_tui.ui.screens.learn.course import open_course


def run(arguments: Namespace) -> int:
    pattern = None if arguments.pattern is None else lesson_named(arguments.pattern).name
    if not arguments.json and sys.stdout.isatty():
        with opened_store() as store:
            show = partial(open_course, pattern=pattern)
            ending = full_screen(arguments, store, Start(arguments, store), show)
        if isinstance(ending, int):
            return ending
        notify(f"{ending}, and lessons need the full screen")
    with opened_store(needed=True) as store:
        learning = store.learning().as_of(today())
    patterns = [each for each in learning.patterns if pattern in (None, each.name)]
    if arguments.json:
        own = len(learning.moments_due(today()))
        print(json.dumps({"patterns": list(map(_as_json, patterns)), "own_positions_due": own}))
    else:
        for each in patterns:
            print(f"{each.name:9} {status(each, today()):25} {LESSONS[each.name].gist}")
    return 0


def _as_json(card: Card) -> dict[str, object]:
    day = card.due_day
    return {
        "name": card.name,
        "learnt": card.box > 0,
        "box": card.box,
        "due": card.due(today()),
        "due_date": None
        if day is None
        else time.strftime("%Y-%m-%d", time.gmtime(day * SECONDS_A_DAY)),
        "weak": card.weak,
        "right": card.right,
        "missed": card.missed,
    }
