"""Importing expert replays, beside only reading them: python -m tests.benchmarks.importing"""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from minesweeper_tui.formats import catalogue
from minesweeper_tui.formats.contents import Contents
from tests.benchmarks.report import header, row
from tests.support.commands import PROGRAM, ROOT
from tests.support.scripted import scripted_game


def write_replays(folder, count):
    """Ten games, each at many paces. That makes them different games, as an import sees them."""
    games = [Contents.of(scripted_game(seed, {}, 0.1, "expert")) for seed in range(10)]
    for number in range(count):
        game = games[number % len(games)]
        moves = [move._replace(ms=move.ms * (1000 + number) // 1000) for move in game.moves]
        data = catalogue.write(game._replace(moves=moves), "rawvf")
        Path(folder, f"{number}.rawvf").write_bytes(data)


def main():
    header("Expert replays", "Reading alone", "Import", "Peak memory")
    for count in (100, 1000):
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as home:
            write_replays(folder, count)
            began = time.perf_counter()
            for path in Path(folder).iterdir():
                catalogue.read(path.read_bytes())
            read = time.perf_counter()
            env = os.environ | {"MINESWEEPER_HOME": home}
            with subprocess.Popen([*PROGRAM, "import", folder], env=env, cwd=ROOT) as process:
                _, _, usage = os.wait4(process.pid, 0)
            times = (f"{seconds:.1f} s" for seconds in (read - began, time.perf_counter() - read))
            row(f"{count:,}", *times, f"{usage.ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main()
