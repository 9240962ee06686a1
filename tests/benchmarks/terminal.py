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
from contextlib import ExitStack
from pathlib import Path
from statistics import mean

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
WINDOWS = ((80, 24), (200, 50))
BARE = "Bare Python curses grid"


def programs(folder):
    """For each: its command, bytes of its first frame, and its keys for there and back."""
    venv.create(folder, with_pip=True)
    scripts = Path(folder, "bin")
    subprocess.run([scripts / "pip", "install", "--quiet", ROOT, "terminal-mines"], check=True)
    games = f"{os.environ['PATH']}:/usr/games"
    found = {
        "Ours, expert": ([scripts / "minesweeper", "--level", "expert"], b"quit", "lh"),
        "Ours, down and up": (
            [scripts / "minesweeper", "--level", "expert"],
            b"quit",
            "jk",
        ),
        "Ours, no arguments": ([scripts / "minesweeper"], b"quit", "lh"),
        "Ours, 1000x1000": ([scripts / "minesweeper", *HUGE], b"quit", "lh"),
        BARE: ([scripts / "python", "-c", BARE_GRID], b"ready", "lh"),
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


def first_frames(found, size, env):
    """Each program's median time. They take turns, so that a slow moment hits all alike."""
    times = {name: [] for name in found}
    for _ in range(RUNS):
        for name, (command, marker, _) in found.items():
            times[name].append(first_frame(command, marker, size, **env))
    return {name: median(times[name]) for name in found}


def cursor_moves(found, size, env):
    """Each program's median time to the last byte of its answer, and its mean bytes, in turns."""
    times, sizes = {name: [] for name in found}, {name: [] for name in found}
    with ExitStack() as stack:
        probes = {}
        for name, (command, marker, _) in found.items():
            probe = probes[name] = stack.enter_context(Probe(command, size, **env))
            probe.until(marker)
            probe.drain(0.3)
        for way in ([0] * 7 + [1] * 7) * 9:
            for name, probe in probes.items():
                probe.raw, began = b"", time.perf_counter()
                os.write(probe.master, found[name][2][way].encode())
                probe.drain(0.02)
                if probe.raw:
                    times[name].append(probe.heard - began)
                    sizes[name].append(len(probe.raw))
    return {name: (median(times[name]), round(mean(sizes[name]))) for name in found}


def beside_bare(found, size, env):
    starts, moves = first_frames(found, size, env), cursor_moves(found, size, env)
    window = "{}x{}".format(*size)
    header(window, "First frame", "Times bare", "Key to screen", "Times bare", "Bytes a move")
    for name in found:
        start, (key, sent) = starts[name], moves[name]
        ratios = f"{start / starts[BARE]:.2f}", f"{key / moves[BARE][0]:.2f}"
        row(name, ms(start), ratios[0], ms(key), ratios[1], sent)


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
        row("Esc to the menu", answer_time(probe, "\x1b", b"Progress"))
        probe.send("m")
        row("20 kB of keys at once", answer_time(probe, "lfhf" * 5000 + "?", b"hide mines"))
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
        # The store exists from here on, as it does for a player.
        first_game = [*found["Ours, expert"][0], "--plain"]
        subprocess.run(first_game, input=b"1 1", env=env, capture_output=True)
        for size in WINDOWS:
            beside_bare(found, size, env)
        ours_alone(found, env)


if __name__ == "__main__":
    main()
