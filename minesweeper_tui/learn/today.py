"""Today: the player's own mistakes and the ideas that are due."""

from collections.abc import Callable
from contextlib import suppress
from itertools import chain, islice
from random import Random

from minesweeper_tui.coach.cells import nearest_safe, why
from minesweeper_tui.coach.hints import hint
from minesweeper_tui.coach.review import judge_guess
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Game, Move
from minesweeper_tui.engine.grid import find_all
from minesweeper_tui.engine.position import COVERED, FLAGGED, Position
from minesweeper_tui.learn import feedback
from minesweeper_tui.learn.exercise import Exercise, Reply, Run, game_at, titled
from minesweeper_tui.learn.findings import Moment
from minesweeper_tui.learn.kinds import (
    FIND_A_GUESS,
    Closing,
    Find,
    found_it,
    missed,
)
from minesweeper_tui.learn.lessons import drill_of
from minesweeper_tui.learn.schedule import RUN, Learning
from minesweeper_tui.learn.symmetry import WAYS, turned
from minesweeper_tui.play.replay import Replay
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.wording.arguments import proof_pages
from minesweeper_tui.wording.game import count, listed
from minesweeper_tui.wording.hints import cell_pages, hint_pages
from minesweeper_tui.wording.pages import Page, Paragraph

POSITIONS = 12
"""So many take about five minutes."""

OwnGames = list[tuple[Moment, Session]]


class OwnPosition(Find):
    """A position from the player's own play. Any safe cell will do, or with none a good guess."""

    def __init__(self, game: Game, intro: str, subject: str | None, cursor: int | None) -> None:
        super().__init__(game)
        self._intro, self.subject, self._cursor = intro, subject, cursor

    def task(self) -> list[Page]:
        said = ["Reveal a cell that is sure to be safe."] if self._analysis.safe else FIND_A_GUESS
        return [Page("Your move", [[self._intro], said], {})]

    def start(self) -> int:
        return self._cursor or super().start()

    def _hint(self, cursor: int) -> list[Page]:
        return hint_pages(self.voice(), hint(self.posed, cursor))[1:]

    def _answer(self, move: Move, cells: list[int], *, flagged: bool) -> Reply:
        if not (self._analysis.safe or flagged):
            right = judge_guess(self.posed, self._analysis, cells[0]).better is None
            said = "No other guess was clearly better." if right else "There was a better guess."
            first = Page("Right" if right else "Not quite", [[said]], {})
            return Reply([first, *self._reason(move.cell)], right=right)
        if cell := self._unproved(cells, flagged=flagged):
            if self._analysis.risk(cell) not in (0, 1):
                return self._miss(cell, self._reason(move.cell), flagged=flagged)
            first = feedback.blunder(voice := self.voice(), cell, flagged=flagged)
            return missed(first, *cell_pages(voice, why(self.posed, cell)))
        self.game.apply(move)
        if flagged:
            return Reply(remark="Yes, that is a mine. Now find a safe cell.")
        return found_it(self._reason(move.cell))

    def _reason(self, cursor: int) -> list[Page]:
        sure = nearest_safe(self.posed, self._analysis, cursor)
        return proof_pages(self.voice(), sure.steps, "Why") if sure else self._hint(cursor)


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
