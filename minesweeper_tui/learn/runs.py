"""The runs of exercises that teach: a chapter, one lesson, or drills without end."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from random import Random

from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import Deal, Options
from minesweeper_tui.engine.game import Game, WinRule
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.learn import guessing
from minesweeper_tui.learn.clearing import Clearing
from minesweeper_tui.learn.course import CHAPTERS, LESSONS, Chapter, Lesson
from minesweeper_tui.learn.drills import BARE_DRILLS, Drill, NoDrillError, drill, drill_where
from minesweeper_tui.learn.exercises import Exercise, Run, game_at
from minesweeper_tui.learn.puzzles.making import puzzle
from minesweeper_tui.learn.scenes import stage
from minesweeper_tui.learn.schedule import RUN, Learning
from minesweeper_tui.learn.series import new_seed, posed

_WITH_FLAGS = [["In a real game, flags often hide the shape."]]
_AFTER_FLAGS = [["Subtract the flags first, and the shape shows."]]
_YOUR_TURN = ["Now find it yourself.", f"{RUN} right in a row, and you have learnt it."]
_WHOLE_BOARD = [
    ["Now clear a whole board.", "Look for a number with few covered cells beside it."],
    ["You cannot lose here: the coach stops every guess."],
]


def named(name: str, learning: Learning, today: int, rng: Random, *, resume: bool = False) -> Run:
    """Yield the chapter of this name, or else the lesson. `resume` goes on with begun drills."""
    if name in CHAPTERS:
        return _chapter(CHAPTERS[name], learning, today, rng, resume)
    return _lesson(LESSONS[name], learning, today, rng)


def training(name: str, learning: Learning, rng: Random) -> Run:
    """Yield drills of one chapter or lesson, for as long as the player likes."""
    chapter = CHAPTERS.get(name)
    title = f"Drills: {chapter.title if chapter else LESSONS[name].phrase}"
    for lesson in cycle([each.name for each in chapter.lessons] if chapter else [name]):
        yield drill_of(lesson, title, learning, rng)._replace(card=name)


def _chapter(chapter: Chapter, learning: Learning, today: int, rng: Random, resume: bool) -> Run:
    """Yield each shape of the idea, a round of drills, and the way on."""
    title, lessons = (
        f"Chapter {chapter.number}: {chapter.title}",
        [each.name for each in chapter.lessons],
    )
    card = learning.of(chapter.name)
    if not (resume and (card.right or card.missed)):
        yield from _shapes(chapter, title, rng)
    for lesson in _round(chapter.name, lessons, learning, today):
        yield (last := drill_of(lesson, title, learning, rng)._replace(card=chapter.name))
    if chapter.name == "basics":
        yield (last := _whole_board(chapter, title, rng))
    if chapter.puzzle_level:
        yield (last := posed(puzzle(chapter.puzzle_level, new_seed(rng)), title))
    yield _way_on(chapter, learning, last)


def _shapes(chapter: Chapter, title: str, rng: Random) -> list[Exercise]:
    """Return the guided exercises of a chapter."""
    lessons = [each.name for each in chapter.lessons]
    guides = [
        exercise
        for name in lessons
        for exercise in _guides(LESSONS[name], title, rng, with_flags=name == lessons[0])
    ]
    if chapter.name not in ("basics", "guess"):  # their own first words say it
        guides[0] = guides[0]._replace(intro=[[chapter.idea], *guides[0].intro])
    return _ending_in_a_round(guides)


def _lesson(lesson: Lesson, learning: Learning, today: int, rng: Random) -> Run:
    title = f"Lesson: {lesson.phrase}"
    yield from _ending_in_a_round(list(_guides(lesson, title, rng, with_flags=True)))
    for name in _round(lesson.name, [lesson.name], learning, today):
        yield drill_of(name, title, learning, rng)._replace(card=lesson.name)


def _ending_in_a_round(guides: list[Exercise]) -> list[Exercise]:
    return [*guides[:-1], guides[-1]._replace(outro=[*guides[-1].outro, _YOUR_TURN])]


def _round(card: str, lessons: Sequence[str], learning: Learning, today: int) -> Iterator[str]:
    """Yield lessons in turn until a card moves up, or a few if it is learnt and not due."""
    turns = cycle(lessons)
    if not learning.of(card).can_advance(today):
        yield from islice(turns, RUN)
    while learning.of(card).can_advance(today):
        yield next(turns)


def _guides(lesson: Lesson, title: str, rng: Random, *, with_flags: bool) -> Run:
    """Yield a lesson's guided exercises: its scenes, or where it has none, two drills told."""
    for scene in lesson.scenes:
        game, cells, step, shape = stage(scene.board, lesson.pattern)
        marked = shape if scene.shows_shape else ()
        yield Exercise(
            title, game, scene.intro, step, cells, scene.action, outro=scene.outro, shape=marked
        )
    if lesson.shape and with_flags:
        found = drill_where(lambda each: each.step.known_mines, lesson, rng, bare=False)
        yield _told(found, title, rng)._replace(intro=_WITH_FLAGS, outro=_AFTER_FLAGS)
    if lesson.drills.find:
        for _ in range(2):
            yield _told(drill(lesson, rng, bare=False), title, rng)._replace(outro=[[lesson.gist]])
    if lesson.name == "guess":
        for each in guessing.scenes():
            yield _guess(each, title, rng)._replace(guided=Action.REVEAL)


def _told(found: Drill, title: str, rng: Random) -> Exercise:
    cells = frozenset(found.step.safe + found.step.mines)
    return Exercise(title, game_at(found.position, rng), [], found.step, cells, Action.REVEAL)


def _guess(found: guessing.GuessDrill, title: str, rng: Random) -> Exercise:
    return Exercise(title, game_at(found.position, rng), [], cells=found.cells, guess=found)


def drill_of(name: str, title: str, learning: Learning, rng: Random) -> Exercise:
    """Return a drill of a lesson. A shape's first few are bare, and after that one in four."""
    if name == "guess":
        if (found := guessing.guess_drill(rng)) is None:
            raise NoDrillError("no position to guess in was found")
        return _guess(found, title, rng)._replace(subject=name)
    bare = learning.of(name).right < BARE_DRILLS or rng.random() < 0.25
    position, step, cells = drill(LESSONS[name], rng, bare=bare)
    return Exercise(title, game_at(position, rng), [], step, cells, subject=name)


def _whole_board(chapter: Chapter, title: str, rng: Random) -> Exercise:
    """Return the chapter's game as an exercise, which ticks it."""
    level, seed = chapter.goal.level, int(rng.random() * 2**48)
    first = level.grid.centre
    options = Options(level, Deal.NO_GUESS, seed=seed, difficulty=chapter.goal.difficulty)
    dealt = first_deal(options, first)
    game = Game.on(dealt.layout.starting_at(first), WinRule.CLEAR)
    return Exercise(title, game, _WHOLE_BOARD, subject=chapter.tick, clearing=Clearing(game))


def _way_on(chapter: Chapter, learning: Learning, last: Exercise) -> Exercise:
    if not learning.of(chapter.name).box:
        said = ["The drills of this chapter are still to be passed."]
    elif not learning.done(chapter):
        said = [f"To finish this chapter, win {chapter.goal}.", "Hints are allowed."]
    elif following := learning.next_chapter():
        said = [f"Chapter {chapter.number} is done.", f"Next: {following.title}"]
    else:
        said = ["You have done the whole course."]
    return Exercise(last.title, last.game, [said], closing="What comes next")
