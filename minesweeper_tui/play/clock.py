"""The game's clock. It is told the time, so that play stays repeatable."""


class Clock:
    """A stopwatch."""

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
        """Stop at the time that it was last told."""
        self._last = None
