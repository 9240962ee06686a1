"""The wall clock, for tests in which the date matters."""

import time


def set_day(monkeypatch, day):
    """Stop the clock at local noon of a day that is counted from 1970."""
    noon = time.mktime((*time.gmtime(day * 86_400)[:3], 12, 0, 0, 0, 0, -1))
    monkeypatch.setattr(time, "time", lambda: noon)
