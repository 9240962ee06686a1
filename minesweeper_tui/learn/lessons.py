"""The pages of each chapter: what it shows, and what it asks the learner to find."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from random import Random

from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import Deal, Options
from minesweeper_tui.engine.game import Action, Game, Move, WinRule
from minesweeper_tui.engine.grid import find_all, grid_of, selector
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.learn import guessing
from minesweeper_tui.learn.course import Chapter, Lesson, Scene
from minesweeper_tui.learn.drills import BARE_DRILLS, Drill, drill, drill_where
from minesweeper_tui.learn.exercise import Exercise, Run, game_at
from minesweeper_tui.learn.kinds import (
    ClearBoard,
    FindMove,
    Guided,
)
from minesweeper_tui.learn.offers import along_wall, cells_of, offers
from minesweeper_tui.learn.puzzles import puzzle
from minesweeper_tui.learn.schedule import RUN, Learning
from minesweeper_tui.learn.series import PuzzleBoard, new_seed
from minesweeper_tui.solver.analysis import analyze

_WITH_FLAGS = Scene(
    intro=[["In a real game, flags often hide the shape."]],
    outro=[["Subtract the flags first, and the shape shows."]],
)
_YOUR_TURN = ["Now find it yourself.", f"{RUN} right in a row, and you have learnt it."]

Stage = Callable[[Learning, int, Random], Run]
"""One page of a chapter: its exercises, given the learner's progress, the day and some chance."""


def pages_of(chapter: Chapter) -> list[Stage]:
    """Return a chapter's pages in order, up to its game. Each is made when it is run."""
    if chapter.name == "guess":
        return [*guessing.pages(), partial(_round, chapter.name, chapter.lessons)]
    pages: list[Stage] = [
        lambda _learning, _today, rng: iter(_opening(chapter, rng)),
        partial(_round, chapter.name, chapter.lessons),
    ]
    if chapter.name == "basics":
        pages.append(lambda _learning, _today, rng: iter([_whole_board(chapter, rng)]))
    if level := chapter.puzzle_level:
        pages.append(lambda known, _, rng: iter([PuzzleBoard(puzzle(level, new_seed(rng)), known)]))
    return pages


def _opening(chapter: Chapter, rng: Random) -> list[Guided]:
    guides = _guides(chapter.lessons, rng)
    if chapter.name != "basics":  # its own first words say it
        guides[0].intro.insert(0, [chapter.idea])
    return guides


def lesson_run(lesson: Lesson, learning: Learning, today: int, rng: Random) -> Run:
    yield from _guides([lesson], rng)
    yield from _round(lesson.name, [lesson], learning, today, rng)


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


def _guides(lessons: Sequence[Lesson], rng: Random) -> list[Guided]:
    """Return the scenes of lessons. One that has none gets two drills, told."""
    guides = []
    for lesson in lessons:
        guides += [_staged(scene, lesson.pattern) for scene in lesson.scenes]
        if lesson.shape and lesson is lessons[0]:
            found = drill_where(lambda each: each.step.known_mines, lesson, rng, bare=False)
            guides.append(_told(found, _WITH_FLAGS, rng))
        if lesson.find:
            words = Scene(outro=[[lesson.gist]])
            guides += [_told(drill(lesson, rng, bare=False), words, rng) for _ in range(2)]
    guides[-1].outro.append(_YOUR_TURN)
    return guides


def _staged(scene: Scene, pattern: str | None) -> Guided:
    """Set up the board that a scene draws, with the pattern's step at its number A."""
    rows = scene.board.split()
    grid = grid_of(rows, "*F#.A?")
    letters = grid.bordered("".join(rows).encode())
    game = Game.on(Layout(grid, letters.translate(selector(b"*F"))), WinRule.CLEAR)
    for letter, action in ((b"F", Action.FLAG), (b".", Action.REVEAL), (b"A", Action.REVEAL)):
        for cell in find_all(letters, letter[0]):
            game.apply(Move(action, cell))
    if b"?" in letters:
        return Guided(game, frozenset([letters.index(b"?")]), None, scene)
    analysis = analyze(game.position)
    steps = [step for step in offers(game.position, analysis) if step.pattern == pattern]
    step = next(each for each in steps if letters.index(b"A") in each.places)
    # Along a wall, the shape is what the pattern settles from both ends.
    whole = steps if along_wall(step) else [step]
    cells = {cell for each in whole for cell in (*each.places, *cells_of(each, analysis))}
    shape = (*step.places, *sorted(cells.difference(step.places))) if scene.shows_shape else ()
    return Guided(game, frozenset(step.safe + step.mines), step, scene, shape)


def _told(found: Drill, words: Scene, rng: Random) -> Guided:
    cells = frozenset(found.step.safe + found.step.mines)
    return Guided(game_at(found.position, rng), cells, found.step, words)


def _whole_board(chapter: Chapter, rng: Random) -> Exercise:
    """Return the chapter's game as an exercise, which ticks it."""
    level, seed = chapter.goal.level, int(rng.random() * 2**48)
    first = level.grid.centre
    options = Options(level, Deal.NO_GUESS, seed=seed, difficulty=chapter.goal.difficulty)
    dealt = first_deal(options, first)
    board = ClearBoard(Game.on(dealt.layout.starting_at(first), WinRule.CLEAR))
    board.subject = chapter.tick
    return board
