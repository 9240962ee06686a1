"""How well and how fast screenshots are read: python -m tests.benchmarks.pictures [COUNT]"""

import random
import subprocess
import sys

from tests.benchmarks.report import header, row
from tests.support import screenshots
from tests.support.commands import ROOT

# The peak is VmHWM, since ru_maxrss starts from the size of the parent process.
MEASURE = """
import io, sys, time
data, began = sys.stdin.buffer.read(), time.perf_counter()
{}
seconds, status = time.perf_counter() - began, open("/proc/self/status").read()
print(f"{{seconds:.2f}} s, {{int(status.split('VmHWM:')[1].split()[0]) / 1024:.0f}} MB")
"""
DECODE = "from PIL import Image; Image.open(io.BytesIO(data)).load()"
READ = "from minesweeper_tui.formats import catalogue; catalogue.read(data)"


def accuracy(count):
    verdicts = {look: [] for look in screenshots.LOOKS}
    for seed in range(count):
        data, truth = screenshots.screenshot(seed)
        verdict = screenshots.judged(data, truth)
        verdicts[truth.look].append(verdict)
        if verdict.outcome != "read":
            print(f"Seed {seed} {verdict.outcome} ({truth.look}, {truth.how}): {verdict.why}")
    header(
        "Look", "Pictures", "Read", "With doubts", "Needless cut or no total", "Refused", "Misread"
    )
    for look, some in verdicts.items():
        outcomes = [verdict.outcome for verdict in some]
        read, refused, misread = map(outcomes.count, ("read", "refused", "misread"))
        doubted = sum(verdict.doubts > 0 for verdict in some)
        cautious = sum(verdict.cautious for verdict in some)
        row(look, len(some), read, doubted, cautious, refused, misread)


def cost(code, data):
    """The time and peak memory of some code in a fresh process, imports included."""
    command = [sys.executable, "-c", MEASURE.format(code)]
    done = subprocess.run(command, input=data, capture_output=True, cwd=ROOT, check=False)
    return "failed" if done.returncode else done.stdout.decode().strip()


def speed():
    header("4K desktop", "Decoding alone", "Reading", "Outcome")
    for look, size in (("classic", (30, 16)), ("google", (24, 20))):
        rng = random.Random(0)
        truth = screenshots.Truth(look, screenshots.mid_game(rng, *size, 99), 99)
        board = screenshots.drawn(truth.rows, look, truth.mines, 40)
        desktop = screenshots.on_desktop(rng, board, (3840, 2160))
        for kind in ("PNG", "JPEG"):
            data = screenshots.saved(desktop, kind)
            outcome = screenshots.judged(data, truth).outcome
            row(f"{look}, {kind}", cost(DECODE, data), cost(READ, data), outcome)


if __name__ == "__main__":
    accuracy(int(sys.argv[1]) if sys.argv[1:] else 500)
    speed()
