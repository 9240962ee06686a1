"""Puzzles as exercises, one after another at the player's level, and the one left unfinished."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import Report
from minesweeper_tui.engine.errors import InputError
from minesweeper_tui.engine.game import Action, Move
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn.course import CHAPTERS, chapter_teaching
from minesweeper_tui.learn.kinds import ClearBoard
from minesweeper_tui.learn.puzzles import LEVELS, Puzzle, puzzle
from minesweeper_tui.learn.schedule import CLEAN_SOLVES, Learning, Mark, miss_subject, solve_subject
from minesweeper_tui.learn.tutor import SINGLES_FROM, Exercise, Reply, Run
from minesweeper_tui.play.clicks import action_at, next_single
from minesweeper_tui.play.replay import session_at
from minesweeper_tui.solver.analysis import Analysis, analyze
from minesweeper_tui.solver.explain.search import explain
from minesweeper_tui.solver.explain.steps import Step
from minesweeper_tui.wording.arguments import step_pages
from minesweeper_tui.wording.pages import Page, Paragraph, Voice

_WEEK = (5, 6, 8, 10, 2, 3, 4)
"""The daily puzzle's level, from Thursday, which day 0 was."""
_OWN = "Puzzle"


class Wanted(NamedTuple):
    """A puzzle by its level and seed. One of each `kind` is kept while it is unfinished."""

    level: int
    seed: int
    kind: str = _OWN


def daily(day: int) -> Wanted:
    """Return the puzzle of a date. Any change here would change past puzzles."""
    return Wanted(_WEEK[day % 7], day, "Daily puzzle")


def new_seed(rng: Random) -> int:
    """Return a seed that is short enough to pass on, and is no date's."""
    return 100_000 + int(rng.random() * 900_000)


class PuzzleBoard(ClearBoard):
    """A puzzle. A solve with no hint and no stopped guess is clean, and counts for the level."""

    missed = False

    def __init__(self, found: Puzzle, learning: Learning, position: Position | None = None) -> None:
        super().__init__(session_at(position or found.position, found.layout).game)
        self.puzzle, self._learning = found, learning
        self._solved = solve_subject(found.level)

    def task(self) -> list[Page]:
        stopped = "You never have to guess: if you do, the move is stopped."
        rule = ["Reveal every safe cell.", stopped]
        key = f"{'Type' if self.keys.spoken else 'Press'} {self.keys.singles}"
        singles = [f"{key} to make every move that needs just one number."]
        said = [rule, singles] if self.puzzle.level >= SINGLES_FROM else [rule]
        return [Page("Your puzzle", said, {})]

    def play_singles(self) -> Reply:
        """Play all that single numbers give. Like a chord, it takes the flags at their word."""
        if self.puzzle.level < SINGLES_FROM:
            return super().play_singles()
        reply = Reply(remark="No number gives a move on its own now.")
        while not reply.pages and (move := next_single(self.game)):
            reply = self.move(*move)
        return reply

    def _stopped(self, cell: int, analysis: Analysis) -> Reply:
        """Stop a reveal. The first costs a level, and its position comes back in practice."""
        subjects = [] if self.missed else [self._solved, miss_subject(self.game.position, cell)]
        self.missed = True
        return super()._stopped(cell, analysis)._replace(notes=[(s, Mark.MISS) for s in subjects])

    def _cleared(self) -> Reply:
        stops, hardest = list(_stops(self.puzzle)), None
        used = {chapter_teaching([step]).name for _, step in stops}
        ideas = "One number at a time was enough."
        if stops:
            phrases = (each.phrase for each in CHAPTERS.values() if each.name in used)
            ideas = f"It took: {'; '.join(phrases)}."
            position, step = max(stops, key=lambda stop: _difficulty(stop[1]))
            voice = Voice(position, spoken=self.keys.spoken)
            hardest = position, step_pages(voice, step, "Hardest step")
        notes = [] if self.hinted or self.missed else [(self._solved, Mark.RIGHT)]
        said = Page("Solved", [self._how_it_went(), [ideas]], {})
        return Reply([said], right=True, notes=notes, command=self.puzzle.command, hardest=hardest)

    def _how_it_went(self) -> Paragraph:
        before = self._learning.rung
        if self.missed or self.hinted:
            how = "One guess was stopped" if self.missed else "You used a hint"
            return [f"{how}, so your puzzle level does not rise.", f"It is {before.level}."]
        after = before.after(self._solved, right=True)
        if after.level > before.level:
            raised = f"Your puzzle level is now {after.level}!"
            return [f"That is {CLEAN_SOLVES} in a row with no hint or guess.", raised]
        return [f"No hint and no guess{f': {after.run} in a row' if after != before else ''}."]


def _stops(found: Puzzle) -> Iterator[tuple[Position, Step]]:
    """Solve a puzzle as the hints would, and yield each place that takes more than one number."""
    game = session_at(found.position, found.layout).game
    while not game.over:
        if single := next_single(game):
            game.apply(Move(action_at(game, *single), single[0]))
            continue
        position, analysis = game.position, analyze(game.position)
        step = explain(position, analysis.mines, analysis.safe, analysis.safe[0])[0]
        yield position, step
        for action, cells in ((Action.FLAG, step.mines), (Action.REVEAL, step.safe)):
            for cell in cells:
                game.apply(Move(action, cell))


def _difficulty(step: Step) -> tuple[int, int]:
    return len(step.places), chapter_teaching([step]).number


class Series:
    """A run of puzzles without end. It may begin with one that was asked for."""

    def __init__(
        self, learning: Learning, kept: Mapping[str, str], rng: Random, first: Wanted | None
    ) -> None:
        """`kept` are the stored preferences, with any unfinished puzzles among them."""
        self._learning, self._kept, self._rng, self._first = learning, dict(kept), rng, first
        self._kind = _OWN
        self._instead: dict[int, int] = {}
        """The level that was chosen in place of the player's own, until that changes."""
        self.report: Report = unwatched

    def choose(self, level: int) -> None:
        """Play this level from now on. That does not make it the player's own."""
        if level not in LEVELS:
            raise InputError(f"puzzle levels go from {LEVELS[0]} to {LEVELS[-1]}")
        self._instead = {self._learning.rung.level: level}

    def run(self) -> Run:
        first, self._first = self._first, None
        if first:
            yield self._pose(first)
        while True:
            own = self._learning.rung.level
            wanted = Wanted(self._instead.get(own, own), new_seed(self._rng))
            with suppress(ValueError):  # none is unfinished
                level, seed = map(int, self._kept.get(_name(_OWN), "").split()[:2])
                if level in (self._instead.values() or LEVELS):
                    wanted = Wanted(level, seed)
            yield self._pose(wanted)

    def keep(self, board: Exercise, *, drop: bool = False) -> dict[str, str]:
        """Return any change to the preference that keeps a puzzle as it stands, until it ends."""
        assert isinstance(board, PuzzleBoard)
        state = board.puzzle.level, board.puzzle.seed, int(board.hinted), int(board.missed)
        text = " ".join([*map(str, state), *board.game.position.rows()])
        kept = {_name(self._kind): "" if drop or board.game.over else text}
        changed = dict(kept.items() - self._kept.items())
        self._kept |= changed
        return changed

    def _pose(self, wanted: Wanted) -> PuzzleBoard:
        """Return a puzzle, as it was left if it was."""
        found, self._kind = puzzle(wanted.level, wanted.seed, self.report), wanted.kind
        board = PuzzleBoard(found, self._learning)
        with suppress(ValueError):  # nothing is kept, or it is damaged
            level, seed, hinted, missed, *rows = self._kept.get(_name(wanted.kind), "").split()
            position = Position.from_text(" ".join(rows), found.position.mines)
            if (int(level), int(seed)) == wanted[:2] and position.grid == found.position.grid:
                left = PuzzleBoard(found, self._learning, position)
                left.hinted, left.missed = hinted == "1", missed == "1"
                board = left if left.posed == position and not left.game.over else board
        board.title = f"{wanted.kind}, level {wanted.level}"
        return board


def _name(kind: str) -> str:
    return f"unfinished {kind.lower()}"
