"""The runs of exercises: a chapter, one lesson, drills without end, and practice of what is due."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain, cycle, islice
from random import Random

from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import Deal, Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Action, Game, Move, WinRule
from minesweeper_tui.engine.grid import find_all, grid_of, selector
from minesweeper_tui.engine.layout import Layout
from minesweeper_tui.engine.position import COVERED, FLAGGED, Position
from minesweeper_tui.learn import guessing
from minesweeper_tui.learn.course import CHAPTERS, LESSONS, Chapter, Lesson, Scene
from minesweeper_tui.learn.drills import BARE_DRILLS, Drill, drill, drill_where
from minesweeper_tui.learn.exercise import Exercise, Run, game_at
from minesweeper_tui.learn.findings import Moment
from minesweeper_tui.learn.kinds import (
    ClearBoard,
    Closing,
    FindGuess,
    FindMove,
    Guided,
    GuidedGuess,
    OwnPosition,
)
from minesweeper_tui.learn.offers import along_wall, cells_of, offers
from minesweeper_tui.learn.puzzles import puzzle
from minesweeper_tui.learn.schedule import RUN, Learning
from minesweeper_tui.learn.series import PuzzleBoard, new_seed
from minesweeper_tui.learn.symmetry import WAYS, turned
from minesweeper_tui.play.replay import Replay
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.pages import Paragraph

_WITH_FLAGS = Scene(
    intro=[["In a real game, flags often hide the shape."]],
    outro=[["Subtract the flags first, and the shape shows."]],
)
_YOUR_TURN = ["Now find it yourself.", f"{RUN} right in a row, and you have learnt it."]
POSITIONS = 12
"""So many take about five minutes."""

OwnGames = list[tuple[Moment, Session]]


def named(name: str, learning: Learning, today: int, rng: Random, *, resume: bool = False) -> Run:
    """Yield the chapter of this name, or else the lesson. `resume` goes on with begun drills."""
    if chapter := CHAPTERS.get(name):
        title = f"Chapter {chapter.number}: {chapter.title}"
        return titled(title, _chapter(chapter, learning, today, rng, resume))
    return titled(f"Lesson: {LESSONS[name].phrase}", _lesson(LESSONS[name], learning, today, rng))


def training(name: str, learning: Learning, rng: Random) -> Run:
    """Yield drills of one chapter or lesson, for as long as the player likes."""
    chapter = CHAPTERS.get(name)
    lessons = cycle(chapter.lessons if chapter else [LESSONS[name]])
    title = f"Drills: {chapter.title if chapter else LESSONS[name].phrase}"
    return titled(title, (drill_of(lesson, name, learning, rng) for lesson in lessons))


def titled(title: str, run: Run) -> Run:
    for exercise in run:
        exercise.title = title
        yield exercise


def _chapter(chapter: Chapter, learning: Learning, today: int, rng: Random, resume: bool) -> Run:
    """Yield each shape of the idea, a round of drills, and the way on."""
    card = learning.of(chapter.name)
    if not (resume and (card.right or card.missed)):
        guides = _guides(chapter.lessons, rng)
        if chapter.name not in ("basics", "guess"):  # their own first words say it
            guides[0].intro.insert(0, [chapter.idea])
        yield from guides
    for last in _round(chapter.name, chapter.lessons, learning, today, rng):
        yield last
    if chapter.name == "basics":
        yield (last := _whole_board(chapter, rng))
    if chapter.puzzle_level:
        yield (last := PuzzleBoard(puzzle(chapter.puzzle_level, new_seed(rng)), learning))
    yield Closing(last.game, "What comes next", _way_on(chapter, learning))


def _lesson(lesson: Lesson, learning: Learning, today: int, rng: Random) -> Run:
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
        return FindGuess(guessing.guess_drill(rng), card, rng)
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
        if lesson.name == "guess":
            guides += [GuidedGuess(each, rng) for each in guessing.scenes()]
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


def _way_on(chapter: Chapter, learning: Learning) -> list[str]:
    if not learning.of(chapter.name).box:
        return ["The drills of this chapter are still to be passed."]
    if not learning.done(chapter):
        return [f"To finish this chapter, win {chapter.goal}.", "Hints are allowed."]
    if following := learning.next_chapter():
        return [f"Chapter {chapter.number} is done.", f"Next: {following.title}"]
    return ["You have done the whole course."]


def positions_due(learning: Learning, today: int) -> int:
    """Return how many right answers would leave nothing due."""
    drills = sum(RUN - learning.of(each.name).run for each in learning.ideas_due(today))
    return len(learning.moments_due(today)) + len(learning.puzzle_misses_due(today)) + drills


def practice(load: Callable[[int], Session], learning: Learning, today: int, rng: Random) -> Run:
    """Return the day's practice. Its games are loaded now, since a run may go on in a task."""
    found: OwnGames = []
    for moment in learning.moments_due(today):
        with suppress(InputError):  # one damaged game must not block the others
            found.append((moment, load(moment.game)))
        if len(found) == POSITIONS:
            break
    return _practice(found, learning, today, rng)


def _practice(games: OwnGames, learning: Learning, today: int, rng: Random) -> Run:
    """Yield losses, needless guesses, missed puzzles, due ideas and pauses, and then a summary."""
    mistakes = [(moment, game) for moment, game in games if not moment.pause_ms]
    pauses = [(moment, game) for moment, game in games if moment.pause_ms]
    waiting = chain(
        _own(mistakes, learning, rng),
        _puzzle_misses(learning, today, rng),
        _ideas(learning, today, rng),
        _own(pauses, learning, rng),
    )
    ideas, posed, right = learning.ideas_due(today), list[Exercise](), 0
    for exercise in islice(waiting, POSITIONS):
        posed.append(exercise)
        before = learning.of(str(exercise.subject)).right
        exercise.title = f"Practice {len(posed)}"
        yield exercise
        right += learning.of(str(exercise.subject)).right - before
    if posed:
        kept = [f'"{each.title}"' for each in ideas if not learning.of(each.name).due(today)]
        went_well = [f"You solved {right} of {count(len(posed), 'position')}."]
        went_well += [f"You still know {listed(kept)}."] if kept else []
        comes_back = _what_comes_back(learning, today)
        closing = Closing(posed[-1].game, "That is today's practice", went_well, comes_back)
        closing.title = "Practice"
        yield closing


def _what_comes_back(learning: Learning, today: int) -> Paragraph:
    if left := positions_due(learning, today):
        return [f"Still due: {count(left, 'position')}, for your next practice."]
    for days in range(1, 62):
        if due := positions_due(learning, today + days):
            when = "Tomorrow" if days == 1 else f"In {days} days"
            return [f"{when}, {count(due, 'position')} will come back."]
    return ["Nothing needs to come back."]


def _ideas(learning: Learning, today: int, rng: Random) -> Run:
    """Yield drills of the ideas that are due, mixed and unnamed, until none is."""
    while due := learning.ideas_due(today):
        chapter = due[int(rng.random() * len(due))]
        lesson = chapter.lessons[int(rng.random() * len(chapter.lessons))]
        yield drill_of(lesson, None, learning, rng)


def _puzzle_misses(learning: Learning, today: int, rng: Random) -> Run:
    for subject, position in learning.puzzle_misses_due(today):
        way = int(rng.random() * len(WAYS)) if learning.of(subject).right else 0
        position, _ = turned(position, position.grid.centre, way)
        yield from _posed(position, None, "In a puzzle, you guessed here.", subject, rng)


def _own(games: OwnGames, learning: Learning, rng: Random) -> Run:
    """Yield moments of the player's games: as they were, and once answered rightly, turned."""
    for moment, session in games:
        replay = Replay(session)
        replay.seek(moment.move)
        if replay.coming is None:
            continue
        position, cell = replay.game.position, replay.coming.cell
        if learning.of(moment.subject).right:
            position, cell = turned(position, cell, 1 + int(rng.random() * (len(WAYS) - 1)))
        said = f"In game {moment.game}, {_what_happened(moment)}."
        yield from _posed(position, cell, said, moment.subject, rng)


def _what_happened(moment: Moment) -> str:
    if moment.pause_ms:
        return f"you needed {count(round(moment.pause_ms / 1000), 'second')} here"
    return f"you {'lost' if moment.fatal else 'guessed'} here, though there was a safe cell"


def again(position: Position, cell: int, rng: Random) -> Run:
    """Yield a lost position as an exercise that is not scored."""
    said = "This is the board before your last move."
    return titled("Try again", _posed(position, cell, said, None, rng))


def _posed(
    position: Position, cell: int | None, said: str, subject: str | None, rng: Random
) -> Run:
    """Yield a position of the player's own without its unproved flags, unless it is too large."""
    analysis, glyphs = analyze(position), bytearray(position.glyphs)
    for each in find_all(position.glyphs, FLAGGED):
        if analysis.risk(each) != 1:
            glyphs[each] = COVERED
    if analysis.exact:
        game = game_at(Position(position.grid, position.mines, bytes(glyphs)), rng)
        yield OwnPosition(game, said, subject, cell)
