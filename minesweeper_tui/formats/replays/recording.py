"""What the readers of replay files share: a size limit, names and time stamps."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from minesweeper_tui.engine.errors import InputError

MAX_MEGABYTES = 16
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_NAME = 60


def check_size(length: int) -> None:
    if length > MAX_BYTES:
        raise InputError(f"it is larger than the limit of {MAX_MEGABYTES} MB for a replay")


def player_name(name: str) -> str | None:
    """The start of a name, without the characters that a terminal would act on."""
    return "".join(filter(str.isprintable, " ".join(name.split())[:MAX_NAME])).strip() or None


# The time stamps of replay files, as seconds since 1970.

_TIME = r".(?P<hour>\d\d?):(?P<minute>\d\d?):(?P<second>\d\d?)(?:[.,:]\d+)?"
_ZONE = r" ?(?P<zone>Z|[+-]\d\d(?::?\d\d)?)?"
_DATES = (
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})",
    r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
)
_ISO = "{year}-{month:0>2}-{day:0>2}T{hour:0>2}:{minute:0>2}:{second:0>2}{zone}"


def date_of(stamp: str) -> float | None:
    """The moment that a stamp names, if any. Without a `Z` or an offset it is in local time."""
    # Programs count from 1970 in seconds, milliseconds or microseconds.
    if re.fullmatch(r"[0-9]{10}([0-9]{3}){0,2}", stamp):
        return float(stamp[:10])
    for form in _DATES:
        if found := re.search(form + _TIME + _ZONE, stamp):
            with suppress(ValueError, OverflowError, OSError):
                moment = datetime.fromisoformat(_ISO.format_map(found.groupdict("")))
                return moment.astimezone(UTC).timestamp()
    return None


def stamp_of(date: float) -> str:
    """The stamp for a moment, in UTC."""
    return f"{datetime.fromtimestamp(date, UTC):%Y-%m-%dT%H:%M:%SZ}"
