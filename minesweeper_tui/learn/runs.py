"""The runs of exercises: a chapter, one lesson, or practice without end."""

from itertools import cycle
from random import Random

from minesweeper_tui.learn.course import CHAPTERS, LESSONS, Chapter
from minesweeper_tui.learn.exercise import Run, titled
from minesweeper_tui.learn.lessons import drill_of, lesson_run, pages_of
from minesweeper_tui.learn.schedule import Learning


def named(name: str, learning: Learning, today: int, rng: Random) -> Run:
    """Yield the rest of the chapter of this name, or else the lesson."""
    if chapter := CHAPTERS.get(name):
        return read(chapter, pages_left(chapter, learning), learning, today, rng)
    return titled(
        f"Lesson: {LESSONS[name].phrase}", lesson_run(LESSONS[name], learning, today, rng)
    )


def training(name: str, learning: Learning, rng: Random) -> Run:
    """Yield practice of one chapter or lesson, for as long as the player likes."""
    chapter = CHAPTERS.get(name)
    lessons = cycle(chapter.lessons if chapter else [LESSONS[name]])
    title = f"Practice: {chapter.title if chapter else LESSONS[name].phrase}"
    return titled(title, (drill_of(lesson, name, learning, rng) for lesson in lessons))


def pages_left(chapter: Chapter, learning: Learning) -> range:
    count = len(pages_of(chapter))
    return range(min(learning.page(chapter), count - 1), count)


def read(chapter: Chapter, places: range, learning: Learning, today: int, rng: Random) -> Run:
    """Yield some of a chapter's pages, and note each that is behind."""
    pages = pages_of(chapter)
    for place in places:
        title = f"Chapter {chapter.number}: {chapter.title}, {place + 1} of {len(pages)}"
        yield from titled(title, pages[place](learning, today, rng))
        learning.turn_to(chapter, (place + 1) % len(pages), today)


def next_step(chapter: Chapter | None, learning: Learning) -> str:
    """Say what there is to do in the chapter that comes next."""
    if chapter is None:
        return "You have done the whole course"
    if learning.only_game_left(chapter):
        return f"Next: win {chapter.goal}"
    return f"Next: chapter {chapter.number}, {chapter.title}"


def chapter_status(chapter: Chapter, learning: Learning) -> str:
    """Say in a few words where a chapter stands."""
    if learning.done(chapter):
        return "done"
    if learning.only_game_left(chapter):
        return "a game to win"
    left = pages_left(chapter, learning)
    return f"page {left.start + 1} of {left.stop}" if left.start else ""
