"""What the benchmarks share: percentiles, and tables that can be pasted into the docs."""

import os
import platform


def percentile(values, share):
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(share * len(ordered)))]


def median(values):
    return percentile(values, 0.5)


def ms(seconds):
    value = seconds * 1000
    return (
        f"{value:,.0f} ms"
        if value >= 20
        else f"{value:.1f} ms"
        if value >= 2
        else f"{value:.2f} ms"
    )


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells):
    print(f"\nPython {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores\n")
    row(*cells)
    print("|" + "---|" * len(cells))
