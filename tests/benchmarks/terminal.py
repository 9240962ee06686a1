"""The full screen beside its peers: python -m tests.benchmarks.terminal

It installs this checkout and terminal-mines into a clean venv. freesweep and nbmines (Debian's
freesweep and nbsdgames) are measured if they are installed. Linux only: it reads /proc.
"""

import os
import shutil
import subprocess
import tempfile
import time
import venv
from pathlib import Path

from tests.benchmarks.probe import Probe, first_frame
from tests.benchmarks.report import header, median, ms, row
from tests.support.commands import ROOT

BARE_GRID = """
import curses
def main(window):
    x = 0
    while True:
        for row in range(16):
            for column in range(30):
                window.addstr(row, 2 * column, "# ", curses.A_REVERSE * (column == x and row == 8))
        window.addstr(17, 0, "ready")
        x += {ord("l"): 1, ord("h"): -1}.get(window.getch(), 0)
curses.wrapper(main)
"""
HUGE = ("--width", "1000", "--height", "1000", "--mines", "150000", "--deal", "opening")
RUNS = 101


def programs(folder):
    """For each: its command, bytes of its first frame, and its keys for right and left."""
    venv.create(folder, with_pip=True)
    scripts = Path(folder, "bin")
    subprocess.run([scripts / "pip", "install", "--quiet", ROOT, "terminal-mines"], check=True)
    games = f"{os.environ['PATH']}:/usr/games"
    found = {
        "Ours, expert": ([scripts / "minesweeper", "--level", "expert"], b"quit", "lh"),
        "Ours, 1000x1000": ([scripts / "minesweeper", *HUGE], b"quit", "lh"),
        "Bare Python curses grid": ([scripts / "python", "-c", BARE_GRID], b"ready", "lh"),
        "terminal-mines (Python)": ([scripts / "mines", "expert"], b"First reveal", "da"),
        "freesweep (C)": (
            [shutil.which("freesweep", path=games), "-w30", "-h16", "-%21", "-f"],
            b"Time",
            "lh",
        ),
        "nbmines (C)": (
            [shutil.which("nbmines", path=games), "-l16", "-w30", "-m99"],
            b"Mines",
            "lh",
        ),
    }
    return {name: program for name, program in found.items() if program[0][0]}


def cursor_moves(probe, keys):
    """The median time to the last byte of the answer, and the mean bytes."""
    times, sizes = [], []
    probe.drain(0.3)
    for key in (keys[0] * 8 + keys[1] * 8) * 8:
        probe.raw, began = b"", time.perf_counter()
        os.write(probe.master, key.encode())
        probe.drain(0.02)
        if probe.raw:
            times.append(probe.heard - began)
            sizes.append(len(probe.raw))
    return ms(median(times)), round(sum(sizes) / len(sizes))


def answer_time(probe, keys, marker):
    probe.drain(0.2)
    probe.raw, began = b"", time.perf_counter()
    probe.send(keys)
    return ms(probe.until(marker) - began)


def idle(probe, seconds=5):
    def cpu():
        return int(Path(f"/proc/{probe.process.pid}/schedstat").read_text().split()[0]) / 1e9

    probe.drain(0.2)
    probe.raw, used, began = b"", cpu(), time.perf_counter()
    while time.perf_counter() < began + seconds:
        probe.read(0.1)
    return f"{(cpu() - used) / seconds:.2%} CPU, {len(probe.raw) / seconds:.0f} bytes a second"


def ours_alone(found, env):
    header("Ours alone", "Result")
    with Probe(found["Ours, expert"][0], **env) as probe:
        probe.until(b"quit")
        row("Bytes for a move up or down", cursor_moves(probe, "jk")[1])
        row("Esc to the menu", answer_time(probe, "\x1b", b"Back to"))
        probe.send("m")
        row("20 kB of keys at once", answer_time(probe, "lfhf" * 5000 + "?", b"Chording"))
        probe.send("? ")
        row("Idle, with the clock running", idle(probe))
    with Probe(found["Ours, 1000x1000"][0], **env) as probe:
        probe.until(b"quit")
        reveal = answer_time(probe, " ", b"_")
        probe.drain(0.3)
        status = Path(f"/proc/{probe.process.pid}/status").read_text()
        peak = int(status.split("VmHWM:")[1].split()[0]) // 1024
        row("First reveal on 1000x1000/150000", f"{reveal}, {peak} MB")


def main():
    with tempfile.TemporaryDirectory() as folder:
        found, env = programs(folder), {"HOME": folder, "MINESWEEPER_HOME": folder}
        subprocess.run(
            [*found["Ours, expert"][0], "--plain"], input=b"1 1", env=env, capture_output=True
        )
        # In turns, so that a slow moment of the machine hits all alike.
        starts = [
            [first_frame(c, marker, **env) for c, marker, _ in found.values()] for _ in range(RUNS)
        ]
        header("Median", "First frame", "Cursor key to screen", "Bytes a move")
        for (name, (command, marker, keys)), times in zip(
            found.items(), zip(*starts, strict=True), strict=True
        ):
            with Probe(command, **env) as probe:
                probe.until(marker)
                row(name, ms(median(times)), *cursor_moves(probe, keys))
        ours_alone(found, env)


if __name__ == "__main__":
    main()
