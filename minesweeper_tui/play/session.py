"""A game as it is played: dealt at the right moment, timed, and with its result."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from minesweeper_tui.deal.options import Deal, Dealt, Grade, Options, Report
from minesweeper_tui.engine.board import Measures, measure
from minesweeper_tui.engine.errors import InputError, printable
from minesweeper_tui.engine.game import (
    OPENING_ACTIONS,
    Action,
    Change,
    Game,
    Move,
    Outcome,
    WinRule,
)
from minesweeper_tui.engine.layout import Layout, seeded

_FEW_CLICKS = 3
_LARGEST_PROBED = 10_000


class Clock:
    """A stopwatch."""

    def __init__(self, seconds: float = 0.0) -> None:
        self.seconds = seconds
        self._last: float | None = None

    @property
    def running(self) -> bool:
        return self._last is not None

    def advance(self, now: float, *, running: bool) -> None:
        """Count the time since the last call if the clock ran, then start or stop it."""
        if self._last is not None:
            self.seconds += now - self._last
        self._last = now if running else None


class Assist(StrEnum):
    """Help that keeps a game from setting a time. The values are stored."""

    HINT = "hint"
    ODDS = "odds"
    GUARD = "guard"
    UNDO = "undo"
    SEEN = "seen board"
    FILE = "loaded board"
    STUDY = "study"
    RACE = "race"
    PROBE = "flag probe"
    """With no cell provably safe, a full set of flags did not win, and so gave a guess away."""
    UNFAIR = "unfair replay"
    """The replay's own file says that the mines were known or moved, or that there was help."""


class Result(NamedTuple):
    """The figures of one game."""

    outcome: Outcome
    ms: int
    clicks_made: int
    measures: Measures

    @property
    def clicks(self) -> int:
        """The clicks that count: those made, and in a win by flags one for each 3BV left."""
        return self.clicks_made + self.solved_bbbv - self.measures.solved_bbbv

    @property
    def solved_bbbv(self) -> int:
        """The 3BV that counts as done: all of it in a win, even one by flags."""
        return self.measures.bbbv if self.outcome is Outcome.WON else self.measures.solved_bbbv

    @property
    def bbbv_per_second(self) -> float | None:
        return self.solved_bbbv * 1000 / self.ms if self.ms else None

    @property
    def efficiency(self) -> float | None:
        return self.solved_bbbv / self.clicks if self.clicks else None


class Rival(NamedTuple):
    """The pace of a game that is raced. Its `times` are those at which it did each unit of 3BV."""

    name: str
    won_ms: int | None
    times: list[int]
    guesses: int = 0
    """How many of its moves begin the race's own log."""
    clicks: int = 0

    def solved_at(self, ms: int) -> int:
        return sum(time <= ms for time in self.times)

    @classmethod
    def from_text(cls, text: str) -> "Rival":
        name, won, times, *counts = text.split("\n")
        pace = list(map(int, times.split()))
        return cls(printable(name), int(won) if won else None, pace, *map(int, counts))

    def __str__(self) -> str:
        """Return the text that is stored."""
        won, times = "" if self.won_ms is None else self.won_ms, " ".join(map(str, self.times))
        counts = f"\n{self.guesses}\n{self.clicks}" if self.guesses else ""
        return f"{self.name}\n{won}\n{times}{counts}"


class Stopped(NamedTuple):
    """A move that was held back, and takes a second try."""

    cells: list[int]
    """The cells that it would have opened."""
    mine: bool
    """Whether the coach has called one of them a mine. If not, it was a needless guess."""


Prepared = Dealt | Stopped | None


class Session:
    """A game with its options, clock, cursor and assists."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.grid, mines = options.level
        self.game = Game(self.grid, mines, options.win)
        self.deal = options.deal_asked
        self.grade: Grade | None = None
        self.clock = Clock()
        self.assists = set() if options.layout is None else {Assist.FILE}
        self.assists_allowed = True
        self.result: Result | None = None
        """How the game first ended. Undo does not take it back."""
        self.helped: set[int] = set()
        """The places in the log of the moves before which the player was reading help."""
        self.mines_shown = False
        """Whether a loss has shown the mines, after which none may move."""
        self.quick = False
        """Whether quick play was on for some of it, so its time has a table of its own."""
        self.rival: Rival | None = None
        self.player: str | None = None
        """The name in a replay file. An imported game has one, if only an empty one."""
        self.mine = True
        """Whether it is the player's own game, and not someone else's replay."""
        self.number: int | None = None
        """Its number in the history, if it was read from there."""
        self.began: float | None = None
        """When it began, in seconds since 1970, if the history or its replay file says so."""
        self.finishes = ""
        """The chapter of the course that winning it finishes, in words."""
        self.resumed = False
        """Whether it comes from the store, as the player left it."""
        self.stopped: Stopped | None = None
        """The move that was just held back. Trying it again plays it, unless this is cleared."""
        home = self.grid.centre if self.grid.height > 1 else self.grid.cell(1, 1)
        self.cursor = options.start or home

    @classmethod
    def restore(cls, options: Options, moves: Iterable[Move]) -> "Session":
        """Rebuild a game from its log."""
        session = cls(options)
        for move in moves:
            session.clock.seconds = move.ms / 1000
            session._apply(move)
        return session

    @property
    def ms(self) -> int:
        return round(self.clock.seconds * 1000)

    @property
    def label(self) -> str:
        """What to call it when it is watched or raced, if anything."""
        return self.player or (f"game {self.number}" if self.number else "")

    @property
    def in_progress(self) -> bool:
        return bool(self.game.log) and not self.game.over

    @property
    def given(self) -> list[Move]:
        """The rival's opening guesses, with which a race begins."""
        return self.game.log[: self.rival.guesses] if self.rival else []

    @property
    def end_undone(self) -> bool:
        return self.result is not None and self.result.outcome is not self.game.outcome

    @property
    def hardly_begun(self) -> bool:
        """Whether so little is played that the History need not list the game."""
        return self.result is None and self.game.clicks - len(self.given) <= _FEW_CLICKS

    @property
    def worth_keeping(self) -> bool:
        """Whether leaving the game takes a yes, after which it waits in the History."""
        return self.in_progress and not self.hardly_begun

    @property
    def first_is_safe(self) -> bool:
        """Whether the next reveal is the first, and the deal will make it safe."""
        return self.game.layout is None and self.deal not in (None, Deal.RANDOM)

    def shared_layout(self) -> Layout | None:
        """Return the mines with the first reveal, from which alone a no-guess promise holds."""
        layout = self.game.layout
        return layout.starting_if_safe(self.game.first_reveal) if layout else self.options.layout

    def tick(self, now: float, *, visible: bool = True) -> None:
        """Tell the clock the time. It runs whenever an opened board is on show, until the end."""
        self.clock.advance(now, running=visible and self.game.started and not self.game.over)

    def prepare(
        self,
        action: Action,
        cell: int,
        *,
        guard: bool = False,
        called_mine: Callable[[int], bool] = lambda _: False,
    ) -> Callable[[Report], Prepared] | None:
        """Return any work that must come before this move, whose result `play` takes.

        It can take long and changes nothing, so it may run aside. It stops the first try at a cell
        that the coach has `called_mine`, or with the `guard`, at a needless guess. Else it deals.
        """
        game, dealing = self.game, self._dealing(action, cell)
        opening = action in OPENING_ACTIONS and game.started and not game.over
        cells = game.targets(action, cell) if opening else []
        if any(map(called_mine, cells)) and self.stopped != Stopped(cells, mine=True):
            return lambda _: Stopped(cells, mine=True)
        if not (guard and cells and self.assists_allowed) or (
            self.stopped and self.stopped.cells == cells
        ):
            return dealing
        from minesweeper_tui.play.guard import is_needless

        position, fair = game.position, self.deal is Deal.FAIR

        def guarded(report: Report) -> Prepared:
            if is_needless(position, cells, fair=fair):
                return Stopped(cells, mine=False)
            return dealing(report) if dealing else None

        return guarded

    def _dealing(self, action: Action, cell: int) -> Callable[[Report], Dealt | None] | None:
        """Return the work of laying the mines, if that must be done before this move.

        It must be done at the first reveal, and again when a `fair` deal has to spare a guess.
        """
        from minesweeper_tui.deal.deals import fair_layout, graded_deal

        game, options, deal = self.game, self.options, self.deal
        revealed = game.targets(action, cell) if action in OPENING_ACTIONS else []
        if game.layout is None:
            if revealed or deal is Deal.RANDOM:
                return partial(graded_deal, options, cell)
            given = options.layout
            return (lambda _: Dealt(given, None)) if given else None
        fatal = any(game.layout.mask[target] for target in revealed)
        if deal is Deal.FAIR and fatal and not self.mines_shown:
            rng = seeded(f"{options.seed}/{len(game.log)}")
            spare = partial(
                fair_layout, game.position, game.layout, revealed, rng, game.ever_shown()
            )
            return lambda _: Dealt(layout, deal) if (layout := spare()) else None
        return None

    def play(self, action: Action, cell: int, prepared: Prepared = None) -> Change:
        """Stamp a move with the clock and apply it to the game, unless it is `Stopped`."""
        if isinstance(prepared, Stopped):
            self.stopped = prepared
            if not prepared.mine:
                self.assist(Assist.GUARD)
            return Change()
        self.stopped = None
        if prepared:
            self.deal, self.grade = prepared.deal, prepared.grade
        change = self._apply(Move(action, cell, self.ms, prepared.layout if prepared else None))
        if change and self.result is None and Assist.PROBE not in self.assists and self._probes():
            self.assists.add(Assist.PROBE)
        return change

    def _probes(self) -> bool:
        """Whether a full set of flags fails to win, at a point where no cell is provably safe."""
        game, board = self.game, self.game.board
        flags_can_win = game.layout is not None and game.win is not WinRule.CLEAR
        if not (flags_can_win and board.flagged_mines < board.flags == game.mines):
            return False
        from minesweeper_tui.solver.analysis import analyze
        from minesweeper_tui.solver.budget import ESTIMATE_STEPS

        # The player waits for this. Where it would take long, they get the benefit of the doubt.
        if self.grid.area > _LARGEST_PROBED:
            return False
        analysis = analyze(game.position, ESTIMATE_STEPS)
        return analysis.exact and not analysis.safe

    def step(self, action: Action) -> Change:
        """Undo or redo, and put the cursor where that happens."""
        move = self.game.next_undo() if action is Action.UNDO else self.game.next_redo()
        if move is None:
            return Change()
        self.assist(Assist.UNDO)
        self.cursor = move.cell
        return self.play(action, move.cell)

    def assist(self, assist: Assist) -> None:
        """Note help, or refuse it. It counts from the first reveal that can lose, to the result."""
        if self.first_is_safe:
            return
        if self.result is None:
            if not self.assists_allowed:
                raise InputError("the Assists setting turns that off until the game ends")
            self.assists.add(assist)
        if assist in (Assist.HINT, Assist.ODDS):
            self.helped.add(len(self.game.log))

    def use_quick_play(self) -> None:
        """File the game's time under quick play, unless it has one already."""
        self.quick |= self.result is None

    def current_result(self) -> Result:
        """Return the figures of the game as it stands, finished or not."""
        game = self.game
        measures = measure(game.board) if game.layout else Measures(0, 0, 0)
        return Result(game.outcome, self.ms, game.clicks, measures)

    def final_result(self) -> Result:
        """Return a finished game's figures: as recorded, unless an undo changed its outcome."""
        return self.result if self.result and not self.end_undone else self.current_result()

    def _apply(self, move: Move) -> Change:
        change = self.game.apply(move)
        if self.game.over:
            self.clock = Clock(self.clock.seconds)  # stopped
            self.result = self.result or self.current_result()
        return change

    def deal_and_play(self, action: Action, cell: int, report: Report) -> Change:
        """Play a move with no guard, and wait for any deal that it needs."""
        work = self.prepare(action, cell)
        return self.play(action, cell, work(report) if work else None)

    def again(self) -> "Session":
        """Return this board as a new game, with the cursor where it began."""
        if self.game.layout is None:
            return Session(self.options)
        options = self.options.on(self.game.layout)._replace(start=self.options.start)
        session = Session.restore(options, self.given)
        session.assists, session.rival = {Assist.SEEN}, self.rival
        session.cursor = self.game.first_reveal or session.cursor
        return session
