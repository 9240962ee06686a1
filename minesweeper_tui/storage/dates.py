"""The player's own calendar. A *day* is a date as the store holds it: a count from 1970-01-01."""

import time
from datetime import date, timedelta

_DAY_ZERO = date(1970, 1, 1)


def today() -> int:
    """The local date, which the daily board, its streak and Practice go by."""
    return day_at(time.time())


def day_at(moment: float) -> int:
    """The local date at a moment of `time.time`."""
    return day_of(date.fromtimestamp(moment))


def day_of(when: date) -> int:
    return (when - _DAY_ZERO).days


def date_of(day: int) -> date:
    return _DAY_ZERO + timedelta(day)
