"""Very dense no-guess deals beside sgt-mines: python -m tests.benchmarks.dense"""

import resource
import shutil
import subprocess
import time

from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import Deal, Level, Options
from minesweeper_tui.solver.playout import logic_clears
from tests.benchmarks.report import header, ms, row

SGT_MINES = shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")
BOARDS, PATIENCE = 20, 15


def ours(level):
    first, times = level.grid.cell(4, 4), []
    for seed in range(BOARDS):
        began = time.process_time()
        dealt = first_deal(Options(level, Deal.NO_GUESS, seed=seed), first)
        times.append(time.process_time() - began)
        assert dealt.deal is Deal.NO_GUESS
        assert logic_clears(dealt.layout, first)
    return f"{ms(sum(times) / BOARDS)} / {ms(max(times))}"


def children_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def tatham(level):
    if not SGT_MINES:
        return ""
    command = [SGT_MINES, "--generate", str(BOARDS), f"{level.grid}n{level.mines}"]
    began = children_time()
    try:
        subprocess.run(command, check=True, capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        return f"stopped after {PATIENCE} s"
    return ms((children_time() - began) / BOARDS)


def main():
    header(f"CPU time, {BOARDS} boards", "Ours, mean / worst", "sgt-mines (C), mean")
    for size in ("16x16/170", "16x16/200", "30x30/500", "50x50/2000"):
        level = Level.from_size(size)
        row(f"No-guess {size}", ours(level), tatham(level))


if __name__ == "__main__":
    main()
