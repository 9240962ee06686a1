"""The runs of exercises: a chapter, one lesson, or drills without end."""

from itertools import cycle
from random import Random

from minesweeper_tui.learn.course import CHAPTERS, LESSONS, Chapter
from minesweeper_tui.learn.exercise import Run, titled
from minesweeper_tui.learn.kinds import (
    Closing,
)
from minesweeper_tui.learn.lessons import drill_of, lesson_run, pages_of
from minesweeper_tui.learn.schedule import Learning


def named(name: str, learning: Learning, today: int, rng: Random, *, resume: bool = False) -> Run:
    """Yield the chapter of this name, or else the lesson. `resume` goes on with begun drills."""
    if chapter := CHAPTERS.get(name):
        title = f"Chapter {chapter.number}: {chapter.title}"
        return titled(title, _chapter(chapter, learning, today, rng, resume))
    return titled(
        f"Lesson: {LESSONS[name].phrase}", lesson_run(LESSONS[name], learning, today, rng)
    )


def training(name: str, learning: Learning, rng: Random) -> Run:
    """Yield drills of one chapter or lesson, for as long as the player likes."""
    chapter = CHAPTERS.get(name)
    lessons = cycle(chapter.lessons if chapter else [LESSONS[name]])
    title = f"Drills: {chapter.title if chapter else LESSONS[name].phrase}"
    return titled(title, (drill_of(lesson, name, learning, rng) for lesson in lessons))


def _chapter(chapter: Chapter, learning: Learning, today: int, rng: Random, resume: bool) -> Run:
    """Yield each shape of the idea, a round of drills, and the way on."""
    card = learning.of(chapter.name)
    for page in pages_of(chapter)[bool(resume and (card.right or card.missed)) :]:
        for last in page(learning, today, rng):
            yield last
    yield Closing(last.game, "What comes next", _way_on(chapter, learning))


def _way_on(chapter: Chapter, learning: Learning) -> list[str]:
    if not learning.of(chapter.name).box:
        return ["The drills of this chapter are still to be passed."]
    if not learning.done(chapter):
        return [f"To finish this chapter, win {chapter.goal}.", "Hints are allowed."]
    if following := learning.next_chapter():
        return [f"Chapter {chapter.number} is done.", f"Next: {following.title}"]
    return ["You have done the whole course."]
