"""The date, and the clock of Windows. Line mode uses them too, so there is no curses here."""

import time
from typing import TYPE_CHECKING

from minesweeper_tui.deal.options import day_at

if TYPE_CHECKING:
    import ctypes


def seconds_awake(kernel32: "ctypes.CDLL") -> float:
    """Seconds on a clock that stops while Windows sleeps, as Python's own clocks do not."""
    import ctypes  # it is slow to load, and only Windows needs it

    ticks = ctypes.c_uint64()
    kernel32.QueryUnbiasedInterruptTime(ctypes.pointer(ticks))
    return ticks.value / 10_000_000


def today() -> int:
    """The local date, which the daily board, its streak and Practice go by."""
    return day_at(time.time())
