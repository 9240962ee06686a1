"""The solver beside ms-toollib and sgt-mines: python -m tests.benchmarks.solver"""

import shutil
import subprocess
import time
from random import Random
from unittest.mock import patch

import ms_toollib

from minesweeper_tui.coach.hints import SafeMove, hint
from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import Deal, Level, Options
from minesweeper_tui.engine import Game, deal
from minesweeper_tui.engine.game import Action, Move
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.budget import OutOfSteps
from minesweeper_tui.solver.explain.search import explain, smallest_sets
from minesweeper_tui.solver.explain.steps import Supposition
from minesweeper_tui.wording.hints import hint_pages
from minesweeper_tui.wording.pages import Voice
from tests.benchmarks.report import header, median, ms, percentile, row
from tests.coach.proofs import real_positions
from tests.support.boards import mine_set
from tests.support.play import lattice, stuck_positions, toollib_rows

SGT_MINES = shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")


def timed(work, inputs, clock=time.perf_counter):
    times = []
    for value in inputs:
        began = clock()
        work(value)
        times.append(clock() - began)
    if len(times) < 100:
        return ms(median(times))
    return f"{ms(median(times))} / {ms(percentile(times, 0.99))}"


def no_guess(width, height, mines, count, *, toollib):
    level, layouts = Level(Grid(width, height), mines), []
    first = level.grid.cell(4, 4)
    ours = timed(
        lambda seed: layouts.append(first_deal(Options(level, Deal.NO_GUESS, seed=seed), first)),
        range(count),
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


def timed_hints(positions):
    """In CPU time, with the wording."""
    return timed(
        lambda position: hint_pages(Voice(position), hint(position, position.grid.centre)),
        positions,
        time.process_time,
    )


def expert_positions(flags):
    """Every position of 80 games, then those whose hint has a step from several clues."""
    played = [p for seed in range(80) for p in real_positions((30, 16, 99), seed, flags)]
    return played, [position for position in played if needs_several_numbers(position)]


def needs_several_numbers(position):
    found = hint(position, position.grid.centre)
    return isinstance(found, SafeMove) and any(len(s.argument.clues) > 1 for s in found.steps)


def hints():
    """Times, and then for each kind of question its proofs."""
    asked = {}
    for flags, name in (("right", "all flags"), ("none", "no flags")):
        played, hard = expert_positions(flags)
        row(f"Hint, {len(played):,} expert positions, {name}", timed_hints(played), "", "")
        row(f"The {len(hard):,} whose hint joins clues", timed_hints(hard), "", "")
        asked[f"Hint, {name}"] = [(p, a.mines, a.safe) for p in played if (a := analyze(p)).safe]
        asked[f"Why this cell, {name}"] = [
            (position, mines, [Random(number).choice(safe)])
            for number, (position, mines, safe) in enumerate(asked[f"Hint, {name}"])
        ]
    return asked


def proof_shares(name, questions):
    """A proof is not shown smallest if a search ran out of steps, or if it needs the counter."""
    steps, limited, counted, cut_short = [], 0, 0, []

    def watched(*arguments):
        try:
            return smallest_sets(*arguments)
        except OutOfSteps:
            cut_short.append(arguments)
            raise

    with patch("minesweeper_tui.solver.explain.search.smallest_sets", watched):
        for position, mines, goals in questions:
            cut_short.clear()
            steps += explain(position, mines, goals, position.grid.centre)
            counted += steps[-1].counter
            limited += bool(cut_short) and not steps[-1].counter
    deep = [step for step in steps if len(step.argument.clues) > 2]
    supposed = [step.argument for step in steps if isinstance(step.argument, Supposition)]
    row(
        name,
        share(len(supposed), len(steps)),
        share(sum(isinstance(step.argument, Supposition) for step in deep), len(deep)),
        sum(not supposition.links for supposition in supposed),
        share(limited, len(questions)),
        share(counted, len(questions)),
    )


def share(part, whole):
    return f"{part / whole:.1%} of {whole:,}"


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
    asked = hints()
    row("Hint in mid-game on 1000x1000", timed_hints([mid_game()]), "", "")
    for side in (40, 1000):
        row(
            f"Hint on a {side}x{side} lattice of clues",
            timed_hints([lattice(side)[0]]),
            "",
            "",
        )
    print("\nMine density by quarter, starting in the first:", *densities, sep="\n")
    suppositions = "Steps that suppose", "Of three or more clues", "With no argument"
    header("Expert", *suppositions, "Proofs at the work limit", "Proofs by the counter")
    for name, questions in asked.items():
        proof_shares(name, questions)


if __name__ == "__main__":
    main()
