"""The course of a game in line mode."""

import itertools
from collections.abc import Callable, Sequence

from minesweeper_tui.deal.options import LEVELS, Deal, Level, Options, Report
from minesweeper_tui.engine.errors import InputError, quoted, whole_number
from minesweeper_tui.engine.game import Outcome
from minesweeper_tui.engine.grid import Grid, check_side, find_all
from minesweeper_tui.engine.moves import Action, Change
from minesweeper_tui.engine.position import EXPLODED, FLAGGED, Position
from minesweeper_tui.formats.grid_text import table
from minesweeper_tui.formats.sharing import share_line, win_line
from minesweeper_tui.plain import speech
from minesweeper_tui.plain.commands import (
    DESCRIBING,
    Dialogue,
    Left,
    Quit,
    Verb,
    help_of,
    obey,
    read_cell,
    read_move,
)
from minesweeper_tui.plain.odds import odds
from minesweeper_tui.play.clicks import action_at
from minesweeper_tui.play.results import Assist
from minesweeper_tui.play.session import Session
from minesweeper_tui.wording.game import (
    WIN_RULES,
    count,
    deal_name,
    deal_notice,
    figures,
    standing_of,
    why_nothing,
    with_mines,
    won_by,
)
from minesweeper_tui.wording.hints import asking, hinting
from minesweeper_tui.wording.pages import Page
from minesweeper_tui.wording.verdicts import judging

_GLYPHS = "# is covered, F flagged, _ has no mine near."
_BY_EAR = "A blank cell touches none."
_LEVEL_HELP = f"For the width, type a number or the name of a level: {', '.join(LEVELS)}."
_HELP = """\
A number counts the mines that touch its cell. {legend}
{rule}
{verbs}
On a board of one row, leave out y: 7 reveals, f 7 flags, look 7 describes.
A game in which you use hint, why, odds or undo sets no best time."""


class _NewGame(Exception):
    """The player typed `new`."""


class LineMode:
    """Plays games by typed commands.

    The classic game prints the board after every move; a `brief` one says what changed.
    """

    def __init__(
        self,
        dialogue: Dialogue,
        now: Callable[[], float],
        report: Report,
        keep: Callable[[Session], bool],
        leave: Callable[[Session], None],
        daily_streak: Callable[[], int],
    ) -> None:
        """`keep` saves a game, and says whether it set a best time. `leave` puts one aside."""
        self.dialogue, self._say = dialogue, dialogue.say
        self._now, self._report = now, report
        self._keep, self._leave, self._daily_streak = keep, leave, daily_streak
        self._best = False
        self._show_mines = True
        self._brief = False
        self._hint: list[Page] = []

    def run(
        self,
        options: Options,
        resumed: Session | None,
        *,
        ask_size: bool,
        show_mines: bool,
        brief: bool,
    ) -> None:
        """Greet the player, and play until a game ends or they leave."""
        self._show_mines, self._brief = show_mines, brief
        help_text = _HELP.format(
            legend=_BY_EAR if brief else _GLYPHS, rule=WIN_RULES[options.win], verbs=help_of(_VERBS)
        )
        self._say("** Minesweeper **")
        if brief:
            self._say("Type help for the commands.")
        try:
            if ask_size:
                self.dialogue.help = f"{help_text}\n{_LEVEL_HELP}"
                options = options._replace(level=_ask_level(self.dialogue))
            self.dialogue.help = help_text
            self._play_series(resumed or Session(options), options)
        except Left:
            pass

    def _play_series(self, session: Session, options: Options) -> None:
        """Play a game, and another each time that the player types `new`."""
        fresh = options._replace(start=None, layout=None, day=None)
        for number in itertools.count(1):
            try:
                self._play(session)
                return
            except Quit:
                if session.in_progress:
                    session.tick(self._now())
                    self._keep(session)
                    flag = "--brief" if self._brief else "--plain"
                    self._say(f"To go on with this game, run: minesweeper {flag} --resume")
                return
            except _NewGame:
                self._leave(session)
                self._say("New game.")
                session, self._hint = Session(fresh.numbered(number)), []

    def _play(self, session: Session) -> None:
        """Ask for moves until the game is over and stays so."""
        self.session = session
        start = None if session.resumed else session.options.start
        change = Change() if start is None else self._move(session, Action.REVEAL, start)
        if session.resumed:
            self._say("Here is your game, as you left it.", *self._status(session))
        elif self._brief:
            self._say(f"{speech.size(session.game)} Deal: {deal_name(session)}.")
        self._tell_change(session, change)
        one_row = session.grid.height == 1
        form = "x to reveal, f x to flag" if one_row else "x y flag: 0 reveals, 1 flags"
        question = "Move: " if self._brief else f"Move ({form}): "
        while True:
            while not session.game.over:
                self.dialogue.ask(question, lambda text: obey(_VERBS, self, text))
            self._tell_result(session)
            if not self._undoes_loss(session):
                return
            self._step(session, Action.UNDO)

    def _status(self, session: Session) -> list[str]:
        """Where the game stands, with its clock brought up to now."""
        session.tick(self._now())
        return speech.status(session.game, session.ms)

    def _tell_result(self, session: Session) -> None:
        """Say how the game ended. `You win` or `You lose` comes last: scripts stop at it."""
        game = session.game
        if self._brief:
            self._say(f"Time: {session.ms / 1000:.1f} seconds.")
        else:
            self._say(share_line(session), figures(session.current_result()))
        if game.outcome is Outcome.WON:
            if not self._brief:
                self._say(win_line(session, self._daily_streak() if session.options.day else 0))
            self._say(f"You win! {won_by(game)} {standing_of(session, best=self._best)}".rstrip())
        else:
            verdict = judging(game, spoken=True, fair=session.deal is Deal.FAIR)
            self._say(*_sentences(verdict()))
            hit = list(find_all(game.position.glyphs, EXPLODED))
            mines = "a mine" if len(hit) == 1 else "mines"
            self._say(f"You lose. You hit {mines} at {speech.names(game.grid, hit)}.")

    def _undoes_loss(self, session: Session) -> bool:
        """Whether the player takes back a loss, which is offered only if mines stay hidden."""
        if session.game.outcome is Outcome.WON or self._show_mines:
            return False
        answer = self.dialogue.answer("Type undo to play on, or nothing to leave: ")
        return answer.lower() in ("undo", "u")

    @property
    def position(self) -> Position:
        return self.session.game.position

    def _why(self, numbers: list[str]) -> None:
        session = self.session
        pages = asking(session, read_cell(session.grid, "why", numbers), spoken=True)()
        self._advise(session, Assist.HINT, _sentences(pages))

    def _new(self, _: list[str]) -> None:
        raise _NewGame

    def _next_hint(self, session: Session) -> list[str]:
        """The next page of the hint under way, or the first of a new one."""
        self._hint = self._hint[1:] or hinting(session, spoken=True)()
        lines = _sentences(self._hint[:1])
        if len(self._hint) > 1:
            lines[-1] += " (Type hint for more.)"
        return lines

    def _advise(self, session: Session, assist: Assist, lines: list[str]) -> None:
        """Give advice, once it is saved as an assist."""
        session.take_advice(assist)
        self._keep(session)
        self._say(*lines)

    def _step(self, session: Session, action: Action) -> None:
        """Undo or redo a move."""
        change = self._move(session, action, session.cursor)
        if not change:
            raise InputError(f"there is nothing to {action}")
        self._tell_change(session, change)

    def _reveal_or_flag(self, session: Session, cell: int, flag: bool) -> None:
        glyph, unflagged = session.game.position.glyphs[cell], Change()
        if glyph == FLAGGED and not flag:
            # Unlike a stray key, this was typed on purpose, so the flag does not protect the cell.
            unflagged = self._move(session, Action.FLAG, cell)
        asked = Action.FLAG if flag else Action.REVEAL
        action = action_at(session.game, cell, asked, flag_around=False)
        change = self._move(session, action, cell)
        if not change and not session.game.over:
            self._say(self._why_nothing(session.game.position, action, cell))
        self._tell_change(session, unflagged._replace(opened=change.opened) or change)

    def _why_nothing(self, position: Position, action: Action, cell: int) -> str:
        """Say why a move did nothing. Scripts may look for the classic game's words."""
        number, flags = position.number(cell), len(position.around(cell, b"F"))
        if self._brief and (why := why_nothing(position, action, cell)):
            return why
        if action is Action.CHORD and flags != number:
            return f"This {number} has {count(flags, 'flag')} around it; a chord needs {number}."
        return f"Nothing changes: {position.grid.name(cell)} is already revealed."

    def _move(self, session: Session, action: Action, cell: int) -> Change:
        """Make a move on the clock, dealing first if need be, and save the game."""
        session.tick(self._now())
        deal, session.cursor, self._hint = session.deal, cell, []
        unlaid = session.game.layout is None
        stepping = action in (Action.UNDO, Action.REDO)
        change = (
            session.step(action) if stepping else session.deal_and_play(action, cell, self._report)
        )
        session.mines_shown |= self._show_mines and session.game.outcome is Outcome.LOST
        if unlaid and session.game.layout:
            if notice := deal_notice(deal, session):
                self._say(notice)
            if self._brief and session.options.difficulty and session.grade:
                self._say(f"Grade: {session.grade}.")
        session.tick(self._now())
        self._best = self._keep(session)
        return change

    def _tell_change(self, session: Session, change: Change) -> None:
        if not self._brief:
            self._show(session)
        elif change:
            self._say(speech.changed(session.game, change))

    def _show(self, session: Session) -> None:
        """Print the board and the line under it."""
        game = session.game
        lost = game.outcome is Outcome.LOST
        position = with_mines(game, EXPLODED) if lost and self._show_mines else game.position
        self._say(f"\n{table(position.rows())}\n")
        grade = f"   Grade: {session.grade}" if session.grade else ""
        self._say(f"Mines left: {game.mines_left}   Deal: {deal_name(session)}{grade}")


def _sentences(pages: Sequence[Page]) -> list[str]:
    """The sentences of the pages, to get a line each, since a screen reader moves by lines."""
    return [sentence for page in pages for sentence in page.sentences]


_VERBS: list[Verb[LineMode]] = [
    Verb(
        "x y 0   or   x y",
        "reveal the cell in column x, row y, or around its number",
        lambda game, numbers: game._reveal_or_flag(game.session, *read_move(game, numbers)),
    ),
    Verb(
        "f x y   or   x y 1",
        "put a flag there, or take it off",
        lambda game, numbers: game._reveal_or_flag(
            game.session, *read_move(game, numbers, flag=True)
        ),
    ),
    *DESCRIBING,
    Verb(
        "status",
        "give the size, mines left, flags, covered cells and time",
        lambda game, _: game._say(*game._status(game.session)),
    ),
    Verb("board", "print the whole board", lambda game, _: game._show(game.session)),
    Verb(
        "hint",
        "get a hint; type it again for more",
        lambda game, _: game._advise(game.session, Assist.HINT, game._next_hint(game.session)),
        ("i",),
    ),
    Verb("why x y", "explain whether a cell is safe, or what a number needs", LineMode._why),
    Verb(
        "odds",
        "list the safe cells, the mines and the lowest risks",
        lambda game, _: game._advise(game.session, Assist.ODDS, odds(game.session)),
    ),
    Verb("undo", "take back a move", lambda game, _: game._step(game.session, Action.UNDO), ("u",)),
    Verb("redo", "play it again", lambda game, _: game._step(game.session, Action.REDO)),
    Verb("new", "leave this game for a new board of the same size", LineMode._new),
]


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
