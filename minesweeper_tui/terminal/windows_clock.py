"""The clock for Windows. Line mode uses it too, so it needs no curses."""

import ctypes


def seconds_awake(kernel32: ctypes.CDLL) -> float:
    """Seconds on a clock that stops while Windows sleeps, as Python's own clocks do not."""
    ticks = ctypes.c_uint64()
    kernel32.QueryUnbiasedInterruptTime(ctypes.pointer(ticks))
    return ticks.value / 10_000_000
