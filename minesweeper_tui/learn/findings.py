"""What finished games have to teach: why one was lost, moments to practise, and where time goes."""

from collections.abc import Sequence
from functools import partial
from statistics import StatisticsError, linear_regression
from typing import NamedTuple

from minesweeper_tui.coach.cells import proof
from minesweeper_tui.coach.review import Cause, Kind, Reveal, review
from minesweeper_tui.deal.options import Report
from minesweeper_tui.engine.game import OPENING_ACTIONS, Action, Game, Move, Outcome
from minesweeper_tui.engine.position import FLAGGED
from minesweeper_tui.learn.course import CHAPTERS, chapter_teaching, lesson_teaching
from minesweeper_tui.play.clicks import follow_single_numbers
from minesweeper_tui.play.session import Session
from minesweeper_tui.records.standings import trend
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.solver.knowledge import distance

LATEST_GAMES = 100
"""How many of the latest games are reviewed. Older ones say little about today's play."""
GAMES_AT_ONCE = 12
"""So many of the latest games are reviewed at a visit. Older ones wait for the next."""
ROUTINE = "basics"
"""The idea of the moves that single numbers give."""
GUESSES, TRAVEL, WASTE = "guesses", "travel", "wasted clicks"
_HELP = "help"
PARTS = {
    ROUTINE: "Easy moves",
    **{name: each.title for name, each in CHAPTERS.items() if name not in (ROUTINE, "guess")},
    GUESSES: "Guesses",
    TRAVEL: "Moving the cursor",
    WASTE: "Wasted clicks",
}
"""The parts of an unassisted game's time, and their titles."""
_LONG_PAUSE_MS = 3000
_MOST_GUESSES = 2
_LARGEST_AREA = 2500
_FEWEST_MOVES = 8
_SHORT_TRIP = 2
"""Even the best order of moves travels about so many cells for each."""
_WORTH_SAVING = 0.02
"""A smaller share of a game's time is not worth practice."""

Times = dict[str, tuple[int, int]]
"""For each part of a game, its moves (for travel, its cells) and their milliseconds."""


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
    times = {ROUTINE: (0, 0)}
    if session.grid.area > _LARGEST_AREA:
        return Findings(number, None, [], times)
    found, moves = review(session, report), timed_moves(session)
    step = _ms_a_cell([move for move in moves if move.idea == ROUTINE and move.ms])
    for move in moves:
        travel = min(move.ms, round(step * move.cells))
        # A move that took no time was made for the player, and would flatter their pace.
        shares = (move.part, bool(move.ms), move.ms - travel), (TRAVEL, move.cells, travel)
        for part, count, ms in shares:
            count_before, ms_before = times.get(part, (0, 0))
            times[part] = count_before + count, ms_before + ms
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
    lost = session.result and session.result.outcome is Outcome.LOST
    fatal = found.reveals.get(len(moves) - 1) if lost else None
    return Findings(number, _cause(fatal) if fatal else None, [*moments.values()], times)


def _cause(fatal: Reveal) -> Cause | None:
    """Return why a game was lost, given the reveal that lost it."""
    if fatal.chord:
        return Cause.WRONG_FLAG
    if fatal.kind is Kind.NEEDLESS and fatal.guess:
        return Cause.MINE if fatal.guess.why else Cause.NEEDLESS
    return None if fatal.kind is Kind.UNJUDGED else Cause.FORCED


class Timed(NamedTuple):
    """A move, with the time and the cells of travel since the one before."""

    idea: str
    ms: int
    cells: int
    needed: bool

    @property
    def part(self) -> str:
        """Where its time goes. Finding a hard mine is no waste, even if flagging it is."""
        return WASTE if not self.needed and self.idea in (ROUTINE, GUESSES) else self.idea


def timed_moves(session: Session) -> list[Timed]:
    """Return a game's moves up to its first end, each with the easiest idea that proved it.

    A flag was needed if a chord used it, or if the flags won the game.
    """
    game = Game(session.grid, session.game.mines, session.game.win)
    known: dict[int, bool] = {}
    flagged_by: dict[int, int] = {}
    used, moves = set[int | None](), list[Timed]()
    for index, move in enumerate(session.game.log):
        before = game.log[-1] if game.log else move._replace(ms=0)
        helped = index in session.helped or move.action in (Action.UNDO, Action.REDO)
        idea = _HELP if helped else _idea(game, move, known)
        change = game.apply(move)
        flagged_by |= dict.fromkeys(change.flagged, index)
        if change and move.action is Action.CHORD:
            used.update(map(flagged_by.get, game.position.around(move.cell, b"F")))
        cells = 0 if move.action is Action.MISS else distance(game.grid, move.cell, before.cell)
        moves.append(Timed(idea, move.ms - before.ms, cells, bool(change.opened)))
        if game.over:
            break
    if game.outcome is Outcome.WON and game.flagged_exactly and move.action not in OPENING_ACTIONS:
        used.update(at for cell, at in flagged_by.items() if game.position.glyphs[cell] == FLAGGED)
    return [each._replace(needed=each.needed or at in used) for at, each in enumerate(moves)]


def _ms_a_cell(routine: Sequence[Timed]) -> float:
    """What one cell of travel costs this player, judged by all but the slowest routine moves."""
    usual = sorted(routine, key=lambda move: move.ms)[: 1 + len(routine) * 19 // 20]
    try:
        return max(0, linear_regression([m.cells for m in usual], [m.ms for m in usual]).slope)
    except StatisticsError:  # too few moves, or all equally far
        return 0


def _idea(game: Game, move: Move, known: dict[int, bool]) -> str:
    """The idea that proves a move, if any does. What it shows is `known` from then on.

    So a mine that was found, though never flagged, is not paid for again.
    """
    position, cells = game.position, game.targets(move.action, move.cell)
    if not game.started:
        return ROUTINE
    if not cells or position.glyphs[cells[0]] == FLAGGED:
        return WASTE
    if not all(cell in known for cell in cells):
        follow_single_numbers(position, known)
    steps = []
    for cell in cells:
        if cell not in known:
            flagged = position.with_glyph(FLAGGED, filter(known.get, known))
            if (proved := proof(flagged, analyze(flagged), cell)) is None:
                return GUESSES
            steps += proved.steps
            for step in proved.steps:
                known |= dict.fromkeys(step.safe, False) | dict.fromkeys(step.mines, True)
        if known.get(cell) != (move.action not in OPENING_ACTIONS):
            return GUESSES
    return chapter_teaching(steps).name if steps else ROUTINE


class Pace(NamedTuple):
    """One part of a player's games. These are the fields of `ideas` in `stats --json`."""

    idea: str
    moves: int
    seconds: float
    """The mean time of one such move."""
    per_game: float
    cost_seconds: float
    """The time in a game that could be saved: for an idea, that beyond as many easy moves."""
    trend: str | None


def paces(games: Sequence[Times]) -> list[Pace]:
    """Return the parts that came up, the costliest first. Games come oldest first."""
    found = []
    for part in PARTS:
        if met := [game[part] for game in games if game.get(part, (0, 0))[0]]:
            moves, ms = map(sum, zip(*met, strict=True))
            cost = max(0, sum(_avoidable_ms(game, part) for game in games)) / 1000 / len(games)
            lately = trend([total / count for count, total in met])
            found.append(Pace(part, moves, ms / 1000 / moves, moves / len(games), cost, lately))
    return sorted(found, key=lambda pace: -pace.cost_seconds)


def _avoidable_ms(game: Times, part: str) -> float:
    (count, ms), (easy, easy_ms) = game.get(part, (0, 0)), game[ROUTINE]
    if part == TRAVEL and count:
        moves = sum(moves for each, (moves, _) in game.items() if each != TRAVEL)
        return ms - ms * _SHORT_TRIP * moves / count
    return ms if part == WASTE else ms - count * easy_ms / max(1, easy)


def ideas(games: Sequence[Times]) -> list[Pace]:
    """Return the chapters' ideas that came often enough to compare."""
    found = paces([game for game in games if game[ROUTINE][0]])
    found = [pace for pace in found if pace.idea in CHAPTERS and pace.moves >= _FEWEST_MOVES]
    return found if len(found) > 1 else []


def mean_parts(games: Sequence[Times]) -> dict[str, float]:
    """Return the seconds that each part takes in the mean game. They add up to its time."""
    totals = {part: sum(game.get(part, (0, 0))[1] for game in games) for part in PARTS}
    return {part: ms / 1000 / len(games) for part, ms in totals.items() if ms}


def best_saving(games: Sequence[Times]) -> Pace | None:
    """Return the part whose practice would save most. If none stands out, that is easy moves."""
    least = _WORTH_SAVING * sum(mean_parts(games).values())
    found = paces(games)
    worthwhile = [pace for pace in found if pace.cost_seconds > least]
    return next(iter(worthwhile or (pace for pace in found if pace.idea == ROUTINE)), None)


def advice(pace: Pace) -> str:
    if pace.idea == ROUTINE:
        return "Nothing holds you up much, so quicker easy moves would save most."
    what = {GUESSES: "Guessing sooner", TRAVEL: "Less cursor travel", WASTE: "Fewer wasted clicks"}
    said = what.get(pace.idea, f'Practising "{PARTS[pace.idea]}"')
    return f"{said} would save most: up to {pace.cost_seconds:.1f} s a game."
