"""`minesweeper autoplay`: let the solver play, and count its wins."""

import json
import signal
import time
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from typing import NamedTuple

from minesweeper_tui.cli.board_options import read_options
from minesweeper_tui.cli.streams import ProgressLine, notify
from minesweeper_tui.deal.options import Deal, Options
from minesweeper_tui.play.autoplay import interval, tally

_BATCH_CELLS = 20_000
_MAX_JOBS = 60


class _Score(NamedTuple):
    """The games of a batch: how many were played, were won, and missed the grade asked for."""

    played: int
    won: int
    missed: int


def run(arguments: Namespace) -> int:
    # The seed is printed, and must give the same games when it is named.
    options, games = read_options(arguments, Options())._replace(hurried=False), arguments.games
    progress = ProgressLine("Playing")
    began = time.perf_counter()
    played = won = missed = 0
    for batch in _batches(options, games, arguments.jobs):
        played, won, missed = played + batch.played, won + batch.won, missed + batch.missed
        progress.report(played / games, f"{won:,} of {played:,} won ({won / played:.1%})")
    speed = games / (time.perf_counter() - began)
    low, high = interval(won, games)
    if missed:
        notify(
            f"No {options.difficulty} board was found for {missed:,} of {games:,} games,"
            " so the nearest was played."
        )
    if arguments.json:
        result = {"games": games, "wins": won, "win_rate": won / games, "interval": [low, high]}
        print(json.dumps({**result, "games_per_second": speed, "seed": options.seed}))
        return 0
    kind = options.difficulty or options.deal_asked or "fixed board"
    print(f"{options.level.size}, {kind}, seed {options.seed}")
    print(f"Won {won:,} of {games:,}: {won / games:.2%} (95% interval {low:.2%} to {high:.2%})")
    if options.deal_asked is Deal.NO_GUESS and won == games:
        print("It always wins here: a no-guess board is made so that logic alone clears it.")
        print("To see how well it guesses, add --deal safe.")
    print(f"{speed:,.1f} games a second")
    return 0


def _batches(options: Options, games: int, jobs: int) -> Iterator[_Score]:
    """Play the games in batches, and yield the score of each."""
    jobs = min(jobs, games, _MAX_JOBS)
    size = max(1, min(_BATCH_CELLS // options.level.grid.area, games // jobs))
    if options.difficulty:
        size = 1  # a graded deal can take seconds
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))
    if jobs == 1:
        yield from map(partial(_play, options), batches)
        return
    # Unlike an executor, a pool can be stopped in mid-batch, so Ctrl-C answers at once.
    with Pool(jobs, _leave_interrupts_to_the_parent) as pool:
        yield from pool.imap_unordered(partial(_play, options), batches)


def _play(options: Options, games: range) -> _Score:
    return _Score(len(games), *tally(options, games))


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
