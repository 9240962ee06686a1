"""Puzzles one after another at the player's level, and the one that is left unfinished."""

from collections.abc import Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from minesweeper_tui.deal.deals import unwatched
from minesweeper_tui.deal.options import Report
from minesweeper_tui.engine.position import Position
from minesweeper_tui.learn.clearing import Clearing
from minesweeper_tui.learn.exercises import Exercise, Run
from minesweeper_tui.learn.puzzles.making import LEVELS, Puzzle, puzzle
from minesweeper_tui.learn.puzzles.progress import solve_subject
from minesweeper_tui.learn.puzzles.telling import task
from minesweeper_tui.learn.schedule import Learning
from minesweeper_tui.play.positions import session_at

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


def posed(found: Puzzle, title: str) -> Exercise:
    game = session_at(found.position, found.layout).game
    return Exercise(title, game, task(found), clearing=Clearing(game), puzzle=found)


class Series:
    """A run of puzzles without end. It may begin with one that was asked for."""

    def __init__(
        self, learning: Learning, kept: Mapping[str, str], rng: Random, first: Wanted | None
    ) -> None:
        """`kept` are the stored preferences, with any unfinished puzzles among them."""
        self._learning, self._kept, self._rng, self._first = learning, dict(kept), rng, first
        self._seed = new_seed(rng)
        self._found: dict[tuple[int, int], Puzzle] = {}
        self._kind = _OWN
        self.report: Report = unwatched

    def run(self) -> Run:
        first, self._first = self._first, None
        if first:
            yield self._pose(first)
        while True:
            level = self._learning.rung.level
            wanted = Wanted(level, self._seed)
            with suppress(ValueError):
                level, seed = map(int, self._kept.get(_name(_OWN), "").split()[:2])
                wanted = Wanted(level, seed) if level in LEVELS else wanted
            if wanted.seed == self._seed:
                self._seed = new_seed(self._rng)
            yield self._pose(wanted)

    def next_wanted(self, exercise: Exercise) -> Wanted:
        """Return the puzzle that would follow, if this one were solved as it has gone so far."""
        assert exercise.clearing
        assert exercise.puzzle
        rung, clearing = self._learning.rung, exercise.clearing
        if not (clearing.hinted or clearing.missed or exercise.game.over):
            rung = rung.after(solve_subject(exercise.puzzle.level), right=True)
        return Wanted(rung.level, self._seed)

    def find(self, wanted: Wanted, report: Report) -> Puzzle:
        """Return a puzzle. This can be called ahead, so that it is there when it is wanted."""
        key = wanted.level, wanted.seed
        found = self._found.get(key) or puzzle(*key, report)
        self._found = {key: found}
        return found

    def keep(self, exercise: Exercise, *, drop: bool = False) -> dict[str, str]:
        """Return the preference that keeps a puzzle as it stands, or forgets a finished one."""
        assert exercise.clearing
        assert exercise.puzzle
        clearing, game = exercise.clearing, exercise.game
        state = (
            exercise.puzzle.level,
            exercise.puzzle.seed,
            int(clearing.hinted),
            int(clearing.missed),
        )
        text = "" if drop or game.over else " ".join([*map(str, state), *game.position.rows()])
        self._kept[_name(self._kind)] = text
        return {_name(self._kind): text}

    def _pose(self, wanted: Wanted) -> Exercise:
        """Return a puzzle, as it was left if it was."""
        found, self._kind = self.find(wanted, self.report), wanted.kind
        exercise = posed(found, f"{wanted.kind}, level {wanted.level}")
        with suppress(ValueError):  # nothing is kept, or it is damaged
            level, seed, hinted, missed, *rows = self._kept.get(_name(wanted.kind), "").split()
            position = Position.from_text(" ".join(rows), found.position.mines)
            if (int(level), int(seed), position.grid) == (
                wanted.level,
                wanted.seed,
                found.position.grid,
            ):
                game = session_at(position, found.layout).game
                clearing = Clearing(game)
                clearing.hinted, clearing.missed = hinted == "1", missed == "1"
                if game.position == position and not game.over:
                    return exercise._replace(game=game, clearing=clearing)
        return exercise


def _name(kind: str) -> str:
    return f"unfinished {kind.lower()}"
