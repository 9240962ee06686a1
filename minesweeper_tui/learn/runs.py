"""The runs of exercises: a chapter's pages, one lesson, or practice without end."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from random import Random

from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import Deal, Level, Options
from minesweeper_tui.engine.game import Game, WinRule
from minesweeper_tui.engine.grid import Grid
from minesweeper_tui.learn import guessing
from minesweeper_tui.learn.course import CHAPTERS, LESSONS, Chapter, Lesson
from minesweeper_tui.learn.drills import BARE_DRILLS, Drill, drill, drill_where
from minesweeper_tui.learn.kinds import ClearBoard, FindMove, FindRow, Guided, LargeBoard
from minesweeper_tui.learn.offers import along_wall
from minesweeper_tui.learn.puzzles import puzzle
from minesweeper_tui.learn.schedule import RUN, Learning
from minesweeper_tui.learn.series import PuzzleBoard
from minesweeper_tui.learn.tutor import Exercise, Run, titled
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.wording.pages import Paragraph

_WITH_FLAGS = ["Flags can hide a pattern.", "A 2 with one flag needs 1 mine, so it acts as a 1."]
_LARGE = Level(Grid(22, 12), 54)
"""As dense as Expert, and small enough for one sitting."""

Stage = Callable[[Learning, int, Random], Run]
"""One page of a chapter: its exercises, given the learner's progress, the day and some chance."""


def named(name: str, learning: Learning, today: int, rng: Random) -> Run:
    """Yield the rest of the chapter of this name, or else the lesson."""
    if chapter := CHAPTERS.get(name):
        return read(chapter, pages_left(chapter, learning), learning, today, rng)
    lesson = LESSONS[name]
    pages: list[Stage] = [*_lesson_pages(lesson), partial(_round, name, [lesson])]
    run = (exercise for page in pages for exercise in page(learning, today, rng))
    return titled(f"Lesson: {lesson.phrase}", run)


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


def pages_of(chapter: Chapter) -> list[Stage]:
    """Return a chapter's pages in order, up to its game. Each is made when it is run."""
    pages: list[Stage] = []
    for lesson in chapter.lessons:
        difference = _page(_find, lesson, [[lesson.gist]], True)
        pages += [difference] if lesson.variant else _lesson_pages(lesson)
    for idea in guessing.IDEAS if chapter.name == "guess" else ():
        pages += [_page(guessing.GuidedGuess, idea), partial(_guesses, idea)]
    if chapter.name == "inside":
        pages.append(_page(_find, chapter.lessons[0], [_WITH_FLAGS], False))
    pages.append(partial(_round, chapter.name, chapter.lessons))
    if chapter.name in ("basics", "count"):
        pages.append(_page(_whole_board, chapter))
    if chapter.puzzle_seeds:
        pages.append(partial(_puzzle, chapter))
    return pages


def _page(make: Callable[..., Exercise], *details: object) -> Stage:
    return lambda _learning, _today, rng: iter([make(*details, rng)])


def _lesson_pages(lesson: Lesson) -> list[Stage]:
    """Return a lesson's scenes, and then a board on which to find what they show."""
    pages = [_page(Guided, lesson, scene) for scene in lesson.scenes]
    if lesson.shape or lesson.advice:  # or else the practice that follows asks just the same
        pages.append(_page(_find, lesson, lesson.advice, True))
    return pages


def _round(
    card: str, lessons: Sequence[Lesson], learning: Learning, today: int, rng: Random
) -> Run:
    """Yield drills in turn until a card moves up, or a few if it is learnt and not due."""
    drills = (drill_of(lesson, card, learning, rng) for lesson in cycle(lessons))
    if not learning.of(card).can_advance(today):
        yield from islice(drills, RUN)
    while learning.of(card).can_advance(today):
        yield next(drills)


def drill_of(lesson: Lesson, card: str | None, learning: Learning, rng: Random) -> Exercise:
    """Return a drill of a lesson. A shape's first few are bare, and after that one in four."""
    if lesson.name == "guess":
        return guessing.practice(card, rng)
    bare = learning.of(lesson.name).right < BARE_DRILLS or rng.random() < 0.25
    return FindMove(drill(lesson, rng, bare=bare), lesson.name, card, rng)


def _find(lesson: Lesson, advice: Sequence[Paragraph], bare: bool, rng: Random) -> FindMove:
    """Return a first try at a lesson. It is not scored: only practice moves a chapter on."""
    found = drill(lesson, rng, bare=bare)
    if row := along_wall(found.step):
        found = drill_where(_has_one_row, lesson, rng, bare=bare)
    exercise = (FindRow if row else FindMove)(found, lesson.name, lesson.name, rng)
    exercise.subject, exercise.card, exercise.advice = None, None, advice
    return exercise


def _has_one_row(found: Drill) -> bool:
    return len(found.cells.intersection(analyze(found.position).mines)) == 2


def _whole_board(chapter: Chapter, rng: Random) -> Exercise:
    """Return a board to clear with the coach. The first chapter's is its game, and ticks it."""
    large = chapter.name != "basics"
    level, seed = _LARGE if large else chapter.goal.level, int(rng.random() * 2**48)
    first = level.grid.centre
    options = Options(level, Deal.NO_GUESS, seed=seed, difficulty=chapter.goal.difficulty)
    game = Game.on(first_deal(options, first).layout.starting_at(first), WinRule.CLEAR)
    board = LargeBoard(game) if large else ClearBoard(game)
    board.subject = None if large else chapter.tick
    return board


def _puzzle(chapter: Chapter, learning: Learning, _today: int, rng: Random) -> Run:
    yield PuzzleBoard(puzzle(chapter.puzzle_level, rng.choice(chapter.puzzle_seeds)), learning)


def _guesses(idea: guessing.Idea, learning: Learning, today: int, rng: Random) -> Run:
    """Yield an idea's exercise, and another after each miss."""
    yield (exercise := guessing.FindGuess(guessing.endgame_for(idea, rng), [idea.task], rng))
    if exercise.was_missed:
        yield from _guesses(idea, learning, today, rng)
