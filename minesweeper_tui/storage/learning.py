"""The rows behind the course: every answer, and what finished games had to teach."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.learn.moments import Findings, Moment
from minesweeper_tui.learn.patterns import COURSE
from minesweeper_tui.learn.schedule import Answer, Learning, Mark
from minesweeper_tui.storage.database import Database
from minesweeper_tui.storage.games import OVER

Write = tuple[str, tuple[object, ...]]
"""A statement and its values. Each does no harm if it is run twice."""

_KEEP_ANSWER = "INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?)"
_MOMENTS = 300
_REVIEWED_GAMES = 100
"""Only the latest games are reviewed: older ones say little about today's play."""


class Course:
    """What is written waits in `pending` for the store's next save."""

    def __init__(self, database: Database, pending: list[Write]) -> None:
        self._database, self._pending = database, pending

    def learning(self) -> Learning:
        """Answers that wait to be saved count too. A damaged row is skipped."""
        rows, answers = self._database.rows, []
        waiting = [values for statement, values in self._pending if statement == _KEEP_ANSWER]
        stored = rows("SELECT at, subject, day, mark FROM answers ORDER BY at")
        given: dict[object, Any] = {at: rest for at, *rest in (*stored, *waiting)}
        for subject, day, mark in given.values():
            with suppress(ValueError, TypeError):
                answers.append(Answer(str(subject), int(day), Mark(mark)))
        query = (
            "SELECT game, move, pattern, pause_ms FROM moments ORDER BY game DESC, pause_ms LIMIT ?"
        )
        moments = [
            Moment(game, move, pattern if pattern in COURSE else None, ms)
            for game, move, pattern, ms in rows(query, _MOMENTS)
            if all(isinstance(value, int) for value in (game, move, ms))
        ]
        if self._database.unreadable:
            raise InputError(f"the stored games cannot be read ({self._database.fault})")
        return Learning(answers, moments)

    def unreviewed(self) -> list[int]:
        """The newest first."""
        query = (
            "SELECT number FROM (SELECT game FROM results ORDER BY sequence DESC LIMIT ?) AS latest"
            " JOIN games ON number = latest.game"
            " WHERE state = ? AND number NOT IN (SELECT game FROM reviews) ORDER BY number DESC"
        )
        return [number for (number,) in self._database.rows(query, _REVIEWED_GAMES, OVER)]

    def keep_answer(self, answer: Answer) -> None:
        self._pending.append((_KEEP_ANSWER, (time.time_ns(), *answer)))

    def keep_findings(self, found: Sequence[Findings]) -> None:
        for game, cause, moments in found:
            self._pending.append(("REPLACE INTO reviews VALUES (?, ?)", (game, cause)))
            self._pending += [("REPLACE INTO moments VALUES (?, ?, ?, ?)", m) for m in moments]
