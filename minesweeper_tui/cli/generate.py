"""`minesweeper generate` and `autoplay`: print new boards, or let the solver play them."""

import json
import signal
import time
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool

from minesweeper_tui.cli.arguments import BOARD_OPTIONS, refuse
from minesweeper_tui.cli.start import read_options
from minesweeper_tui.cli.streams import ProgressLine, notify
from minesweeper_tui.cli.transfer import format_asked, write_output
from minesweeper_tui.deal.deals import first_deal, graded_deal
from minesweeper_tui.deal.options import Deal, Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.layout import Layout, seeded
from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.contents import Contents
from minesweeper_tui.learn.course import lesson_named
from minesweeper_tui.learn.drills import BARE_DRILLS, drill_where
from minesweeper_tui.play.autoplay import Score, interval, tally
from minesweeper_tui.wording.game import fallback_notice, grade_notice, in_words

_BATCH_CELLS = 20_000
_MAX_JOBS = 60


def generate(arguments: Namespace) -> None:
    options, name = read_options(arguments, Options()), format_asked(arguments, "text")
    boards = _boards if arguments.pattern is None else _drills
    write_output(arguments, name, boards(arguments, options, name))


def _boards(arguments: Namespace, options: Options, name: str) -> Iterator[bytes]:
    row, notice = catalogue.FORMATS[name], ""
    if row.no_series and arguments.count > 1:
        raise InputError(row.no_series)
    for number in range(arguments.count):
        contents = Contents(_layout(options.numbered(number)))
        yield row.gap * bool(number) + catalogue.write(contents, name)
        notice = notice or catalogue.loss_notice(contents, name)
    if notice:
        notify(notice)


def _drills(arguments: Namespace, options: Options, name: str) -> Iterator[bytes]:
    """Yield drills, none of them twice. As in practice, the first few are bare."""
    lesson = lesson_named(arguments.pattern)
    why = "a practice position has its own board, so --pattern takes no {}"
    refuse(arguments, why, *BOARD_OPTIONS, but="seed")
    if name not in ("text", "position"):
        raise InputError(f"--pattern prints positions, not {name}")
    printed: set[bytes] = set()
    for number in range(arguments.count):
        rng = seeded(options.numbered(number).seed)
        position, _, _ = drill_where(
            lambda each: each.position.glyphs not in printed, lesson, rng, bare=number < BARE_DRILLS
        )
        printed.add(position.glyphs)
        yield b"\n" * bool(number) + catalogue.write(Contents(position=position), "position")


def _layout(options: Options) -> Layout:
    """Deal one layout, and give notice if it is not of the kind asked for."""
    asked = options.deal_asked
    if asked is None:
        assert options.layout is not None
        return options.layout.starting_at(options.start)
    first = options.start or options.level.grid.centre
    dealer = graded_deal if options.difficulty else first_deal
    layout, deal, grade = dealer(options, first, ProgressLine("Dealing").report)
    if deal is asked and (notice := grade_notice(options.difficulty, grade)):
        notify(notice)
    if asked is Deal.NO_GUESS and deal is not asked:
        # A printed layout cannot move its mines, so the promise of `fair` does not come with it.
        notify(fallback_notice(asked, Deal.OPENING))
    return layout.starting_if_safe(options.start if deal is Deal.RANDOM else first)


def autoplay(arguments: Namespace) -> None:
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
        return
    kind = options.difficulty or in_words(options.deal_asked or "fixed board")
    print(f"{options.level.size}, {kind}, seed {options.seed}")
    print(f"Won {won:,} of {games:,}: {won / games:.2%} (95% interval {low:.2%} to {high:.2%})")
    if options.deal_asked is Deal.NO_GUESS and won == games:
        print("It always wins here: a no-guess board is made so that logic alone clears it.")
        print("To see how well it guesses, add --deal safe.")
    print(f"{speed:,.1f} games a second")


def _batches(options: Options, games: int, jobs: int) -> Iterator[Score]:
    """Play the games in batches, and yield the score of each."""
    jobs = min(jobs, games, _MAX_JOBS)
    size = max(1, min(_BATCH_CELLS // options.level.grid.area, games // jobs))
    if options.difficulty:
        size = 1  # a graded deal can take seconds
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))
    if jobs == 1:
        yield from map(partial(tally, options), batches)
        return
    # Unlike an executor, a pool can be stopped in mid-batch, so Ctrl-C answers at once.
    # The workers leave that key to the parent.
    with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap_unordered(partial(tally, options), batches)
