"""Exercises, and the runs of them that make a lesson, a training or a day's practice.

A run is a generator. It is asked for the next exercise only once the last is answered.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from minesweeper_tui.engine.game import Game
from minesweeper_tui.engine.grid import find_all
from minesweeper_tui.engine.moves import Action
from minesweeper_tui.engine.position import COVERED, FLAGGED, Position
from minesweeper_tui.learn import texts as words
from minesweeper_tui.learn.drills import BARE_DRILLS, drill
from minesweeper_tui.learn.lessons import (
    BASICS_BOARDS,
    OPENING,
    PATTERN_BOARDS,
    game_of,
    scene,
)
from minesweeper_tui.learn.moments import Moment
from minesweeper_tui.learn.patterns import BASICS, SHAPES, WALLS
from minesweeper_tui.learn.schedule import RUN, Learning
from minesweeper_tui.learn.symmetry import WAYS, turned
from minesweeper_tui.play.positions import session_at
from minesweeper_tui.play.replay import Replay
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.solver.sampling import layout_given
from minesweeper_tui.wording.game import count as counted
from minesweeper_tui.wording.pages import Paragraph


class Exercise(NamedTuple):
    """One board and one task. In a `guided` one the argument comes first, and nothing is marked."""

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


def lessons(pattern: str | None, learning: Learning, today: int, rng: Random) -> Run:
    """One lesson, and after it those that are still to be learnt."""
    while pattern:
        title = f"Lesson: {words.name_of(pattern)}"
        yield from _basics(title) if pattern == BASICS else _drawn_out(pattern, title, rng)
        yield from _until_learnt(pattern, learning, today, rng, title)
        pattern = learning.next_lesson(after=pattern)


def _basics(title: str) -> Run:
    game = game_of(OPENING)
    first = frozenset([game.grid.cell(2, 2)])
    yield Exercise(title, game, [words.RULES], None, first, Action.REVEAL, outro=words.NUMBERS)
    for name, board in BASICS_BOARDS.items():
        game, step, _ = scene(board, BASICS)
        intro, outro = words.BASICS_SCENES[name]
        kind = Action.CHORD if name == "chord" else Action.REVEAL
        yield _guided(title, game, step, [intro], [outro])._replace(guided=kind)


def _drawn_out(pattern: str, title: str, rng: Random) -> Run:
    """The pattern bare, and then with flags to subtract."""
    game, step, shape = scene(PATTERN_BOARDS[pattern], pattern)
    outro = [words.OTHER_END] if pattern in WALLS else []
    yield _guided(title, game, step, [], [*outro, [words.GISTS[pattern]]])._replace(shape=shape)
    if pattern in SHAPES:
        drills = (drill(pattern, rng, bare=False) for _ in count())
        found = next(each for each in drills if each.step.known_mines)
        game = _game(found.position, rng)
        yield _guided(title, game, found.step, [words.WITH_FLAGS], words.AFTER_FLAGS)


def training(pattern: str, learning: Learning, rng: Random) -> Run:
    while True:
        yield _drill(pattern, learning, rng, f"Drill: {words.name_of(pattern)}")


def practice(learning: Learning, today: int, rng: Random) -> Run:
    """The patterns that are due, in turns, until each has moved on."""
    while due := learning.patterns_due(today):
        for pattern in due:
            yield _drill(pattern, learning, rng, "Today's practice")


def own_moments(games: Sequence[tuple[Moment, Session]], learning: Learning, rng: Random) -> Run:
    """First as it was, and on later days turned."""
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
            what = f"you needed {counted(round(moment.pause_ms / 1000), 'second')} here"
        said = [f"In game {moment.game}, {what}."]
        for exercise in again(position, cell, rng):
            yield exercise._replace(title="From your games", intro=[said], subject=moment.subject)


def again(position: Position, cell: int, rng: Random) -> Run:
    """A position of the player's own, without the flags that nothing proves."""
    analysis, glyphs = analyze(position), bytearray(position.glyphs)
    for each in find_all(position.glyphs, FLAGGED):
        if analysis.risk(each) != 1:
            glyphs[each] = COVERED
    if analysis.exact:
        game = _game(Position(position.grid, position.mines, bytes(glyphs)), rng)
        yield Exercise(
            "Try again", game, [["This is the board before your last move."]], cursor=cell
        )


def _until_learnt(pattern: str, learning: Learning, today: int, rng: Random, title: str) -> Run:
    """A pattern that is learnt already, and not due, still gets a few drills."""
    if not learning.of(pattern).open(today):
        for _ in range(RUN):
            yield _drill(pattern, learning, rng, title)
    while learning.of(pattern).open(today):
        yield _drill(pattern, learning, rng, title)


def _guided(
    title: str, game: Game, step: Step, intro: list[Paragraph], outro: list[Paragraph]
) -> Exercise:
    cells = frozenset(step.safe + step.mines)
    return Exercise(title, game, intro, step, cells, Action.REVEAL, outro=outro)


def _drill(pattern: str, learning: Learning, rng: Random, title: str) -> Exercise:
    right = learning.of(pattern).right
    found = drill(pattern, rng, bare=right < BARE_DRILLS or rng.random() < 0.25)
    return Exercise(title, _game(found.position, rng), [], found.step, found.cells, subject=pattern)


def _game(position: Position, rng: Random) -> Game:
    """The mines are drawn afresh, so that no answer can be remembered or got by luck."""
    layout = layout_given(position, {}, rng)
    assert layout is not None
    return session_at(position, layout).game
