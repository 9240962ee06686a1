"""The solver beside ms-toollib and sgt-mines: python -m tests.benchmarks.solver"""

import shutil
import subprocess
import time

import ms_toollib

from minesweeper_tui.coach.hints import hint
from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import Deal, Level
from minesweeper_tui.engine import Game, deal
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.engine.moves import Action, Move
from minesweeper_tui.solver.analysis import analyze
from tests.benchmarks.report import header, median, ms, percentile, row
from tests.support.boards import mine_set
from tests.support.play import lattice, played_positions, stuck_positions, toollib_rows

SGT_MINES = shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")


def timed(work, inputs):
    times = []
    for value in inputs:
        began = time.perf_counter()
        work(value)
        times.append(time.perf_counter() - began)
    if len(times) < 100:
        return ms(median(times))
    return f"{ms(median(times))} / {ms(percentile(times, 0.99))}"


def no_guess(width, height, mines, count, *, toollib):
    level, layouts = Level(Grid(width, height), mines), []
    first = level.grid.cell(4, 4)
    ours = timed(
        lambda seed: layouts.append(first_deal(level, Deal.NO_GUESS, first, seed)), range(count)
    )
    assert all(dealt.deal is Deal.NO_GUESS for dealt in layouts)
    rust = tatham = ""
    if toollib:
        rust = timed(
            lambda _: ms_toollib.laymine_solvable(height, width, mines, 3, 3, 10**6), range(count)
        )
    if SGT_MINES:
        began = time.perf_counter()
        command = [SGT_MINES, "--generate", str(count), f"{width}x{height}n{mines}"]
        subprocess.run(command, check=True, capture_output=True)
        tatham = f"{ms((time.perf_counter() - began) / count)} (mean)"
    row(f"No-guess {level.size}, {count} boards", ours, rust, tatham)
    quarters = [
        (x > width / 2) + 2 * (y > height / 2) for d in layouts for x, y in mine_set(d.layout)
    ]
    densities = (4 * quarters.count(quarter) / (count * width * height) for quarter in range(4))
    return f"{level.size}: {', '.join(f'{density:.1%}' for density in densities)}"


def mid_game():
    """The top half of the largest board, with one safe cell in twenty still covered."""
    layout = deal(1000, 1000, 150_000, seed=1)
    game = Game.on(layout)
    for cell in range(layout.grid.size // 2):
        if cell % 20 and not layout.mask[cell]:
            game.apply(Move(Action.REVEAL, cell))
    return game.position


def give_hint(position):
    hint(position, position.grid.centre)


def main():
    header("Median / p99", "Ours", "ms-toollib (Rust)", "sgt-mines (C)")
    stuck = stuck_positions(range(300))
    theirs = timed(
        lambda rows: ms_toollib.cal_probability_onboard(rows, 99), map(toollib_rows, stuck)
    )
    row(
        f"Exact risks, {len(stuck):,} stuck expert positions",
        timed(analyze, stuck),
        theirs,
        "",
    )
    densities = [
        no_guess(30, 16, 99, 500, toollib=True),
        no_guess(30, 16, 170, 200, toollib=False),
        no_guess(100, 100, 2000, 11, toollib=False),
    ]
    from_play = [position for seed in range(80) for position, _ in played_positions(seed)]
    row(f"Hint, {len(from_play):,} expert positions from play", timed(give_hint, from_play), "", "")
    row("Hint in mid-game on 1000x1000", timed(give_hint, [mid_game()]), "", "")
    for side in (40, 1000):
        row(
            f"Hint on a {side}x{side} lattice of clues",
            timed(give_hint, [lattice(side)[0]]),
            "",
            "",
        )
    print("\nMine density by quarter, starting in the first:", *densities, sep="\n")


if __name__ == "__main__":
    main()
