"""A task that the interface no longer waits for."""

from threading import Event

from minesweeper_tui.engine.position import Position
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.terminal.loop import Worker
from minesweeper_tui.ui.model import Task


def test_a_dropped_count_stops_though_it_reports_no_progress():
    dropped, ended, answers = Event(), Event(), []

    def count(_):
        dropped.wait()
        try:
            answers.append(analyze(Position.from_text("1##\n###", 2)))
        finally:
            ended.set()

    worker = Worker()
    worker.news(Task("Counting", count, print))
    worker.news(None)
    dropped.set()
    assert ended.wait(30)
    assert not answers
