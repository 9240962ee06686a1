"""The game's clock. It is told the time, so that play stays repeatable."""


class Clock:
    def __init__(self, seconds: float = 0.0) -> None:
        self.seconds = seconds
        self._last: float | None = None

    @property
    def running(self) -> bool:
        return self._last is not None

    def advance(self, now: float, *, running: bool) -> None:
        """Count the time since the last call if the clock ran, then start or stop it."""
        if self._last is not None:
            self.seconds += now - self._last
        self._last = now if running else None

    def stop(self) -> None:
        """At the time it was last told."""
        self._last = None


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return (
        f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
    )
