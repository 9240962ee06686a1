"""What finished games have to teach: why one was lost, moments to practise, and where time goes."""

from collections.abc import Sequence
from functools import partial
from statistics import StatisticsError, linear_regression, median
from typing import NamedTuple

from minesweeper_tui.coach.cells import proof
from minesweeper_tui.coach.review import Cause, Kind, Reveal, review
from minesweeper_tui.deal.options import Report
from minesweeper_tui.engine.game import OPENING_ACTIONS, Action, Game, Outcome
from minesweeper_tui.engine.position import FLAGGED, Position
from minesweeper_tui.learn.course import CHAPTERS, chapter_teaching, lesson_teaching
from minesweeper_tui.play.clicks import follow_single_numbers
from minesweeper_tui.play.session import Session
from minesweeper_tui.solver.analysis import analyze

LATEST_GAMES = 100
"""How many of the latest games are reviewed. Older ones say little about today's play."""
GAMES_AT_ONCE = 12
"""So many of the latest games are reviewed at a visit. Older ones wait for the next."""
ROUTINE = "basics"
"""The idea of the moves that single numbers give."""
_LONG_PAUSE_MS = 3000
_MOST_GUESSES = 2
_LARGEST_AREA = 2500
_BREAK = 40
"""A wait of more than so many of the player's usual moves is a break, and counts only as that."""

Times = dict[str, tuple[int, int]]
"""For each idea in a game, its moves and their milliseconds, without the cursor's travel."""
GAMES = 30
"""How many of the latest finished games count."""
NOT_ENOUGH = "After some more games that need patterns, this shows what slows you."
_FEWEST_MOVES = 8
_CHANGE = 0.2
"""A smaller change or excess than this share is none."""


class Moment(NamedTuple):
    """The position before one move of a stored game. A pause has its length, and a guess has 0."""

    game: int
    move: int
    pattern: str | None
    pause_ms: int
    fatal: bool = False
    """Whether that move lost the game."""

    @property
    def subject(self) -> str:
        """What answers to it are stored under."""
        return f"{self.game}/{self.move}"


class Findings(NamedTuple):
    """Why one game was lost, its moments that are worth practising, and where its time went."""

    game: int
    cause: Cause | None
    moments: list[Moment]
    times: Times


def read_games(games: Sequence[tuple[int, Session]], report: Report) -> list[Findings]:
    """Return the findings of some numbered games, such as those that a store has not reviewed."""

    def share(place: int, done: float) -> None:
        report((place + done) / len(games))

    return [findings_of(*game, partial(share, place)) for place, game in enumerate(games)]


def findings_of(number: int, session: Session, report: Report) -> Findings:
    """Play a game again, for its long pauses, its last few needless guesses and its times."""
    timer = _Timer(session)
    if session.grid.area > _LARGEST_AREA:
        return Findings(number, None, [], timer.times())
    found = review(session, report, timer.watch)
    guesses = [(move, each.guess.instead) for move, each in found.reveals.items() if each.guess]
    moments = {
        move: Moment(number, move, lesson_teaching(pause.proved.steps), pause.ms)
        for move, pause in found.pauses.items()
        if pause.proved and pause.ms >= _LONG_PAUSE_MS
    }
    needless = [
        Moment(number, move, lesson_teaching(sure.steps), 0) for move, sure in guesses if sure
    ]
    moments |= {moment.move: moment for moment in needless[-_MOST_GUESSES:]}
    lost = session.game.outcome is Outcome.LOST and found.reveals
    cause = _cause(found.reveals[max(found.reveals)]) if lost else None
    return Findings(number, cause, [*moments.values()], timer.times())


def _cause(fatal: Reveal) -> Cause | None:
    """Return why a game was lost, given its last reveal."""
    if fatal.chord:
        return Cause.WRONG_FLAG
    if fatal.kind is Kind.NEEDLESS and fatal.guess:
        return Cause.MINE if fatal.guess.why else Cause.NEEDLESS
    return None if fatal.kind is Kind.UNJUDGED else Cause.FORCED


class _Timed(NamedTuple):
    idea: str
    ms: int
    travel: int


class _Timer:
    """Puts the time before each move down to the easiest idea that proved the move.

    Guesses, moves made with help, and all that follows an undo are left out.
    """

    def __init__(self, session: Session) -> None:
        self._log, self._helped = session.game.log, session.helped
        undos = (index for index, move in enumerate(self._log) if move.action is Action.UNDO)
        self._end = next(undos, len(self._log))
        self._known: dict[int, bool] = {}
        self._moves: list[_Timed] = []

    def watch(self, index: int, game: Game, targets: list[int]) -> None:
        if index < self._end and game.position.glyphs[targets[0]] != FLAGGED:
            before, move = self._log[index - 1 : index + 1]
            mine = move.action not in OPENING_ACTIONS
            idea = _idea(game.position, self._known, targets, mine=mine)
            if idea and index not in self._helped:
                (x, y), (from_x, from_y) = game.grid.xy(move.cell), game.grid.xy(before.cell)
                travel = abs(x - from_x) + abs(y - from_y)
                self._moves.append(_Timed(idea, move.ms - before.ms, travel))

    def times(self) -> Times:
        times = {ROUTINE: (0, 0)}
        if routine := [move for move in self._moves if move.idea == ROUTINE]:
            step, longest = _ms_a_cell(routine), _BREAK * median(move.ms for move in routine)
            for idea, ms, travel in self._moves:
                count, total = times.get(idea, (0, 0))
                times[idea] = count + 1, total + round(max(0, min(ms - step * travel, longest)))
        return times


def _ms_a_cell(routine: Sequence[_Timed]) -> float:
    """What one cell of travel costs this player, judged by all but the slowest routine moves."""
    usual = sorted(routine, key=lambda move: move.ms)[: 1 + len(routine) * 19 // 20]
    try:
        return max(0, linear_regression([m.travel for m in usual], [m.ms for m in usual]).slope)
    except StatisticsError:  # too few moves, or all equally far
        return 0


def _idea(
    position: Position, known: dict[int, bool], cells: list[int], *, mine: bool
) -> str | None:
    """The idea that proves a move, if any does. What it shows is `known` from then on.

    So a mine that was found, though never flagged, is not paid for again.
    """
    if not all(cell in known for cell in cells):
        follow_single_numbers(position, known)
    steps = []
    for cell in cells:
        if cell not in known:
            glyphs = bytes(FLAGGED if known.get(at) else g for at, g in enumerate(position.glyphs))
            flagged = Position(position.grid, position.mines, glyphs)
            if (proved := proof(flagged, analyze(flagged), cell)) is None:
                return None
            steps += proved.steps
            for step in proved.steps:
                known |= dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)
        if known.get(cell) != mine:
            return None
    return chapter_teaching(steps).name if steps else ROUTINE


class Pace(NamedTuple):
    """One idea in a player's games. These are the fields of `ideas` in `stats --json`."""

    idea: str
    moves: int
    seconds: float
    """The mean time of one such move."""
    per_game: float
    cost_seconds: float
    """The time in a game that these moves take beyond as many routine ones."""
    trend: str | None

    @property
    def title(self) -> str:
        return "One number alone" if self.idea == ROUTINE else CHAPTERS[self.idea].title


def paces(games: Sequence[Times]) -> list[Pace]:
    """The ideas that came often enough to judge, the costliest first. Games come oldest first."""
    games = [game for game in games if game.get(ROUTINE, (0, 0))[0]]
    found = []
    for idea in CHAPTERS:
        if (seconds := _seconds(games, idea)) is None:
            continue
        moves, extra = 0, 0.0
        for game in games:
            (count, ms), (routine, routine_ms) = game.get(idea, (0, 0)), game[ROUTINE]
            moves, extra = moves + count, extra + ms - count * routine_ms / routine
        cost = max(0, extra / 1000 / len(games))
        found.append(Pace(idea, moves, seconds, moves / len(games), cost, _trend(games, idea)))
    return sorted(found, key=lambda pace: -pace.cost_seconds) if len(found) > 1 else []


def _seconds(games: Sequence[Times], idea: str) -> float | None:
    met = [game[idea] for game in games if idea in game]
    moves = sum(count for count, _ in met)
    return sum(ms for _, ms in met) / 1000 / moves if moves >= _FEWEST_MOVES else None


def _trend(games: Sequence[Times], idea: str) -> str | None:
    """How the newer half of the games compares with the older."""
    half = len(games) // 2
    before, now = _seconds(games[:half], idea), _seconds(games[half:], idea)
    if before is None or now is None:
        return None
    if abs(now - before) <= _CHANGE * before:
        return "steady"
    return "faster" if now < before else "slower"


def headline(found: Sequence[Pace]) -> str:
    """Which idea costs most, if any is clearly slower than the player's routine."""
    if not found:
        return NOT_ENOUGH
    for pace in found:
        if pace.cost_seconds > _CHANGE * pace.seconds * pace.per_game:
            return f'"{pace.title}" costs you most: an extra {_time(pace.cost_seconds)} a game.'
    return "No idea takes you much longer than an easy move."


def sentence(pace: Pace) -> str:
    said = f'The idea "{pace.title}" takes you {_time(pace.seconds)}'
    said += f", and comes up {pace.per_game:.1f} times a game."
    if pace.trend:
        said += f" Lately you are {pace.trend} at it."
    return said


def _time(seconds: float) -> str:
    return f"{seconds:.{2 if seconds < 1 else 1}f} seconds"
