"""Exercises, and the runs of them that make a lesson, a training or a day's practice.

A run is a generator. It is asked for the next exercise only once the last is answered.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.grid import find_all
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import COVERED, FLAGGED, Position
from minesweeper_tui.learn.drills import BARE_DRILLS, drill, drill_where
from minesweeper_tui.learn.lessons import LESSONS, Lesson
from minesweeper_tui.learn.moments import Moment
from minesweeper_tui.learn.scenes import stage
from minesweeper_tui.learn.schedule import RUN, Learning
from minesweeper_tui.learn.symmetry import WAYS, turned
from minesweeper_tui.play.positions import session_at
from minesweeper_tui.play.replay import Replay
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.solver.sampling import layout_given
from minesweeper_tui.wording.game import count
from minesweeper_tui.wording.pages import Paragraph

_WITH_FLAGS = [["In a real game, flags often hide the pattern."]]
_AFTER_FLAGS = [
    ["Subtract the flags first, and the pattern shows."],
    ["Now find it yourself.", f"{RUN} right in a row finish the lesson."],
]


class Exercise(NamedTuple):
    """One board and one task. In a `guided` one the argument comes first, and nothing is scored."""

    title: str
    game: Game
    intro: Sequence[Paragraph]
    step: Step | None = None
    """What there is to find. With none, the task is to reveal any sure cell."""
    cells: frozenset[int] = frozenset()
    """The moves that use the pattern."""
    guided: Action | None = None
    """The kind of move that a guided exercise asks for."""
    subject: str | None = None
    """What the answer is stored under."""
    cursor: int | None = None
    outro: Sequence[Paragraph] = ()
    shape: Sequence[int] = ()
    """The cells to mark beside the outro."""


Run = Iterator[Exercise]


def lessons(name: str | None, learning: Learning, today: int, rng: Random) -> Run:
    """Yield one lesson, and after it those that are still to be learnt."""
    while name:
        lesson = LESSONS[name]
        title = f"Lesson: {lesson.phrase}"
        yield from _scenes(lesson, title, rng)
        # A lesson that is learnt already, and not due, still gets a few drills.
        if not learning.of(name).can_advance(today):
            for _ in range(RUN):
                yield _drill(lesson, title, learning, rng)
        while learning.of(name).can_advance(today):
            yield _drill(lesson, title, learning, rng)
        name = learning.next_lesson(after=name)


def _scenes(lesson: Lesson, title: str, rng: Random) -> Run:
    """Yield a lesson's guided exercises. A shape is shown once more, with flags to subtract."""
    for scene in lesson.scenes:
        game, cells, step, shape = stage(scene.board, lesson.pattern)
        marked = shape if scene.shows_shape else ()
        yield Exercise(
            title, game, scene.intro, step, cells, scene.action, outro=scene.outro, shape=marked
        )
    if lesson.shape:
        position, step, _ = drill_where(lambda each: each.step.known_mines, lesson, rng, bare=False)
        game, cells = _game(position, rng), frozenset(step.safe + step.mines)
        yield Exercise(title, game, _WITH_FLAGS, step, cells, Action.REVEAL, outro=_AFTER_FLAGS)


def training(name: str, learning: Learning, rng: Random) -> Run:
    """Yield drills of one lesson, for as long as the player likes."""
    lesson = LESSONS[name]
    while True:
        yield _drill(lesson, f"Drill: {lesson.phrase}", learning, rng)


def practice(learning: Learning, today: int, rng: Random) -> Run:
    """Yield drills of the lessons that are due, in turns, until none is."""
    while due := learning.patterns_due(today):
        for name in due:
            yield _drill(LESSONS[name], "Today's practice", learning, rng)


def own_moments(games: Sequence[tuple[Moment, Session]], learning: Learning, rng: Random) -> Run:
    """Yield moments of the player's games: as they were, and once answered rightly, turned."""
    for moment, session in games:
        replay = Replay(session)
        replay.seek(moment.move)
        if replay.coming is None:
            continue
        position, cell = replay.game.position, replay.coming.cell
        if learning.of(moment.subject).right:
            position, cell = turned(position, cell, 1 + int(rng.random() * (len(WAYS) - 1)))
        what = "you guessed here, though there was a safe cell"
        if moment.pause_ms:
            what = f"you needed {count(round(moment.pause_ms / 1000), 'second')} here"
        said = [f"In game {moment.game}, {what}."]
        for exercise in again(position, cell, rng):
            yield exercise._replace(title="From your games", intro=[said], subject=moment.subject)


def again(position: Position, cell: int, rng: Random) -> Run:
    """Yield a position of the player's own without its unproved flags, unless it is too large."""
    analysis, glyphs = analyze(position), bytearray(position.glyphs)
    for each in find_all(position.glyphs, FLAGGED):
        if analysis.risk(each) != 1:
            glyphs[each] = COVERED
    if analysis.exact:
        game = _game(Position(position.grid, position.mines, bytes(glyphs)), rng)
        yield Exercise(
            "Try again", game, [["This is the board before your last move."]], cursor=cell
        )


def _drill(lesson: Lesson, title: str, learning: Learning, rng: Random) -> Exercise:
    """Return a drill. The first few are bare, and after that one in four."""
    bare = learning.of(lesson.name).right < BARE_DRILLS or rng.random() < 0.25
    position, step, cells = drill(lesson, rng, bare=bare)
    return Exercise(title, _game(position, rng), [], step, cells, subject=lesson.name)


def _game(position: Position, rng: Random) -> Game:
    """Return a game at this position. Its mines are drawn afresh, so none can be remembered."""
    layout = layout_given(position, {}, rng)
    assert layout is not None
    return session_at(position, layout).game
