"""The runs of exercises: a chapter's pages, one lesson, practice, and Today, which mixes them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, cycle, islice
from random import Random
from typing import NamedTuple

from minesweeper_tui.deal.deals import first_deal
from minesweeper_tui.deal.options import Deal, Level, Options
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Game, WinRule
from minesweeper_tui.engine.grid import Grid, find_all
from minesweeper_tui.engine.position import COVERED, FLAGGED, Position
from minesweeper_tui.learn import guessing, kinds
from minesweeper_tui.learn.course import CHAPTER_OF, CHAPTERS, LESSONS, Chapter, Lesson
from minesweeper_tui.learn.drills import BARE_DRILLS, Drill, drill, drill_where, pick
from minesweeper_tui.learn.findings import Moment
from minesweeper_tui.learn.offers import along_wall
from minesweeper_tui.learn.puzzles import puzzle
from minesweeper_tui.learn.schedule import RUN, SOLVES, Answer, Learning, Mark, missed_position
from minesweeper_tui.learn.series import PuzzleBoard, new_seed
from minesweeper_tui.learn.symmetry import WAYS, turned
from minesweeper_tui.learn.tutor import Exercise, Run, game_at, in_days, titled
from minesweeper_tui.play.replay import Replay
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.wording.game import count
from minesweeper_tui.wording.pages import Paragraph, capital

_WITH_FLAGS = ["Flags can hide a pattern.", "A 2 with one flag needs 1 mine, so it acts as a 1."]
_LARGE = Level(Grid(22, 12), 54)
"""As dense as Expert, and small enough for one sitting."""

Stage = Callable[[Learning, int, Random], Run]
"""One page of a chapter: its exercises, given the learner's progress, the day and some chance."""
POSITIONS = 12
"""The most that one sitting practises."""
_MINUTES, _LEEWAY = 10, 2
"""A sitting runs over by so much, if that brings a chapter to its end."""
_POSITION_MINUTES, _PAGE_MINUTES = 0.5, 1
_GAME_MINUTES = {"beginner": 3, "intermediate": 8, "expert": 20}
"""A learner's pace. Like the rest, it is an estimate."""


def named(name: str, learning: Learning, today: int, rng: Random) -> Run:
    """Yield the rest of the chapter of this name, or else the lesson."""
    if chapter := CHAPTERS.get(name):
        return read(chapter, pages_left(chapter, learning), learning, today, rng)
    lesson = LESSONS[name]
    pages: list[Stage] = [*_lesson_pages(lesson), partial(_round, name, [lesson])]
    run = (exercise for page in pages for exercise in page(learning, today, rng))
    return titled(capital(lesson.phrase), run)


def training(name: str, learning: Learning, rng: Random) -> Run:
    """Yield practice of one chapter or lesson, for as long as the player likes."""
    chapter = CHAPTERS.get(name)
    lessons = cycle(chapter.lessons if chapter else [LESSONS[name]])
    title = f"Practice: {chapter.title if chapter else LESSONS[name].phrase}"
    return titled(title, (drill_of(lesson, name, learning, rng) for lesson in lessons))


def pages_left(chapter: Chapter, learning: Learning) -> range:
    pages = len(pages_of(chapter))
    return range(min(learning.page(chapter), pages - 1), pages)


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
    pages = [_page(kinds.Guided, lesson, scene) for scene in lesson.scenes]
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
    return kinds.FindMove(drill(lesson, rng, bare=bare), lesson.name, card, rng)


def _find(lesson: Lesson, advice: Sequence[Paragraph], bare: bool, rng: Random) -> kinds.FindMove:
    """Return a first try at a lesson. It is not scored: only practice moves a chapter on."""
    found = drill(lesson, rng, bare=bare)
    if row := along_wall(found.step):
        found = drill_where(_has_one_row, lesson, rng, bare=bare)
    exercise = (kinds.FindRow if row else kinds.FindMove)(found, lesson.name, lesson.name, rng)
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
    board = kinds.LargeBoard(game) if large else kinds.ClearBoard(game)
    board.subject = None if large else chapter.tick
    return board


def _puzzle(chapter: Chapter, learning: Learning, _today: int, rng: Random) -> Run:
    yield PuzzleBoard(puzzle(chapter.puzzle_level, rng.choice(chapter.puzzle_seeds)), learning)


def _guesses(idea: guessing.Idea, learning: Learning, today: int, rng: Random) -> Run:
    """Yield an idea's exercise, and another after each miss."""
    yield (exercise := guessing.FindGuess(guessing.endgame_for(idea, rng), [idea.task], rng))
    if exercise.was_missed:
        yield from _guesses(idea, learning, today, rng)


def positions_due(learning: Learning, today: int) -> int:
    """Return how many right answers would leave nothing due."""
    drills = sum(RUN - learning.of(each.name).run for each in learning.ideas_due(today))
    return len(learning.moments_due(today)) + len(learning.puzzle_misses_due(today)) + drills


class Plan(NamedTuple):
    """One sitting: positions to practise, then a chapter's pages and game, or else puzzles."""

    positions: int
    chapter: Chapter | None
    pages: range
    game: bool
    puzzles: int
    minutes: float

    @property
    def length(self) -> str:
        return f"about {count(max(1, round(self.minutes)), 'minute')}"

    def __str__(self) -> str:
        parts = [f"{count(self.positions, 'position')} to practise"] if self.positions else []
        if chapter := self.chapter:
            pages = f"{count(len(self.pages), 'page')} of chapter {chapter.number}"
            parts += [pages] if self.pages else []
            parts += [f"{chapter.goal} to finish chapter {chapter.number}"] if self.game else []
        parts += [f"{count(self.puzzles, 'puzzle')}"] if self.puzzles else []
        return f"{capital(', then '.join(parts))}."


def plan(learning: Learning, today: int) -> Plan:
    """Return what is due, and as much of the next step as ten minutes hold. A game goes whole."""
    positions = min(positions_due(learning, today), POSITIONS)
    minutes, chapter = positions * _POSITION_MINUTES, learning.next_chapter()
    if chapter is None:
        each = _puzzle_minutes(learning.rung.level)
        puzzles = max(1, round((_MINUTES - minutes) / each))
        return Plan(positions, None, range(0), False, puzzles, minutes + puzzles * each)
    left = range(0) if learning.only_game_left(chapter) else pages_left(chapter, learning)
    # A chapter ends on a whole board: a puzzle, or in `count` a large one with a coach.
    last_page = 10 if chapter.name == "count" else _puzzle_minutes(chapter.puzzle_level or 3)
    pages = left[:0]
    for page in left:
        takes = last_page if page == left[-1] else _PAGE_MINUTES
        if pages and minutes + takes > _MINUTES + _LEEWAY * (page == left[-1]):
            break
        pages, minutes = range(left.start, page + 1), minutes + takes
    # The first chapter's game is its last page.
    game_minutes = _GAME_MINUTES[chapter.goal.level.name]
    fits = pages == left and chapter.number > 1 and minutes + game_minutes <= _MINUTES + _LEEWAY
    game = fits or not left
    return Plan(positions, chapter, pages, game, 0, minutes + game * game_minutes)


def _puzzle_minutes(level: int) -> float:
    return 1 + level / 2


def sitting(
    planned: Plan, load: Callable[[int], Session], learning: Learning, today: int, rng: Random
) -> Run:
    """Return a plan's exercises. Its games are loaded now, since a run may go on in a task."""
    games: list[tuple[Moment, Session]] = []
    for moment in learning.moments_due(today):
        with suppress(InputError):  # one damaged game must not block the others
            games.append((moment, load(moment.game)))
        if len(games) == POSITIONS:
            break
    due = chain(
        _own([(moment, game) for moment, game in games if not moment.pause_ms], learning, rng),
        _puzzle_misses(learning, today, rng),
        _ideas(learning, today, rng),
        _own([(moment, game) for moment, game in games if moment.pause_ms], learning, rng),
    )
    practice = titled("Today: practice", islice(due, POSITIONS))
    if planned.chapter:
        return chain(practice, read(planned.chapter, planned.pages, learning, today, rng))
    return chain(practice, _puzzles(planned.puzzles, learning, rng))


def _puzzles(many: int, learning: Learning, rng: Random) -> Run:
    for number in range(1, many + 1):
        board = PuzzleBoard(puzzle(learning.rung.level, new_seed(rng)), learning)
        board.title = f"Today: puzzle {number} of {many}, level {board.puzzle.level}"
        yield board


def game_begun(chapter: Chapter, today: int) -> Answer:
    """Return the answer by which a day that was spent on a chapter's game counts in the streak."""
    return Answer(f"{chapter.name} game", today, Mark.RIGHT)


def summary(learning: Learning, today: int) -> list[str]:
    """Say what was done today, the streak of days, and what comes back."""
    answers = learning.answers_on(today)
    marks = [a.mark for a in answers if a.subject in CHAPTER_OF or _was_own(a)]
    right, said = marks.count(Mark.RIGHT), []
    if marks:
        said.append(f"Without a hint, you solved {count(right, 'position')}.")
    if pages := learning.pages_on(today):
        said.append(f"You went through {count(pages, 'page')} of the course.")
    if solved := sum(a.subject in SOLVES and a.mark is Mark.RIGHT for a in answers):
        said.append(f"You solved {count(solved, 'puzzle')} with no hint or guess.")
    for chapter in CHAPTERS.values():
        if game_begun(chapter, today) in answers:
            did = "finished" if learning.done(chapter) else "played the game of"
            said.append(f"You {did} chapter {chapter.number}.")
    streak = f"Your streak: {count(learning.day_streak(today), 'day')}."
    return [*said, streak, _what_comes_back(learning, today)]


def _was_own(answer: Answer) -> bool:
    """Tell whether it answers a position of the player's own. A puzzle's miss is no such answer."""
    from_puzzle = answer.mark is Mark.RIGHT and missed_position(answer.subject) is not None
    return from_puzzle or "/" in answer.subject


def _what_comes_back(learning: Learning, today: int) -> str:
    if left := positions_due(learning, today):
        return f"Still to practise: {count(left, 'position')}."
    for days in range(1, 62):
        if due := positions_due(learning, today + days):
            return f"{capital(in_days(days))}, {count(due, 'position')} will come back."
    return "Nothing needs more practice."


def _ideas(learning: Learning, today: int, rng: Random) -> Run:
    """Yield drills of the ideas that are due, mixed and unnamed, until none is."""
    while due := learning.ideas_due(today):
        yield drill_of(pick(rng, pick(rng, due).lessons), None, learning, rng)


def _puzzle_misses(learning: Learning, today: int, rng: Random) -> Run:
    for subject, position, cell in learning.puzzle_misses_due(today):
        way = pick(rng, WAYS) if learning.of(subject).right else 0
        position, at = turned(position, cell or position.grid.centre, way)
        yield from _posed(position, cell and at, "In a puzzle, you guessed here.", subject, rng)


def _own(games: list[tuple[Moment, Session]], learning: Learning, rng: Random) -> Run:
    """Yield moments of the player's games: as they were, and once answered rightly, turned."""
    for moment, session in games:
        replay = Replay(session)
        replay.seek(moment.move)
        if replay.coming is None:
            continue
        position, cell = replay.game.position, replay.coming.cell
        if learning.of(moment.subject).right:
            position, cell = turned(position, cell, pick(rng, WAYS[1:]))
        slip = f"{'lost' if moment.fatal else 'guessed'} here, though there was a sure move"
        pause = f"needed {count(round(moment.pause_ms / 1000), 'second')} here"
        said = f"In game {moment.game}, you {pause if moment.pause_ms else slip}."
        yield from _posed(position, cell, said, moment.subject, rng)


def again(position: Position, cell: int, rng: Random) -> Run:
    """Yield a lost position as an exercise that is not scored."""
    said = "This is the board before your last move."
    return titled("Try again", _posed(position, cell, said, None, rng))


def _posed(
    position: Position, cell: int | None, said: str, subject: str | None, rng: Random
) -> Run:
    """Yield a position of the player's own without its unproved flags, unless it is too large."""
    if (analysis := analyze(position)).exact:
        unproved = (at for at in find_all(position.glyphs, FLAGGED) if analysis.risk(at) != 1)
        game = game_at(position.with_glyph(COVERED, unproved), rng)
        yield kinds.OwnPosition(game, said, subject, cell)
