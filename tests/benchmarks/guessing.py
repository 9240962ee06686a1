"""What each way of guessing adds: python -m tests.benchmarks.guessing [GAMES]"""

import sys
import time
from math import sqrt
from multiprocessing import Pool

from minesweeper_tui.deal.options import LEVELS, Deal, Options
from minesweeper_tui.play import autoplay
from minesweeper_tui.solver.guess.choice import Guesser, Method
from minesweeper_tui.solver.guess.lookahead import Lookahead
from tests.benchmarks.report import header, median, ms, percentile, row

CLASSIC = Options(LEVELS["expert"], Deal.SAFE, seed=1)
LADDER = (
    ("Lowest risk, then fewest neighbours", Method.LOWEST_RISK),
    ("+ lookahead, with dead cells and pseudo 50/50s", Method.LOOKAHEAD),
    ("+ 50/50s first", Method.FIFTY_FIFTY),
    ("+ endgame search", Method.ENDGAME),
)


def use(methods):
    """Make the other methods find nothing, in this process."""
    if Method.ENDGAME not in methods:
        Guesser._endgame = None
    if Method.FIFTY_FIFTY not in methods:
        Guesser.fifty_fifties = []
    if Method.LOOKAHEAD not in methods:
        Lookahead.best = lambda _: None


def play(game):
    return autoplay.tally(CLASSIC, range(game, game + 1)).won


def ladder(games):
    header(f"Expert, safe start, {games:,} games", "Wins", "Gain in points, with its 95% interval")
    methods, before = [], None
    for name, method in LADDER:
        methods.append(method)
        with Pool(initializer=use, initargs=(methods,)) as pool:
            won = pool.map(play, range(games), 100)
        gain = ""
        if before:
            changed = sum(one != other for one, other in zip(won, before, strict=True))
            gain = (
                f"{100 * (sum(won) - sum(before)) / games:+.2f} ± {196 * sqrt(changed) / games:.2f}"
            )
        row(name, f"{sum(won) / games:.2%}", gain)
        before = won


def guess_times(games):
    times = []

    def timed(stuck):
        began = time.perf_counter()
        cell = Guesser(stuck).best.cell
        times.append(time.perf_counter() - began)
        return cell

    autoplay._guess = timed
    autoplay.tally(CLASSIC, range(games))
    header("One guess", "Median", "p99", "Worst")
    figures = median(times), percentile(times, 0.99), max(times)
    row(f"{len(times):,} in those games", *map(ms, figures))


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 40_000
    ladder(count)
    guess_times(count // 8)
