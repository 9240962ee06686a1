"""A game by typed commands."""

import itertools
from collections.abc import Callable, Sequence
from functools import partial

from minesweeper_tui.deal.options import LEVELS, Deal, Level, Options, Report
from minesweeper_tui.engine.errors import InputError, quoted, whole_number
from minesweeper_tui.engine.game import Action, Change, Outcome, WinRule
from minesweeper_tui.engine.grid import Grid, check_side, find_all
from minesweeper_tui.engine.position import EXPLODED, FLAGGED, UNREVEALED, Position
from minesweeper_tui.formats.grid_text import table
from minesweeper_tui.formats.sharing import share_line, win_line
from minesweeper_tui.plain import speech
from minesweeper_tui.plain.commands import (
    DESCRIBING,
    Dialogue,
    Quit,
    Verb,
    help_of,
    obey,
    read_cell,
    read_move,
)
from minesweeper_tui.play.clicks import action_at, settled
from minesweeper_tui.play.session import Assist, Session
from minesweeper_tui.solver.analysis import analyze
from minesweeper_tui.storage.store import Store
from minesweeper_tui.ui.settings import Settings
from minesweeper_tui.wording.game import (
    WIN_RULES,
    deal_name,
    deal_notice,
    figures,
    ranking,
    undo_notice,
    why_nothing,
    with_mines,
)
from minesweeper_tui.wording.hints import FIRST_IS_SAFE, asking
from minesweeper_tui.wording.pages import KNOWN_MINE, MINE, Page, sentences_of
from minesweeper_tui.wording.verdicts import judging

_GLYPHS = "# is covered, F flagged, _ has no mine near."
_BY_EAR = "A blank cell touches none."
_LEVEL_HELP = f"For the width, type a number or the name of a level: {', '.join(LEVELS)}."
_MINE = "That would open a mine. Type it again to open it anyway."
_GUESS = "There is a sure move. Type it again to guess anyway."
_HELP = """\
A number counts the mines that touch its cell. {legend}
{rule}
{verbs}
On a board of one row, leave out y: 7 reveals, f 7 flags, look 7 describes.
A game in which you use hint, explain, odds or undo is assisted: it sets no best time."""


class _NewGame(Exception):
    """The player typed `new`."""


class LineGame:
    """Plays games by typed commands, and saves every move.

    The classic game prints the board after every move; a `brief` one says what changed.
    """

    session: Session

    def __init__(
        self,
        dialogue: Dialogue,
        store: Store,
        settings: Settings,
        now: Callable[[], float],
        today: Callable[[], int],
        report: Report,
        *,
        brief: bool,
    ) -> None:
        self.dialogue, self._say = dialogue, dialogue.say
        self._store, self._settings, self._brief = store, settings, brief
        self._now, self._today, self._report = now, today, report
        self._hint: list[Page] = []
        """The pages of the hint under way, from the one last told."""
        self._called_mines: set[int] = set()

    @property
    def position(self) -> Position:
        """What is described. A question mark from the full screen is just a covered cell."""
        position = self.session.game.position
        return position._replace(glyphs=position.glyphs.replace(b"?", b"#"))

    def run(
        self, options: Options, resumed: Session | None = None, *, ask_size: bool = False
    ) -> None:
        """Greet the player, and play until a game ends or they leave. `new` begins another."""
        legend = _BY_EAR if self._brief else _GLYPHS
        help_text = _HELP.format(legend=legend, rule=WIN_RULES[options.win], verbs=help_of(_VERBS))
        self._say("** Minesweeper **")
        if self._brief:
            self._say("Type help for the commands.")
        if ask_size:
            self.dialogue.help = f"{help_text}\n{_LEVEL_HELP}"
            options = options._replace(level=_ask_level(self.dialogue))
        self.dialogue.help = help_text
        self.session = resumed or Session(options)
        fresh = options._replace(start=None, layout=None, day=None)
        for number in itertools.count(1):
            try:
                self._play()
                return
            except Quit:
                if self.session.in_progress:
                    self._store.save(self.session)
                    flag = "--brief" if self._brief else "--plain"
                    self._say(f"To go on with this game, run: minesweeper {flag} --resume")
                return
            except _NewGame:
                self._store.leave(self.session)
                self._say("New game.")
                self.session = Session(fresh.numbered(number))

    def _play(self) -> None:
        """Ask for moves until the game is over and stays so."""
        session, self._hint, self._called_mines = self.session, [], set()
        session.assists_allowed = self._settings.assists
        start = None if session.resumed else session.options.start
        change = Change() if start is None else self._move(Action.REVEAL, start)
        if session.resumed:
            self._say("Here is your game, as you left it.")
            self.status()
        elif self._brief:
            self._say(f"{speech.size(session.game)} Deal: {deal_name(session)}.")
        self._tell_change(change)
        one_row = session.grid.height == 1
        form = "x to reveal, f x to flag" if one_row else "x y flag: 0 reveals, 1 flags"
        question = "Move: " if self._brief else f"Move ({form}): "
        while True:
            while not session.game.over:
                try:
                    self.dialogue.ask(question, lambda line: obey(_VERBS, self, line))
                finally:  # a look at the board counts, however the player leaves it
                    session.tick(self._now())
            self._tell_result()
            if session.game.outcome is Outcome.WON or self._settings.show_mines:
                return
            answer = self.dialogue.answer("Type undo to play on, or nothing to leave: ")
            if answer.lower() not in ("undo", "u"):
                return
            self.step(Action.UNDO)

    def _tell_result(self) -> None:
        """Say how the game ended. `You win` or `You lose` comes last: scripts stop at it."""
        session, game = self.session, self.session.game
        if self._brief:
            self._say(f"Time: {session.ms / 1000:.1f} seconds.")
        else:
            self._say(share_line(session), figures(session.current_result()))
        if game.outcome is Outcome.WON:
            standing = ranking(session, self._store.rank(session))
            if not self._brief:
                daily = session.options.day
                streak = self._store.history.statistics(self._today()).daily_streak if daily else 0
                self._say(win_line(session, streak))
            cleared = game.cleared and game.win is not WinRule.FLAGS
            how = "Every safe cell is open." if cleared else "Every mine is flagged."
            self._say(f"You win! {how} {standing}".rstrip())
            return
        verdict = judging(game, spoken=True, fair=session.deal is Deal.FAIR)
        self._say(*sentences_of(verdict()))
        hit = list(find_all(game.position.glyphs, EXPLODED))
        mines = "a mine" if len(hit) == 1 else "mines"
        self._say(f"You lose. You hit {mines} at {speech.names(game.grid, hit)}.")

    def status(self) -> None:
        self.session.tick(self._now())
        self._say(*speech.status(self.session.game, self.session.ms))

    def new(self) -> None:
        raise _NewGame

    def hint(self) -> None:
        """Give the next page of the hint under way, or the first of a new one."""
        self._hint = self._hint[1:] or asking(self.session, None, spoken=True)()
        lines = sentences_of(self._hint[:1])
        if len(self._hint) > 1:
            lines[-1] += " (Type hint for more.)"
        self._advise(Assist.HINT, lines, _mines_marked(self._hint[:1]))

    def explain(self, numbers: list[str]) -> None:
        cell = read_cell(self.session.grid, "explain", numbers)
        pages = asking(self.session, cell, spoken=True)()
        mines = _mines_marked(pages)
        if number := self.position.number(cell):
            mines += settled(number, self.position.around(cell, UNREVEALED), {})
        self._advise(Assist.HINT, sentences_of(pages), mines)

    def odds(self) -> None:
        if self.session.first_is_safe:
            self._say(*FIRST_IS_SAFE.sentences)
            return
        analysis, fair = analyze(self.position), self.session.deal is Deal.FAIR
        self._advise(Assist.ODDS, speech.odds(self.position, analysis, fair=fair), analysis.mines)

    def _advise(self, assist: Assist, lines: list[str], mines: list[int]) -> None:
        """Give advice that calls these cells mines, once it is saved as an assist."""
        self.session.assist(assist)
        self._store.save(self.session)
        self._called_mines.update(mines)
        self._say(*lines)

    def step(self, action: Action) -> None:
        """Undo or redo a move."""
        if not (change := self._move(action, self.session.cursor)):
            raise InputError(f"there is nothing to {action}")
        self._called_mines.clear()
        self._tell_change(change)
        if action is Action.UNDO and (notice := undo_notice(self.session)):
            self._say(notice)

    def reveal_or_flag(self, numbers: list[str], *, flag: bool = False) -> None:
        cell, flag = read_move(self, numbers, flag=flag)
        game, unflagged = self.session.game, Change()
        if self.position.glyphs[cell] == FLAGGED and not flag:
            # Unlike a stray key, this was typed on purpose, so the flag does not protect the cell.
            unflagged = self._move(Action.FLAG, cell)
        action = action_at(game, cell, Action.FLAG if flag else Action.REVEAL, flag_around=False)
        change = self._move(action, cell)
        if stopped := self.session.stopped:
            if unflagged:
                self._tell_change(unflagged)
            self._say(_MINE if stopped.mine else _GUESS)
            return
        if not change and not game.over:
            revealed = f"Nothing changes: {game.grid.name(cell)} is already revealed."
            self._say(why_nothing(self.position, action, cell) or revealed)
        self._tell_change(unflagged._replace(opened=change.opened) or change)

    def _move(self, action: Action, cell: int) -> Change:
        """Make a move on the clock, after the guard and the deal, and save the game."""
        session, settings = self.session, self._settings
        session.tick(self._now())
        deal, session.cursor, self._hint = session.deal, cell, []
        unlaid = session.game.layout is None
        if action in (Action.UNDO, Action.REDO):
            change = session.step(action)
        else:
            called_mine = self._called_mines.__contains__
            work = session.prepare(action, cell, guard=settings.guard, called_mine=called_mine)
            change = session.play(action, cell, work(self._report) if work else None)
        session.mines_shown |= settings.show_mines and session.game.outcome is Outcome.LOST
        if unlaid and session.game.layout:
            if notice := deal_notice(deal, session):
                self._say(notice)
            if self._brief and session.options.difficulty and session.grade:
                self._say(f"Difficulty: {session.grade}.")
        session.tick(self._now())
        self._store.save(session)
        return change

    def _tell_change(self, change: Change) -> None:
        if not self._brief:
            self.board()
        elif change:
            self._say(speech.changed(self.session.game, change))

    def board(self) -> None:
        """Print the board and the line under it."""
        session, game = self.session, self.session.game
        shown = game.outcome is Outcome.LOST and self._settings.show_mines
        position = with_mines(game, EXPLODED) if shown else game.position
        self._say(f"\n{table(position.rows())}\n")
        grade = f"   Difficulty: {session.grade}" if session.grade else ""
        self._say(f"Mines left: {game.mines_left}   Deal: {deal_name(session)}{grade}")


_VERBS: list[Verb[LineGame]] = [
    Verb(
        "x y 0   or   x y",
        "reveal column x, row y; on a number, its neighbours",
        LineGame.reveal_or_flag,
    ),
    Verb(
        "f x y   or   x y 1",
        "put a flag there, or take it off",
        partial(LineGame.reveal_or_flag, flag=True),
    ),
    *DESCRIBING,
    Verb("status", "give the size, mines, flags, covered cells and time", lambda g, _: g.status()),
    Verb("board", "print the whole board", lambda g, _: g.board()),
    Verb("hint", "get a hint; type it again for more", lambda g, _: g.hint(), ("i",)),
    Verb("explain x y", "say whether a cell is safe, and why", LineGame.explain, ("why", "e")),
    Verb("odds", "list the safe cells, the mines and the lowest risks", lambda g, _: g.odds()),
    Verb("undo", "take back a move", lambda g, _: g.step(Action.UNDO), ("u",)),
    Verb("redo", "play it again", lambda g, _: g.step(Action.REDO)),
    Verb("new", "leave this game for a new board of the same size", lambda g, _: g.new()),
]


def _mines_marked(pages: Sequence[Page]) -> list[int]:
    return [at for page in pages for at, mark in page.marks.items() if mark in (MINE, KNOWN_MINE)]


def _ask_level(dialogue: Dialogue) -> Level:
    """Ask for the width, the height and the mines. A level's name answers all three."""
    ask = dialogue.ask
    width = ask("Width: ", _width_or_level)
    if isinstance(width, Level):
        return width
    grid = ask("Height: ", lambda text: Grid(width, whole_number(text, "height")))
    return Level(grid, ask("Mines: ", lambda text: grid.check_mines(whole_number(text, "mines"))))


def _width_or_level(text: str) -> int | Level:
    if len(text) > 1 and text.isalpha() and text.lower() not in LEVELS:
        levels = ", ".join(LEVELS)
        raise InputError(f"width must be a whole number or a level ({levels}), not {quoted(text)}")
    return LEVELS.get(text.lower()) or check_side("width", whole_number(text, "width"))
